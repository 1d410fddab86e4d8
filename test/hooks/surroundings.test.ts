// Computers and checkouts that are out of the ordinary: each works, or the cause is named.
import { chmodSync, existsSync, mkdtempSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { buildPayload, readAnswer } from '../../protocols/payloads.ts';
import { STARTS_SCRIPTS } from '../support/abilities.ts';
import { bash, send, tryCommand } from '../support/hooks.ts';
import { toolPath } from '../support/tools.ts';
import { CLI, createWorld, PROJECT_ROOT } from '../support/world.ts';
import { codesOf, RULES_ONLY } from '../wiring/sources.ts';

const wire = (options) => {
  const world = createWorld();
  return { world, ...world.wired(RULES_ONLY, options) };
};

function runFix(world, repo, { fix }) {
  return world.run(/`([^`]+)`/.exec(fix)[1], [], { cwd: repo.path, shell: true });
}

test('a fresh clone gets one line for the person, and nothing for the agent', () => {
  const { world, repo } = wire();
  const clone = world.clone(repo, 'clone');
  const { notice, context } = send(clone, 'claude', { name: 'session-start', sessionId: 's' });
  expect([notice, context]).toEqual([expect.stringMatching(/^.*git hooks.*$/), undefined]);
  for (const agent of ['claude', 'grok'])
    expect(send(clone, agent, { name: 'stop', sessionId: 's', reply: '7' }).sendBack).toBeUndefined();
});

// Only root can become an account that the system does not know.
test.skipIf(process.getuid?.() !== 0 || !toolPath('setpriv')).each([
  ['no HOME', undefined, 'HOME is not set'],
  ['an empty HOME', '', 'HOME is not set'],
  ['a relative HOME', 'here', 'HOME is not set'],
  ["another user's HOME", mkdtempSync(join(process.env.VALOX_TEST_SCRATCH, 'closed-')), 'HOME is not set'],
  ['a read-only HOME', '/', 'read-only'],
])('with %s, in a repo that another user owns, the guards work and the doctor names both', (_name, HOME, cause) => {
  const { world, repo } = wire();
  for (const folder of [dirname(world.root), world.root]) chmodSync(folder, 0o755);
  for (const folder of [repo.path, join(repo.path, '.valox')]) chmodSync(folder, 0o777);
  const stranger = ['--reuid=54321', '--regid=54321', '--clear-groups', process.execPath];
  const run = (args, input) =>
    world.run('setpriv', [...stranger, ...args], { cwd: repo.path, input, env: { HOME, VALOX_HOME: undefined } });
  const hook = (event) => {
    const payload = JSON.stringify(buildPayload('claude', { cwd: repo.path, ...event }));
    return readAnswer('claude', event.name, run(['.valox/hook.cjs', 'claude', event.name], payload).stdout);
  };
  const before = repo.tree();
  expect(['ls', 'git add -A'].map((command) => hook({ name: 'pre-tool', call: bash(command) }).outcome)).toEqual([
    'allow',
    'deny',
  ]);
  expect(run(['.valox/valox.cjs', 'check']).status).toBe(0);
  const { stdout } = run(['.valox/valox.cjs', 'doctor']);
  expect(stdout).toContain(cause);
  expect(stdout).toMatch(/dubious ownership.*safe\.directory/);
  expect(repo.tree()).toEqual(before);
});

test('state stays out of the work tree when the home is the repo, or VALOX_HOME starts with a tilde', () => {
  const { world, repo } = wire();
  const before = repo.tree();
  for (const env of [{ HOME: repo.path, USERPROFILE: repo.path, VALOX_HOME: '' }, { VALOX_HOME: '~/state' }])
    expect(send(repo, 'claude', { name: 'pre-tool', call: bash('git add -A') }, env).outcome).toBe('deny');
  expect([repo.tree(), existsSync(join(world.home, 'state/log'))]).toEqual([before, true]);
});

const NEW_GIT = toolPath('git');
const hasReftable = createWorld().run(NEW_GIT, ['init', '-q', '--ref-format=reftable']).status === 0;

test.skipIf(!hasReftable)('a reftable clone knows its branch and its default branch', () => {
  const { world, repo } = wire();
  repo.git('branch', '-m', 'stable');
  const env = { PATH: [dirname(NEW_GIT), world.env.PATH].join(delimiter) };
  const clone = world.folder('clone');
  world.run(NEW_GIT, ['clone', '-q', '--ref-format=reftable', repo.path, clone.path]);
  const push = () => send(clone, 'claude', { name: 'pre-tool', call: bash('git push') }, env);
  expect(push().reason).toContain('push-main');
  world.run(NEW_GIT, ['switch', '-qc', 'feature'], { cwd: clone.path });
  expect(push().reason ?? '').not.toContain('push-main');
  for (const command of ['sync', 'doctor'])
    expect(world.run(process.execPath, [CLI, command], { cwd: clone.path, env }).status).toBe(0);
});

test.each([
  ['--cone', 'src'],
  ['--no-cone', '/*', '!/.claude/'],
])('a sparse checkout (%s) is named, with a fix that works', (...args) => {
  const { world, repo } = wire({ files: { 'src/a.js': 'a\n' } });
  repo.git('sparse-checkout', 'set', ...args);
  for (const command of ['doctor', 'sync']) expect(repo.valox(command).output).toContain('sparse checkout');
  const plugin = (command) => {
    const input = JSON.stringify(
      buildPayload('claude', { name: 'pre-tool', cwd: join(repo.path, 'src'), call: bash(command) }),
    );
    const { stdout } = world.run(process.execPath, [join(PROJECT_ROOT, 'dist/hook.cjs'), 'plugin', 'pre-tool'], {
      input,
    });
    return readAnswer('claude', 'pre-tool', stdout).outcome;
  };
  expect(['ls', 'git add -A'].map(plugin)).toEqual(['allow', 'deny']);
  expect(runFix(world, repo, repo.valox('check', '--json').json().findings[0]).status).toBe(0);
  expect(repo.vendored('check').status).toBe(0);
});

test.each(['policy.yaml', 'projects/shop/policy.yaml'])(
  'a broken machine %s is named by the doctor and the hook',
  (path) => {
    const { world, repo } = wire();
    expect(send(repo, 'claude', { name: 'session-start' }).notice).toBeUndefined();
    world.folder('home/.valox/machine').write({ [path]: 'preset: [\n' });
    expect(tryCommand(repo, 'claude', 'ls').reason).toContain('policy.yaml');
    expect(codesOf(repo.vendored('doctor', '--json'))).toContain('machine-policy');
    expect(send(repo, 'claude', { name: 'session-start' }).notice).toContain('policy.yaml');
  },
);

test.runIf(STARTS_SCRIPTS).each([
  ['claude', '2.1.126 (Claude Code)', ['agent-too-old']],
  ['claude', '2.1.358 (Claude Code)', []],
  ['codex', 'codex-cli 0.118.0', ['agent-too-old']],
])('the doctor judges %s %s against the oldest version that runs the entries', (agent, version, codes) => {
  const { world, repo } = wire({ install: ['--agents', agent] });
  world.folder('bin').write({ [agent]: `#!/bin/sh\necho '${version}'\n` });
  const env = { PATH: [join(world.root, 'bin'), world.env.PATH].join(delimiter) };
  expect(codesOf(world.run(process.execPath, [CLI, 'doctor', '--json'], { cwd: repo.path, env }))).toEqual(codes);
});
