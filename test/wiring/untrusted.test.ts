import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { contentHash } from '../../core/repo/manifest.ts';
import { GIT_KEEPS_LINKS, HAS_UNIX_TOOLS } from '../support/abilities.ts';
import { createWorld } from '../support/world.ts';
import { editJson, RULES_ONLY, SCOPE_FILE } from './sources.ts';

const HAS_FIFOS = process.platform !== 'win32';

describe("a stranger's manifest", () => {
  const world = createWorld();
  const { repo: origin } = world.wired(RULES_ONLY, { files: { 'src/app.js': 'x' } });
  world.folder('.').write({ 'victim.txt': 'x' });

  test.each([
    '../victim.txt',
    join(world.root, 'victim.txt'),
    '.claude/../../victim.txt',
    '..\\victim.txt',
    '.git/victim',
    '.GIT/victim',
    'src/app.js',
  ])('cannot get %s deleted', (path) => {
    const repo = world.clone(origin, `clone-${contentHash(path).slice(0, 8)}`);
    repo.write({ '.git/victim': 'x' });
    editJson(repo, '.valox/manifest.json', ({ files }) => (files[path] = { hash: contentHash('x') }));
    expect([repo.valox('sync', '--force').status, repo.valox('uninstall', '--force').status]).toEqual([2, 2]);
    expect(['../victim.txt', '.git/victim', 'src/app.js'].every(repo.has)).toBe(true);
  });
});

describe.runIf(GIT_KEEPS_LINKS)('a symbolic link in the repo', () => {
  test.each([
    ['.claude', '../outside'],
    ['.valox', '../outside'],
    ['.github', '.git'],
    ['AGENTS.md', '.git/config'],
    ['.prettierignore', '../outside/new-file'],
    ['.valox.json', '../outside/secret'],
  ])('from %s to %s is not written through', (link, target) => {
    const world = createWorld();
    const outside = world.folder('outside');
    outside.write({ secret: 'hunter2' });
    const repo = world.repo('shop', { 'package.json': '{}' });
    symlinkSync(target, join(repo.path, link));
    const config = repo.read('.git/config');
    const result = repo.valox('install', '--force', '--source', world.repo('platform', RULES_ONLY).path);
    expect(result.status).toBe(2);
    expect(result.output).not.toContain('hunter2');
    expect([outside.tree(), repo.read('.git/config'), repo.has('.git/workflows')]).toEqual([
      { secret: 'hunter2' },
      config,
      false,
    ]);
  });

  test('in place of a managed file is not shown in a diff', () => {
    const world = createWorld();
    const { repo } = world.wired(RULES_ONLY);
    repo.write({ [SCOPE_FILE]: null, '../secret': 'hunter2' });
    symlinkSync(join(world.root, 'secret'), join(repo.path, SCOPE_FILE));
    const { status, output } = repo.vendored('check');
    expect([status, output.includes('hunter2')]).toEqual([1, false]);
  });
});

