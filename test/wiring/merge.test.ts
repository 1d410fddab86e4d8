// Two branches moved the pin, and git brings them together.
import { appendFileSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { conflictSides, markConflicts } from '../../core/edit/conflicts.ts';
import { tryCommand } from '../support/hooks.ts';
import { createWorld, PROJECT_ROOT, readTree } from '../support/world.ts';
import { codesOf, editJson, readJson, RULES_ONLY } from './sources.ts';

const NOTES = '# Notes\n\nFirst.\n';
const policy = (pattern) => `guards:\n  blind-staging: ${pattern}\n`;

/** `main` holds the older pin and `side` the newer, three commits on. The platform is then out of reach. */
function diverge({ ours = () => {}, theirs = () => {}, unrelated = false } = {}) {
  const world = createWorld();
  const { repo, platform } = world.wired(RULES_ONLY, {
    files: { 'AGENTS.md': NOTES },
    install: ['--agents', 'claude,codex'],
  });
  const base = platform.git('rev-parse', 'HEAD');
  repo.git('branch', 'side');
  const older = platform.commit({
    'shared/rules/scope.md': 'Older.\n',
    'shared/rules/gone.md': 'Gone.\n',
    'shared/policy.yaml': policy('deny'),
  });
  repo.valox('update');
  ours(repo);
  repo.commit();
  if (unrelated) platform.git('reset', '-q', '--hard', base);
  platform.commit({ 'shared/rules/scope.md': 'Newer.\n', 'shared/rules/gone.md': null });
  platform.commit({ 'shared/policy.yaml': policy('warn') });
  const newer = platform.commit({ 'shared/rules/added.md': 'Added.\n' });
  repo.git('switch', '-q', 'side');
  expect(repo.valox('update').status).toBe(0);
  theirs(repo);
  repo.commit();
  const wanted = repo.tree();
  repo.git('switch', '-q', 'main');
  platform.write({ '.': null });
  return { world, repo, older, newer, wanted };
}

const conflict = (repo, ...args) => expect(repo.tryGit(...args).output).toContain('CONFLICT');
const unmerged = (repo) => repo.git('diff', '--name-only', '--diff-filter=U');

test('the last good policy stays in force, the agent can look, sync and abort, and check says what to do', () => {
  const { repo } = diverge();
  conflict(repo, 'merge', 'side');
  const commands = [
    'git status',
    'git merge --abort',
    'git rebase --abort',
    'node .valox/valox.cjs sync',
    'git add -A',
    'node .valox/valox.cjs sync --pin abcdef1',
  ];
  expect(commands.map((command) => tryCommand(repo, 'claude', command).outcome)).toEqual([
    'allow',
    'allow',
    'allow',
    'allow',
    'deny',
    'deny',
  ]);
  expect(codesOf(repo.vendored('check', '--json'))).toEqual(['merge-conflict']);
  expect(repo.vendored('doctor').stdout).toContain('`node .valox/valox.cjs sync`');
  const before = repo.tree();
  expect([repo.vendored('sync', '--dry-run').status, repo.tree()]).toEqual([0, before]);
  expect(repo.vendored('sync').status).toBe(0);
  repo.git('merge', '--abort');
  expect(repo.git('status', '--porcelain')).toBe('');
});

test.each([
  ['a merge', (repo) => conflict(repo, 'merge', 'side')],
  ['a rebase, with the base shown', (repo) => conflict(repo, '-c', 'merge.conflictStyle=diff3', 'rebase', 'side')],
  ['a squash', (repo) => conflict(repo, 'merge', '--squash', 'side')],
  [
    'a cherry-pick that was staged with its markers',
    (repo) => (conflict(repo, 'cherry-pick', 'side'), repo.git('add', '-A')),
  ],
  ['a merge that was committed with its markers', (repo) => (conflict(repo, 'merge', 'side'), repo.commit())],
  [
    'a merge whose pin was chosen by hand',
    (repo) => (conflict(repo, 'merge', 'side'), repo.git('checkout', '--theirs', '.valox.json')),
  ],
])('one sync settles %s at the newer pin, without the platform', (_name, bringTogether) => {
  const { repo, wanted } = diverge();
  bringTogether(repo);
  expect(tryCommand(repo, 'codex', 'git status').outcome).toBe('allow');
  expect(repo.vendored('sync')).toMatchObject({ status: 0, stderr: '' });
  expect(repo.tree()).toEqual(wanted);
  expect(repo.git('diff', '--name-only')).toBe('');
});

test.each([
  ['apart from the block', (word) => (text) => text.replace('# Notes', `# ${word}`), 'diff3'],
  ['right after the block', (word) => (text) => `${text}${word}\n`, 'merge'],
])("a conflict in the user's own text %s is left to them", (_name, edit, style) => {
  const change = (word) => (repo) => {
    repo.write({ 'AGENTS.md': edit(word)(repo.read('AGENTS.md')), 'own.txt': `${word}\n` });
    editJson(repo, '.claude/settings.json', (settings) => (settings.model = word));
  };
  const { repo, wanted } = diverge({ ours: change('Ours'), theirs: change('Theirs') });
  conflict(repo, '-c', `merge.conflictStyle=${style}`, 'merge', 'side');
  const settings = repo.read('.claude/settings.json');
  expect(codesOf(repo.vendored('sync', '--json'))).toEqual(['own-conflict', 'own-conflict']);
  expect(unmerged(repo).split('\n')).toEqual(['.claude/settings.json', 'AGENTS.md', 'own.txt']);
  expect(repo.read('.claude/settings.json')).toBe(settings);
  expect(conflictSides(repo.read('AGENTS.md'))).toEqual([
    wanted['AGENTS.md'].replace('Theirs', 'Ours'),
    wanted['AGENTS.md'],
  ]);
  expect(repo.read('AGENTS.md').includes('|||||||')).toBe(style === 'diff3');
});

test('where neither pin descends from the other, sync changes nothing and names the command that chooses', () => {
  const { world, repo, older, newer } = diverge({ unrelated: true });
  conflict(repo, 'merge', 'side');
  const before = repo.tree();
  const { status, stderr } = repo.vendored('sync');
  const choices = [...stderr.matchAll(/`(node [^`]+)`/g)].map(([, command]) => command);
  expect([status, repo.tree()]).toEqual([2, before]);
  expect(choices.map((command) => command.split(' ').at(-1))).toEqual([older, newer].map((id) => id.slice(0, 7)));
  expect(world.run(choices[0], [], { cwd: repo.path, shell: true }).status).toBe(0);
  expect([readJson(repo, '.valox.json').commit, repo.vendored('check').status, unmerged(repo)]).toEqual([older, 0, '']);
});

/** An installed Valox whose runtime differs from this one's in the launchers and in one shared line. */
function otherBuild(world, name) {
  const dist = join(world.root, name, 'dist');
  cpSync(join(PROJECT_ROOT, 'dist'), dist, { recursive: true });
  for (const file of ['hook.cjs', 'valox.cjs', 'runtime/loading.cjs', 'runtime/cli.cjs', 'runtime/hook/guards.cjs'])
    appendFileSync(join(dist, file), `// ${name}\n`);
  const hash = createHash('sha256');
  const files = Object.keys(readTree(dist)).filter((path) => /^(hook\.cjs|valox\.cjs|runtime\/)/.test(path));
  for (const file of files) hash.update(readFileSync(join(dist, file)));
  const record = join(dist, 'build.json');
  writeFileSync(record, readFileSync(record, 'utf8').replace(/\+\w+/, `+${hash.digest('hex').slice(0, 16)}`));
  return (repo, ...args) => world.run(process.execPath, [join(dist, 'valox.js'), ...args], { cwd: repo.path });
}

test.each(['vendored', 'valox'])('two builds in conflict still guard, and %s sync leaves one of them whole', (by) => {
  const builds = createWorld();
  const { repo, newer } = diverge({
    ours: (each) => otherBuild(builds, 'first')(each, 'sync', '--force'),
    theirs: (each) => otherBuild(builds, 'second')(each, 'sync', '--force'),
  });
  conflict(repo, 'merge', 'side');
  expect(repo.read('.valox/runtime/hook/guards.cjs')).toContain('<<<<<<<');
  expect(['git merge --abort', 'git add -A'].map((command) => tryCommand(repo, 'codex', command).outcome)).toEqual([
    'allow',
    'deny',
  ]);
  expect(repo[by]('sync').status).toBe(0);
  expect([readJson(repo, '.valox.json').commit, repo.vendored('check').status, unmerged(repo)]).toEqual([newer, 0, '']);
});

test('conflicts that are marked again give back both sides', () => {
  const sides = ['a\r\nours\r\nb\r\nc\r\n', 'a\r\ntheirs\r\nb\r\nc\r\nd\r\n'];
  expect(conflictSides(markConflicts(sides, '<<<<<<< HEAD\r\n=======\r\n>>>>>>> side\r\n'))).toEqual(sides);
});
