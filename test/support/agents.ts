// Drives the pinned real agents (scripts/install-agents.mjs) against the scripted model, inside a scratch world.
import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { basename, delimiter, dirname, join } from 'node:path';
import { HEADLESS_AGENTS } from '../../core/agents.ts';
import { findAgent } from '../../evals/harness/agents/find.ts';
import { startScriptedModel } from '../../evals/harness/model/server.ts';
import { pointAtModel, runScripted } from '../../evals/harness/agents/scripted-run.ts';
import { scratchEnvironment } from '../../evals/harness/scratch/environment.ts';
import { currentComputer } from '../../host/computer.ts';
import { runProcess } from '../../host/process/run.ts';
import { findProgram, searchPath } from '../../host/process/programs.ts';
import { SCRIPT_DIALECTS } from '../../protocols/all.ts';
import { CLI, PROJECT_ROOT } from './world.ts';

/** Those that every test is run in. Each other agent has one file of its own, unless VALOX_TEST_AGENTS names it. */
export const AGENTS = process.env.VALOX_TEST_AGENTS?.split(',') ?? ['claude', 'codex', 'grok', 'copilot'];

const PINNED = join(PROJECT_ROOT, '.cache/agents/bin');
const CACHE = join(PROJECT_ROOT, '.cache/agents/unpacked');
const { os } = currentComputer();

/** The folders of node, git and the system tools, with any agent of this machine's own left out. */
function systemFolders() {
  const computer = currentComputer();
  const tools = ['git', 'sh'].flatMap((name) => findProgram(name, computer)?.path ?? []);
  const windowsOwn = searchPath(computer).filter((folder) => /\\Windows\\/i.test(folder));
  return [...new Set([...[process.execPath, ...tools].map(dirname), ...windowsOwn])].map((folder, index) => {
    if (!HEADLESS_AGENTS.some((agent) => findAgent(agent, { os, env: { PATH: folder } }))) return folder;
    const copy = join(process.env.VALOX_TEST_SCRATCH, `path-${index}`);
    if (existsSync(copy)) return copy;
    mkdirSync(copy);
    const others = readdirSync(folder).filter((name) => !HEADLESS_AGENTS.includes(basename(name).split('.')[0]));
    for (const name of others) symlinkSync(join(folder, name), join(copy, name));
    return copy;
  });
}

/** A PATH with the system tools and no agent at all. */
export const pathWithoutAgents = () => systemFolders().join(delimiter);

/** A PATH with the pinned agents and the system tools, and no other agent. */
export function pathWithAgents() {
  if (!existsSync(PINNED)) throw new Error('The pinned agents are missing. Run: node scripts/install-agents.mjs');
  return [PINNED, pathWithoutAgents()].join(delimiter);
}

export const scratchOf = (world) => ({
  home: world.home,
  cache: CACHE,
  computer: { os, env: { ...world.env, PATH: pathWithAgents() } },
});

export const pinnedAgent = (agent) => findAgent(agent, { os, env: { PATH: pathWithAgents() } });

export const occurrences = (text, part) => text.split(part).length - 1;

/**
 * A first turn that outlasts the session-start hook, which Grok does not wait for. The hook's last steps, after its
 * drift report, take a few milliseconds.
 */
export const outlastStart = (world) => ({
  shell: `until ls ${world.valoxHome}/sessions/*/drift >/dev/null 2>&1; do sleep 0.1; done; sleep 1`,
});

/** `context` is all that the model was told in the first request, and `finalContext` in the last. */
function withViews(run) {
  const main = run.requests.filter(({ thread }) => thread === 'main');
  return { ...run, context: main[0]?.text ?? '', finalContext: main.at(-1)?.text ?? '' };
}

/**
 * One headless session in `folder` (a handle from the world, or a path), with the world's HOME and VALOX_HOME.
 * `options` takes `prompt`, `env`, `trust` (default true) and `access`. Throws if the agent did not finish.
 */
export async function session(world, agent, folder, turns = [], options = {}) {
  const request = { ...scratchOf(world), cwd: folder.path ?? folder, prompt: 'Go on.', turns, ...options };
  const run = await runScripted(pinnedAgent(agent), request);
  if (run.failure && !options.mayFail) throw new Error(`${agent} did not finish: ${run.failure}\n${run.stderr}`);
  return withViews(run);
}

async function runInWorld(command, args, options) {
  const result = await runProcess(command, args, { timeoutMs: 170_000, ...options });
  return { ...result, output: result.stdout + result.stderr, json: () => JSON.parse(result.stdout) };
}

/** The built CLI with the pinned agents on PATH. It does not block, so a server in the test can answer it. */
export function valoxWithAgents(world, folder, args, { env, script = CLI } = {}) {
  // Shared between worlds, so that Copilot unpacks itself once.
  const cacheLink = join(world.valoxHome, 'cache/agents');
  if (!existsSync(cacheLink)) {
    for (const parent of [CACHE, dirname(cacheLink)]) mkdirSync(parent, { recursive: true });
    symlinkSync(CACHE, cacheLink, 'junction');
  }
  return runInWorld(process.execPath, [script, ...args], {
    cwd: folder.path ?? folder,
    env: { ...scratchEnvironment(scratchOf(world)), ...env },
  });
}

/** As `valoxWithAgents`, where the person's own `agent` is configured to use a model that plays `turns`. */
export async function valoxWithModel(world, agent, folder, args, turns, options = {}) {
  const model = await startScriptedModel(SCRIPT_DIALECTS[agent], turns, folder.path ?? folder);
  try {
    const env = { ...pointAtModel(agent, model.url, scratchOf(world)), ...options.env };
    const result = await valoxWithAgents(world, folder, args, { ...options, env });
    return withViews({ ...result, requests: model.requests, played: model.played });
  } finally {
    await model.close();
  }
}

/** One of the agent's own subcommands, such as `plugin validate`, offline and in the world's HOME. */
export async function agentCommand(world, agent, args, folder = world.root) {
  const { command, args: before } = pinnedAgent(agent).program;
  const model = await startScriptedModel(SCRIPT_DIALECTS[agent], [], world.root);
  const { env } = SCRIPT_DIALECTS[agent].setup(model.url, CACHE);
  return runInWorld(command, [...before, ...args], {
    cwd: folder.path ?? folder,
    env: { ...scratchEnvironment(scratchOf(world)), ...env },
  }).finally(() => model.close());
}