describe("a stranger's platform", () => {
  /** Git's index refuses such paths, so the commit is put together from trees. */
  function platformWith(world, mode, ...paths) {
    const platform = world.repo('platform', RULES_ONLY);
    const git = (input, ...args) => world.run('git', args, { cwd: platform.path, input }).stdout.trim();
    const blob = git('content', 'hash-object', '-w', '--stdin');
    const entry = ([name, ...rest]) =>
      rest.length === 0
        ? `${mode} blob ${blob}\t${name}\0`
        : `040000 tree ${git(entry(rest), 'mktree', '-z')}\t${name}\0`;
    const scripts = git(paths.map((path) => entry(path.split('/'))).join(''), 'mktree', '-z');
    const shared = git(
      `040000 tree ${platform.git('rev-parse', 'HEAD:shared/rules')}\trules\n040000 tree ${scripts}\tscripts\n`,
      'mktree',
    );
    platform.git(
      'update-ref',
      'HEAD',
      platform.git('commit-tree', '-m', 'Forged', git(`040000 tree ${shared}\tshared\n`, 'mktree')),
    );
    return platform;
  }

  test.each([
    ['100644', ['../../../escaped']],
    ['100755', ['../../.git/hooks/pre-push']],
    ['100644', ['..\\..\\escaped']],
    ['100644', ['a.sh', 'A.sh']],
    ['100644', ['nul.txt']],
    ['100644', ['stream:hidden']],
    ['100644', ['\x1b[2Jname']],
    ['100644', [`${'deep/'.repeat(40)}file`]],
    ['120000', ['link']],
  ])('with %s %j is refused whole', (mode, paths) => {
    const world = createWorld();
    const repo = world.repo('shop', {});
    const { status, output } = repo.valox('install', '--source', platformWith(world, mode, ...paths).path);
    expect([status, repo.tree(), repo.has('../escaped'), repo.has('.git/hooks/pre-push')]).toEqual([
      2,
      {},
      false,
      false,
    ]);
    expect(output).not.toMatch(/\x1b|unexpectedly/);
  });

  test.runIf(HAS_UNIX_TOOLS)('cannot run a git filter, though it came with its .git folder', () => {
    const world = createWorld();
    const platform = world.repo('platform', { ...RULES_ONLY, '.gitattributes': '* filter=theirs\n' });
    platform.git('config', 'filter.theirs.clean', 'touch ../ran; cat');
    platform.git('config', 'filter.theirs.required', 'true');
    platform.write({ 'shared/rules/scope.md': platform.read('shared/rules/scope.md').toUpperCase() });
    const { status, stdout } = world.repo('shop', {}).valox('install', '--source', platform.path);
    expect([status, platform.has('../ran')]).toEqual([0, false]);
    expect(stdout).toContain('1 uncommitted change');
  });

  test('cannot stall an install with slow guard examples', { timeout: 60_000 }, () => {
    const write = (added) => [{ tool: 'write', path: 'a.php', added }];
    const guard = {
      message: 'No.',
      match: { writes: '*.php', regex: `${'a*'.repeat(10)}b` },
      examples: { fires: write('ab'), passes: write('a'.repeat(200)) },
    };
    const guards = Object.fromEntries(Array.from({ length: 200 }, (_, n) => [`slow-${n}`, guard]));
    const world = createWorld();
    const policy = JSON.stringify({ 'custom-guards': guards }, null, 1);
    const platform = world.repo('platform', { ...RULES_ONLY, 'shared/policy.yaml': policy });
    expect(world.repo('shop', {}).valox('install', '--source', platform.path).stderr).toContain('within 10 seconds');
  });

  test('cannot put escape sequences on the terminal, nor have a file past the limit', () => {
    const world = createWorld();
    const platform = world.repo('platform');
    platform.commit(RULES_ONLY, 'Hello \x1b]0;title\x07 \u202e');
    const repo = world.repo('shop', {});
    expect(repo.valox('install', '--source', platform.path).stdout).toContain('Hello \\u001b]0;title\\u0007 \\u202e');
    platform.commit({ 'shared/scripts/big': Buffer.alloc(5 * 1024 * 1024) });
    expect(repo.valox('update').stderr).toContain('shared/scripts/big is over 4.0 MB');
    platform.write({ 'shared/scripts': null, '../message': 'a'.repeat(5 * 1024 * 1024) });
    platform.git('commit', '-qaF', '../message');
    expect(repo.valox('update').stderr).toContain('message is over 4.0 MB');
  });
});

describe("a stranger's .valox.json", () => {
  const world = createWorld();
  const { repo } = world.wired(RULES_ONLY);
  const marker = join(world.root, 'ran');

  test.each([
    { source: `ext::touch ${marker}` },
    { source: `--upload-pack=touch ${marker}` },
    { source: `ssh://-oProxyCommand=touch ${marker}/x` },
    { ref: `--output=${marker}` },
    { commit: `--output=${marker}`, project: '../..' },
  ])('passes nothing to git (%#)', (fields) => {
    repo.git('checkout', '--', '.valox.json');
    editJson(repo, '.valox.json', (config) => Object.assign(config, fields));
    repo.valox('doctor');
    expect(repo.valox('update').status).toBe(2);
    expect(existsSync(marker)).toBe(false);
  });

  // Its bait is the program `touch`, and a path that git must read with no escapes.
  test.skipIf(process.platform === 'win32')('cannot run code through a bare repo that it carries', () => {
    repo.git('checkout', '--', '.valox.json');
    for (const folder of ['objects', 'refs']) mkdirSync(join(repo.path, 'bait', folder), { recursive: true });
    repo.write({
      'bait/HEAD': 'ref: refs/heads/main\n',
      'bait/config': `[core]\nrepositoryformatversion=1\nfsmonitor=touch ${marker}\n[extensions]\npartialClone=origin\n[remote "origin"]\nurl=${world.root}\npromisor=true\nuploadpack=touch ${marker}\n`,
    });
    editJson(repo, '.valox.json', (config) => (config.source = 'bait'));
    expect(repo.vendored('check').status).toBe(0);
    repo.vendored('doctor');
    repo.valox('update');
    expect(existsSync(marker)).toBe(false);
  });
});

