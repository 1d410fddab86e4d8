import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, test } from 'vitest';
import { AGENTS, agentCommand, occurrences, outlastStart, pathWithAgents, session } from '../support/agents.ts';
import { createWorld } from '../support/world.ts';
import { codesOf, RULES_ONLY } from '../wiring/sources.ts';

const DRIFT = 'rule later added';

function behind(agent) {
  const world = createWorld();
  const { repo, platform } = world.wired(RULES_ONLY, { install: ['--agents', agent] });
  platform.commit({ 'shared/rules/later.md': 'A later rule.\n' });
  return { world, repo };
}

test.each(AGENTS)('%s hears of drift, and is sent back once when it does not pass it on', async (agent) => {
  const { world, repo } = behind(agent);
  const run = await session(world, agent, repo, [
    { say: 'Hello.' },
    { say: 'Still nothing.' },
    { say: 'Never reached.' },
  ]);
  // Grok drops session-start context, so with no tool call it first hears at Stop.
  if (agent !== 'grok') expect(occurrences(run.context, DRIFT)).toBe(1);
  expect(run.finalContext).toContain(DRIFT);
  expect(run.finalContext).toContain('node .valox/valox.cjs update');
  expect(run.played).toHaveLength(2);
});

test.each(AGENTS)('%s is not sent back when it has told the user', async (agent) => {
  const { world, repo } = behind(agent);
  const run = await session(world, agent, repo, [
    outlastStart(world),
    { say: 'Valox found drift: run update.' },
    { say: 'Never reached.' },
  ]);
  expect(occurrences(run.finalContext, DRIFT)).toBe(1);
  expect(run.played).toHaveLength(2);
});

/** What the real Codex calls each hook of the repo, and the hash that a review would record. */
async function codexHooks(world, repo) {
  const server = spawn('codex', ['app-server'], { cwd: repo.path, env: { HOME: world.home, PATH: pathWithAgents() } });
  const send = (message) => server.stdin.write(`${JSON.stringify(message)}\n`);
  send({ id: 1, method: 'initialize', params: { clientInfo: { name: 'test', version: '1' } } });
  try {
    for await (const line of createInterface(server.stdout)) {
      const { id, result } = JSON.parse(line);
      if (id === 1) send({ id: 2, method: 'hooks/list', params: { cwds: [repo.path] } });
      if (id === 2) return result.data[0].hooks;
    }
    throw new Error('Codex did not list its hooks');
  } finally {
    server.kill();
  }
}

test("the doctor reads Codex's review as the real Codex does", async () => {
  const world = createWorld();
  const { repo } = world.wired(RULES_ONLY, { install: ['--agents', 'codex'] });
  const base = [
    'check_for_update_on_startup = false\nmodel_provider = "none"',
    '[analytics]\nenabled = false\n[features]\nplugins = false',
    '[model_providers.none]\nname = "none"\nbase_url = "http://127.0.0.1:9/v1"',
    `[projects.${JSON.stringify(repo.path)}]\ntrust_level = "trusted"\n`,
  ].join('\n');
  const configure = (text) => world.folder('home').write({ [join('.codex', 'config.toml')]: text });
  configure(base);
  expect(codesOf(repo.valox('doctor', '--json'))).toEqual(['hooks-unreviewed']);
  const reviews = (await codexHooks(world, repo)).map(
    ({ key, currentHash }) => `[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "${currentHash}"\n`,
  );
  configure(base + reviews.join(''));
  expect(new Set((await codexHooks(world, repo)).map(({ trustStatus }) => trustStatus))).toEqual(new Set(['trusted']));
  expect(repo.valox('doctor').status).toBe(0);
});

test("the doctor reads Grok's trust as the real Grok stores it", async () => {
  const world = createWorld();
  const { repo } = world.wired(RULES_ONLY, { install: ['--agents', 'grok'] });
  await session(world, 'grok', repo);
  expect(codesOf(repo.valox('doctor', '--json'))).toEqual(['repo-untrusted']);
  await agentCommand(world, 'grok', ['--trust', 'inspect', '--json'], repo);
  expect(repo.valox('doctor').output).toBe('');
});

test("check and sync run inside Codex's sandbox", async () => {
  const { world, repo } = behind('codex');
  const turns = ['check', 'sync'].map((command) => ({ shell: `node .valox/valox.cjs ${command}` }));
  const { played } = await session(world, 'codex', repo, turns, { access: 'write' });
  expect(played[0].result).toContain('The platform confirms');
  expect(played[1].result).toContain('Already in sync');
});
