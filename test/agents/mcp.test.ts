import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { AGENT_IDS } from '../../core/agents.ts';
import { runAgent } from '../../evals/harness/agents/launch.ts';
import { pointAtModel } from '../../evals/harness/agents/scripted-run.ts';
import { startScriptedModel } from '../../evals/harness/model/server.ts';
import { readServerLog, SERVER_ENVIRONMENT, SERVER_SCRIPT } from '../../evals/probe/server.ts';
import { SCRIPT_DIALECTS } from '../../protocols/all.ts';
import { AGENTS, pinnedAgent, scratchOf } from '../support/agents.ts';
import { createWorld, writeFiles } from '../support/world.ts';

const [[VARIABLE, VALUE]] = Object.entries(SERVER_ENVIRONMENT);

/** A pinned server, one with a relative path, one of the machine layer and one at `url`, with the plugin installed too. */
function wire(url) {
  const world = createWorld();
  const [log, script] = ['log.jsonl', 'server.cjs'].map((name) => join(world.root, name));
  writeFiles(world.root, { 'server.cjs': SERVER_SCRIPT });
  const source = (name, path = script) =>
    JSON.stringify({ command: 'node', args: [path, log, name], env: { [VARIABLE]: `\${${VARIABLE}}` } });
  const { repo, platform } = world.wired(
    {
      'shared/rules/scope.md': 'Stay in scope.\n',
      'shared/scripts/server.cjs': SERVER_SCRIPT,
      'shared/mcp/pinned.yaml': source('pinned'),
      'shared/mcp/rooted.yaml': source('rooted', '.valox/scripts/server.cjs'),
      'shared/mcp/excluded.yaml': source('excluded'),
      'consumers/shop/project.yaml': 'exclude: [mcp/excluded]\n',
      'consumers/shop/mcp/remote.yaml': `url: ${url}/mcp\nheaders:\n  Authorization: Bearer \${${VARIABLE}}\n`,
    },
    { files: { 'src/a.txt': 'A.\n' }, install: ['--agents', AGENT_IDS.join()] },
  );
  writeFiles(world.valoxHome, {
    'machine/mcp/mine.yaml': source('mine'),
    'machine/projects/shop/mcp/here.yaml': source('here'),
  });
  world.valox('marketplace', 'install', '--source', platform.path);
  return { world, repo, log };
}

/** Notes the credentials that it is sent, and serves nothing. */
async function listen(tokens) {
  const server = createServer((request, response) => {
    if (request.method === 'POST') tokens.add(request.headers.authorization);
    response.writeHead(404).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** The scripted model's settings replace the agent's own file, so the sync comes after them. */
async function syncedSession(world, repo, agent, cwd) {
  // Claude Code does not wait for its servers, and starts only a few at a time.
  const model = await startScriptedModel(SCRIPT_DIALECTS[agent], [{ shell: 'sleep 6' }], cwd);
  onTestFinished(() => model.close());
  const env = { ...pointAtModel(agent, model.url, scratchOf(world)), ...SERVER_ENVIRONMENT };
  // In the agent's environment, which names the folder of its settings.
  expect(world.run(process.execPath, ['.valox/valox.cjs', 'sync'], { cwd: repo.path, env }).status).toBe(0);
  // From a subfolder, Copilot reads a repo's servers only if the repo is among its trusted folders.
  writeFiles(world.home, { '.copilot/config.json': JSON.stringify({ trustedFolders: [repo.path] }) });
  const request = { cwd, env, prompt: 'Go on.', access: 'unsandboxed', trust: agent !== 'copilot', timeoutMs: 120_000 };
  const extraArgs = SCRIPT_DIALECTS[agent].setup(model.url, scratchOf(world).cache).args;
  expect((await runAgent(pinnedAgent(agent), { ...request, extraArgs })).failure).toBeUndefined();
}

test.each(AGENTS)('%s starts each server once and passes its variable, also from a subfolder', async (agent) => {
  const tokens = new Set();
  const { world, repo, log } = wire(await listen(tokens));
  for (const folder of [repo.path, join(repo.path, 'src')]) {
    tokens.clear();
    rmSync(log, { force: true });
    await syncedSession(world, repo, agent, folder);
    const starts = readServerLog(log).filter(({ started }) => started);
    const names = starts.map(({ started }) => started).sort();
    const isRoot = folder === repo.path;
    // Only Claude Code has private servers for one repo. In a subfolder it has the plugin's servers too.
    const claudeOnly = isRoot ? ['here'] : ['excluded', 'here'];
    expect(names).toEqual([...(agent === 'claude' ? claudeOnly : []), 'mine', 'pinned', 'rooted']);
    expect([...tokens]).toEqual([`Bearer ${VALUE}`]);
    expect(starts.map(({ token }) => token)).toEqual(starts.map(() => VALUE));
    expect(basename(starts.find(({ started }) => started === 'rooted').cwd)).toBe('shop');
  }
  expect(repo.git('status', '--porcelain')).toBe('');
});
