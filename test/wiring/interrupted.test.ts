// Runs that are killed, fail, or have nothing to do.
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { KILLED, STARTS_SCRIPTS } from '../support/abilities.ts';
import { toolPath } from '../support/tools.ts';
import { CLI, createWorld } from '../support/world.ts';
import { readJson, RULES_ONLY } from './sources.ts';

const FAULT = join(import.meta.dirname, 'fault.cjs');

function arrange(sources = RULES_ONLY, files) {
  const world = createWorld();
  const { platform, repo } = world.wired(sources, { files, install: ['--agents', 'claude,codex'] });
  const withFault = (fault, ...args) =>
    world.run(process.execPath, ['--require', FAULT, CLI, ...args], { cwd: repo.path, env: { VALOX_FAULT: fault } });
  return { world, platform, repo, withFault, status: () => repo.git('status', '--porcelain') };
}

test('an undo file from another branch neither deletes files nor brings any back', () => {
  const { platform, repo, withFault, status } = arrange();
  repo.git('switch', '-qc', 'old', 'HEAD~');
  expect(withFault('kill:12', 'install', '--source', platform.path, '--agents', 'claude,codex').status).toBe(KILLED);
  repo.git('clean', '-fdq');
  repo.git('switch', '-q', 'main');
  expect([repo.valox('sync', '--json').json().findings, status()]).toEqual([[], '']);

  expect(withFault('kill:8', 'uninstall').status).toBe(KILLED);
  repo.git('switch', '-qf', 'old');
  repo.valox('sync');
  expect(status()).toBe('');
});

test('an uninstall that fails leaves the git hooks in place', () => {
  const { repo, withFault, status } = arrange();
  expect(withFault(`readonly:${join(repo.path, '.valox.json')}`, 'uninstall').status).toBe(2);
  expect([status(), repo.has('.git/hooks/pre-commit')]).toEqual(['', true]);
});

describe.runIf(STARTS_SCRIPTS)('a fleet update that is killed', () => {
  function killedAt(gitCommand) {
    const scene = arrange();
    const { world, platform, repo } = scene;
    platform.commit({ 'shared/rules/new.md': 'New.\n' });
    world.folder('shim').write({
      git: `#!/bin/sh\nfor word; do [ "$word" != ${gitCommand} ] || { kill -9 $PPID; exit 1; }; done\nexec "${toolPath('git', 'none')}" "$@"\n`,
    });
    const args = ['fleet', 'update', repo.path, '--affected', '--branch', 'up'];
    const env = { PATH: `${join(world.root, 'shim')}:${world.env.PATH}` };
    expect(world.run(process.execPath, [CLI, ...args], { env }).status).toBe(KILLED);
    return { ...scene, again: () => world.valox(...args) };
  }

  test.each(['switch', 'read-tree', 'commit'])('at `git %s` is finished by the next', (gitCommand) => {
    const { repo, again, status } = killedAt(gitCommand);
    repo.write({ 'README.md': 'Mine.\n' });
    expect(again().output).toContain('committed');
    expect([status(), repo.git('log', '--format=%b', 'main..up')]).toEqual(['M README.md', '- rule new added']);
    expect(again().output).toContain('1 current');
  });

  test('does not later commit what the user has written since', () => {
    const { repo, again } = killedAt('commit');
    repo.write({ 'AGENTS.md': `Mine.\n${repo.read('AGENTS.md')}` });
    expect(again()).toMatchObject({ status: 1, output: expect.stringContaining('AGENTS.md has uncommitted changes') });
  });
});

test("`fleet update --affected` leaves a repo be until a change reaches it, and reports that change's lint", () => {
  const { world, platform, repo, status } = arrange();
  const update = () => world.valox('fleet', 'update', repo.path, '--affected', '--commit', '--json').json();
  const head = repo.git('rev-parse', 'HEAD');
  platform.commit({ 'consumers/blog/rules/tone.md': 'Plain.\n' });
  expect([update().repos[0].result, repo.git('rev-parse', 'HEAD'), status()]).toEqual(['unaffected', head, '']);
  platform.commit({ 'shared/rules/brief.md': 'Be\u200B brief.\n' });
  expect(update()).toMatchObject({
    ok: true,
    repos: [{ result: 'updated' }],
    findings: [{ code: 'invisible-character' }],
  });
});

test('`workflow: trunk` lifts the hook and the guard, and both refusals name it', () => {
  const { platform, repo } = arrange();
  const payload = {
    session_id: 's',
    cwd: repo.path,
    tool_name: 'Bash',
    tool_input: { command: 'git push origin main' },
  };
  const refusals = () => [
    repo.tryGit('commit', '--allow-empty', '-m', 'Direct').stderr,
    repo.hook(['claude', 'pre-tool'], { ...payload, hook_event_name: 'PreToolUse' }).stdout,
  ];
  expect(refusals()).toEqual([expect.stringContaining('workflow: trunk'), expect.stringContaining('workflow: trunk')]);
  expect(refusals()[1]).toContain('`guards.push-main` in policy.yaml');
  expect(readJson(repo, '.valox/policy.json').version).toBe(1);
  platform.commit({
    'shared/policy.yaml': 'guards:\n  push-main: deny\n',
    'consumers/shop/policy.yaml': 'workflow: trunk\n',
  });
  expect(repo.valox('update').output).toMatch(/"push-main" goes from deny to off[^]*"default-branch" is switched off/);
  repo.commit();
  expect([refusals(), readJson(repo, '.valox/policy.json').version]).toEqual([['', ''], 2]);
});

test("an agent's own attribution is off while the hook is on, unless the user has set it", () => {
  const { platform, repo } = arrange();
  expect(readJson(repo, '.claude/settings.json').attribution).toMatchObject({ commit: '' });
  platform.commit({ 'shared/policy.yaml': 'git-hooks:\n  attribution: false\n' });
  repo.valox('update');
  expect(readJson(repo, '.claude/settings.json').attribution).toBeUndefined();
  const own = arrange(RULES_ONLY, { '.claude/settings.json': '{"attribution": false}' }).repo;
  expect(readJson(own, '.claude/settings.json').attribution).toBe(false);
});

test('a repeated option draws a warning', () => {
  const { stderr } = createWorld().valox('-C', '.', 'install', '--agents', 'claude', '--agents=codex', '-C', '.');
  expect(stderr.match(/\S+(?= is given more than once)/g).sort()).toEqual(['--agents', '-C']);
});
