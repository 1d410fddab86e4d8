import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { agentCommand, AGENTS, occurrences, session } from '../support/agents.ts';
import { createWorld } from '../support/world.ts';

const PLATFORM = {
  'shared/rules/scope.md': 'Stay in scope.\n',
  'shared/skills/ship/SKILL.md':
    '---\nname: ship\ndescription: SKILL-TOPIC\n---\nRun `node .valox/valox.cjs --version`.\n',
  'shared/agents/valox-verifier.md': '---\ndescription: VERIFIER-TOPIC\nreadonly: true\n---\nCheck.\n',
};
const EVENTS = ['post-tool', 'pre-tool', 'prompt', 'session-start', 'stop'];

/** Makes each hook.cjs note that it was started, and then gives a function that takes the notes. */
function spyOn(world, scripts) {
  const notes = join(world.root, 'calls.txt');
  const spy = `require('fs').appendFileSync(${JSON.stringify(notes)}, process.argv.slice(2).join(' ') + '\\n');\n`;
  for (const script of scripts) writeFileSync(script, spy);
  return () => {
    const calls = existsSync(notes) ? readFileSync(notes, 'utf8').trim().split('\n') : [];
    rmSync(notes, { force: true });
    return calls.map((call) => call.replace(' async', '')).sort();
  };
}

test('claude plugin validate accepts the marketplace and the plugin', async () => {
  const world = createWorld();
  world.valox('marketplace', 'build', '--out', 'my out');
  for (const folder of ['my out', 'my out/plugin']) {
    const { status, output } = await agentCommand(world, 'claude', ['plugin', 'validate', '--strict', folder]);
    expect(status, output).toBe(0);
  }
});

test('Claude Code loads the plugin in the first session, from a path with a space, until it is uninstalled', async () => {
  const world = createWorld();
  world.env.VALOX_HOME = join(world.home, 'valox home');
  const repo = world.repo('unwired', { 'README.md': 'Hi.\n' });
  expect(world.valox('marketplace', 'install', '--source', world.repo('platform', PLATFORM).path).status).toBe(0);
  expect((await agentCommand(world, 'claude', ['plugin', 'list'])).output).toContain('valox@valox');

  repo.write({ 'new.txt': 'New.\n' });
  const turns = [{ tool: 'Skill', input: { skill: 'valox:ship' } }, { shell: 'git add -A' }];
  const { context, finalContext } = await session(world, 'claude', repo, turns);
  expect([occurrences(context, 'SKILL-TOPIC'), occurrences(context, 'VERIFIER-TOPIC')]).toEqual([1, 1]);
  const [, script] = /node "(.*)" --version/.exec(finalContext);
  expect(world.run(process.execPath, [script, '--version']).status).toBe(0);
  expect(repo.git('status', '--porcelain')).toBe('?? new.txt');

  world.valox('marketplace', 'uninstall');
  expect((await session(world, 'claude', repo)).context).not.toContain('SKILL-TOPIC');
  expect((await agentCommand(world, 'claude', ['plugin', 'list'])).output).not.toContain('valox');
});

test('with the plugin and a wired repo together, each hook runs once', async () => {
  const world = createWorld();
  const { repo, platform } = world.wired(PLATFORM, {
    files: { 'src/a.txt': 'A.\n' },
    install: ['--agents', AGENTS.join(',')],
  });
  const { folder } = world.valox('marketplace', 'install', '--source', platform.path, '--json').json();
  const takeCalls = spyOn(world, [join(repo.path, '.valox/hook.cjs'), join(folder, 'plugin/runtime/hook.cjs')]);
  const subfolder = join(repo.path, 'src');

  for (const [agent, cwd, wiring] of [
    ['claude', repo.path, 'claude'],
    ['claude', subfolder, 'plugin'],
    ['claude', world.repo('unwired').path, 'plugin'],
    ['codex', repo.path, 'codex'],
    ['codex', subfolder, 'codex'],
    ['grok', repo.path, 'grok'],
    ['grok', subfolder, 'grok'],
  ]) {
    const { context } = await session(world, agent, cwd, [{ shell: 'echo hi' }]);
    // Grok fires Stop again as it shuts down, which the hook tells from the payload.
    const events = agent === 'grok' ? [...EVENTS, 'stop'] : EVENTS;
    // It also starts the entries of Claude Code, and the hook stands down for those.
    const started = agent === 'grok' ? ['claude', wiring] : [wiring];
    expect([cwd, ...takeCalls()]).toEqual([
      cwd,
      ...started.flatMap((each) => events.map((event) => `${each} ${event}`)),
    ]);
    if (agent !== 'codex' && cwd === repo.path)
      expect([agent, occurrences(context, 'SKILL-TOPIC')]).toEqual([agent, 1]);
  }

  // Copilot starts the entries of Claude Code too, and the hook stands down for those.
  world.folder('home/.copilot').write({ 'config.json': JSON.stringify({ trustedFolders: [repo.path] }) });
  for (const cwd of [repo.path, subfolder]) {
    await session(world, 'copilot', cwd, [{ shell: 'echo hi' }], { trust: false });
    expect(takeCalls()).toEqual(['claude', 'copilot'].flatMap((wiring) => EVENTS.map((event) => `${wiring} ${event}`)));
  }
});
