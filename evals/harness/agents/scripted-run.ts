// Runs a real agent against the scripted model, with a scratch home and none of the person's settings or credentials.
import { join } from 'node:path';
import type { HeadlessAgent } from '../../../core/agents.ts';
import type { Computer } from '../../../core/computer.ts';
import { realPath, writeFile } from '../../../host/files.ts';
import { SCRIPT_DIALECTS } from '../../../protocols/all.ts';
import type { Turn } from '../../../protocols/script.ts';
import { openDisk } from '../../../wiring/repo/disk.ts';
import type { InstalledAgent } from './find.ts';
import { runAgent, type AgentRequest, type AgentRun } from './launch.ts';
import { startScriptedModel, type BeforeTurn, type PlayedTurn, type RecordedRequest } from '../model/server.ts';
import { scratchEnvironment } from '../scratch/environment.ts';

export interface ScratchHome {
  home: string;
  /** Where agents may keep what they unpack, from one run to the next. */
  cache: string;
  computer: Pick<Computer, 'os' | 'env'>;
}

export interface ScriptedRequest extends Partial<AgentRequest>, ScratchHome {
  cwd: string;
  prompt: string;
  turns: readonly Turn[];
  beforeTurn?: BeforeTurn;
}

export interface ScriptedRun extends AgentRun {
  requests: RecordedRequest[];
  played: PlayedTurn[];
}

/** Configures the agent in `home` to use the model at `url`, and gives the environment to start it with. */
export function pointAtModel(id: HeadlessAgent, url: string, scratch: ScratchHome): Computer['env'] {
  const { env, files = {} } = SCRIPT_DIALECTS[id].setup(url, scratch.cache);
  for (const [path, content] of Object.entries(files)) writeFile(join(scratch.home, path), content);
  return { ...scratchEnvironment(scratch), ...env };
}

function giveConsents(id: HeadlessAgent, { home, cwd }: ScriptedRequest): void {
  const root = realPath(cwd) ?? cwd;
  const files = SCRIPT_DIALECTS[id].consents?.(root, openDisk(root)) ?? {};
  for (const [path, content] of Object.entries(files)) writeFile(join(home, path), content);
}

export async function runScripted(agent: InstalledAgent, request: ScriptedRequest): Promise<ScriptedRun> {
  const model = await startScriptedModel(SCRIPT_DIALECTS[agent.id], request.turns, request.cwd, request.beforeTurn);
  try {
    const env = { ...pointAtModel(agent.id, model.url, request), ...request.env };
    if (request.trust !== false) giveConsents(agent.id, request);
    const extraArgs = SCRIPT_DIALECTS[agent.id].setup(model.url, request.cache).args;
    // A script is the user's own code, and an agent's sandbox would make it behave differently on each system.
    const run = await runAgent(agent, {
      access: 'unsandboxed',
      trust: true,
      timeoutMs: 120_000,
      ...request,
      env,
      extraArgs,
    });
    return { ...run, requests: model.requests, played: model.played };
  } finally {
    await model.close();
  }
}
