import { join } from 'node:path';
import { expect, test } from 'vitest';
import { send } from '../support/hooks.ts';
import { createWorld, writeFiles } from '../support/world.ts';
import { codesOf, SCOPE_FILE, SOURCES } from './sources.ts';

const start = (repo, sessionId, agent = 'claude') => send(repo, agent, { name: 'session-start', sessionId });
const stop = (repo, sessionId, reply) => send(repo, 'claude', { name: 'stop', sessionId, reply });

test('it is silent when clean, and while the platform changes nothing that this repo gets', () => {
  const { repo, platform } = createWorld().wired(SOURCES);
  platform.commit({
    'consumers/secret-merger/rules/quiet.md': 'Changed.\n',
    'shared/rules/evidence.md': SOURCES['shared/rules/evidence.md'].replace('Claims', 'Many claims'),
  });
  expect(repo.vendored('doctor')).toMatchObject({ status: 0, output: '' });
  expect(start(repo, 's1').notice).toBeFalsy();
});

test("what an agent cannot do is the doctor's to say, and no session's", () => {
  const limited = '---\ndescription: Reviews\ntools: Read, Bash\nmaxTurns: 3\n---\nReview.\n';
  const { repo } = createWorld().wired(
    { ...SOURCES, 'shared/agents/critic.md': limited },
    { files: { 'big/AGENTS.md': 'A fact of this folder.\n'.repeat(2000) } },
  );
  expect(codesOf(repo.vendored('doctor', '--json'))).toEqual(
    expect.arrayContaining(['codex-cut', 'subagent-limit-not-held']),
  );
  expect(start(repo, 's1').notice).toBeFalsy();
});

test('each drift is one line whose fix runs as printed, with no valox on PATH', () => {
  const world = createWorld();
  const { repo, platform } = world.wired(SOURCES);
  platform.commit({ 'shared/rules/evidence.md': 'Changed.\n' });
  repo.write({ [SCOPE_FILE]: 'Edited.\n' });
  const { status, stdout } = repo.vendored('doctor');
  const lines = stdout.trim().split('\n');
  expect(status).toBe(1);
  expect(lines).toEqual([expect.stringContaining(SCOPE_FILE), expect.stringContaining('rule evidence changed')]);
  for (const line of lines) {
    const [, command] = /`(node [^`]+)`/.exec(line);
    expect(world.run(command, [], { cwd: repo.path, shell: true }).status).toBe(0);
  }
  expect(repo.vendored('doctor').output).toBe('');
});

test.each([
  ['shadowed', { '.claude/rules/scope.md': 'Change anything.\n' }],
  ['duplicate-delivery', { 'CLAUDE.md': SOURCES['shared/rules/scope.md'] }],
  ['better-layout', { 'CLAUDE.md': '@AGENTS.md\n' }],
  ['hooks-disabled', { '.claude/settings.local.json': '{"disableAllHooks": true}' }],
  ['plugin-doubles-repo', { '.claude/settings.local.json': '{"enabledPlugins": {"valox@valox": true}}' }],
  ['rule-not-delivered', { '.git/info/exclude': 'AGENTS.override.md\n', 'AGENTS.override.md': 'Personal.\n' }],
  ['formatter-unaware', { '.prettierrc': '{}' }],
  ['hooks-unreviewed', { '../home/.codex/config.toml': 'model = "x"\n' }],
  ['repo-untrusted', { '../home/.grok/config.toml': '' }],
])('it reports %s, which does not fail the gate', (code, files) => {
  const { repo } = createWorld().wired(SOURCES);
  repo.write(files);
  expect(codesOf(repo.vendored('doctor', '--json'))).toContain(code);
  expect(repo.vendored('check').status).toBe(0);
});

test("it mentions a worktree inside the repo, unless it is an agent's own", () => {
  const { repo } = createWorld().wired(SOURCES);
  repo.git('worktree', 'add', '-q', '.claude/worktrees/fix');
  expect(repo.vendored('doctor').output).toBe('');
  repo.git('worktree', 'add', '-q', 'trees/other');
  expect(repo.vendored('doctor').stdout).toContain('trees/other lies inside this repo');
});

test('a remembered diagnosis gives way to any change, in the repo or the platform', () => {
  const { repo, platform } = createWorld().wired(SOURCES);
  const clean = repo.read(SCOPE_FILE);
  expect([start(repo, 'a').notice, start(repo, 'b').notice]).toEqual([undefined, undefined]);
  repo.write({ [SCOPE_FILE]: clean.replace('only', 'ONLY') });
  expect(start(repo, 'c').notice).toContain(SCOPE_FILE);
  repo.write({ [SCOPE_FILE]: clean });
  expect(start(repo, 'd').notice).toBeUndefined();
  platform.commit({ 'shared/rules/new.md': 'New.\n' });
  expect(start(repo, 'e').context).toContain('rule new added');
});

test('an agent that keeps quiet about drift is sent back once', () => {
  const { repo } = createWorld().wired(SOURCES);
  repo.write({ [SCOPE_FILE]: null });
  start(repo, 'quiet');
  expect(stop(repo, 'quiet', 'Done.').sendBack).toContain(SCOPE_FILE);
  expect(stop(repo, 'quiet', 'Done.').sendBack).toBeUndefined();
  start(repo, 'told');
  expect(stop(repo, 'told', 'Valox found drift; run sync.').sendBack).toBeUndefined();
});

test('a missing valox.cjs is reported at session start, and blocks nothing', () => {
  const { repo } = createWorld().wired(SOURCES);
  writeFiles(join(repo.path, '.valox'), { 'valox.cjs': null });
  expect(start(repo, 's')).toMatchObject({ outcome: 'allow', notice: expect.stringContaining('git checkout HEAD') });
});

test('it tells Claude Code, started in a subfolder, that an import keeps the rules from it', () => {
  const { repo } = createWorld().wired(SOURCES, { files: { 'CLAUDE.md': '@AGENTS.md\n', 'src/a.js': 'x' } });
  const inSubfolder = send(repo, 'claude', { name: 'session-start', sessionId: 's1', cwd: join(repo.path, 'src') });
  expect(inSubfolder.notice).toContain('This session began in a subfolder');
  expect(start(repo, 's2').notice).toBeFalsy();
});