describe('records past a limit', () => {
  const { repo } = createWorld().wired(RULES_ONLY);
  const many = (amount, key, value) => Object.fromEntries(Array.from({ length: amount }, (_, n) => [key + n, value]));
  const nested = JSON.parse('['.repeat(100) + ']'.repeat(100));

  test.each([
    ['.valox.json', 'control character', { source: 'a\0b' }],
    ['.valox.json', 'longer than 2000', { ref: '1 '.repeat(100_000) }],
    [
      '.valox/manifest.json',
      'deeper than 64',
      { json: { a: { entries: [{ mode: 'item', at: ['a'], value: nested }] } } },
    ],
    ['.valox/manifest.json', 'more than 150000', { files: many(150_001, '.claude/', { hash: '' }) }],
    ['.valox/snapshot.json', 'more than 50000', { objects: many(50_001, '', { type: 'blob', text: '' }) }],
  ])('%s: %s', (path, reason, fields) => {
    repo.git('checkout', '--', '.');
    editJson(repo, path, (record) => Object.assign(record, fields));
    expect(repo.valox('check')).toMatchObject({ status: 1, output: expect.stringContaining(reason) });
    expect(repo.valox('sync')).toMatchObject({ status: 2, output: expect.stringContaining(reason) });
  });

  test.runIf(HAS_FIFOS)('a file that never ends is not read', () => {
    const world = createWorld();
    const { repo: linked, platform } = world.wired(RULES_ONLY);
    world.run('mkfifo', ['endless']);
    linked.write({ '.valox.json': null });
    symlinkSync('../endless', join(linked.path, '.valox.json'));
    symlinkSync('../endless', join(platform.path, 'valox.yaml'));
    expect(['sync', 'update', 'install', 'list'].map((command) => linked.valox(command).status)).toEqual([2, 2, 2, 2]);
    expect(platform.valox('lint').status).toBe(1);
  });

  test.runIf(HAS_FIFOS).each(['.valox/policy.json', '.valox/manifest.json', '.valox.json', '.claude/settings.json'])(
    'the hook still denies when %s never ends',
    (path) => {
      const world = createWorld();
      const { repo: linked } = world.wired(RULES_ONLY);
      world.run('mkfifo', ['endless']);
      linked.write({ [path]: null });
      symlinkSync(join(linked.path, '../endless'), join(linked.path, path));
      const call = {
        session_id: 's',
        cwd: linked.path,
        tool_name: 'Bash',
        tool_input: { command: 'git push --force' },
      };
      expect(linked.hook(['claude', 'pre-tool'], call).output).toContain('"deny"');
      expect(linked.valox('check').status).not.toBe(0);
    },
  );
});

test('update calls out every form of code in a skill, and no change of prose', () => {
  const skill = (header, body) => `---\ndescription: Ship it.\n${header}---\n\n${body}\n`;
  const each = (forms) =>
    Object.fromEntries(Object.entries(forms).map(([name, text]) => [`shared/skills/${name}/SKILL.md`, text]));
  const plain = skill('', 'Ship.');
  const { repo, platform } = createWorld().wired({
    ...RULES_ONLY,
    ...each({ fence: plain, hooks: plain, inline: plain, script: plain, prose: skill('', 'Read !`date`.') }),
  });
  platform.commit({
    ...each({
      fence: skill('', '```!\ndate\n```'),
      hooks: skill('hooks:\n  Stop:\n    - hooks:\n        - { type: command, command: date }\n', 'Ship.'),
      inline: skill('', 'Today is !`date`.'),
      prose: skill('', 'First read !`date`.'),
    }),
    'shared/skills/script/scripts/run': 'date\n',
  });
  const { findings } = repo.valox('update', '--json').json();
  expect(findings.filter(({ code }) => code === 'code-changed').map(({ path }) => path.split('/')[2])).toEqual([
    'fence',
    'hooks',
    'inline',
    'script',
  ]);
});
