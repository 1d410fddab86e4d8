// Runs a real agent against the scripted model, with a scratch home and none of the person's settings or credentials.
import { dirname, join } from 'node:path';
import type { Machine } from '../../core/machine.ts';
import { makeFolder, writeFile } from '../../host/files.ts';
import { searchPath } from '../../host/programs.ts';
import type { HeadlessAgent } from '../../protocols/launchers.ts';
import type { Turn } from '../../protocols/script.ts';
import { SCRIPT_DIALECTS } from '../../protocols/scripts.ts';
import { runAgent, type AgentRequest, type AgentRun, type InstalledAgent } from './launch.ts';
import { startScriptedModel, type PlayedTurn, type RecordedRequest } from '../model/server.ts';

export interface ScratchHome {
  home: string;
  /** Where agents may keep what they unpack, from one run to the next. */
  cache: string;
  machine: Pick<Machine, 'os' | 'env'>;
}

export interface ScriptedRequest extends Partial<AgentRequest>, ScratchHome {
  cwd: string;
  prompt: string;
  turns: readonly Turn[];
}

export interface ScriptedRun extends AgentRun {
  requests: RecordedRequest[];
  played: PlayedTurn[];
}

// What Windows programs, and the launchers that version managers put on PATH, cannot start without.
const SYSTEM_VARIABLES =
  /^(SystemRoot|SystemDrive|windir|ComSpec|PATHEXT|ProgramFiles.*|CLAUDE_CODE_GIT_BASH_PATH|VOLTA_HOME|(ASDF|MISE)_\w*DIR)$/i;

/** Hooks call `node`, which a scheduler's PATH may lack. */
export function pathWithNode(machine: ScratchHome['machine']): string {
  return [...searchPath(machine), dirname(process.execPath)].join(machine.os === 'windows' ? ';' : ':');
}

/** An environment in which nothing leads back to the person's own home. */
export function scratchEnvironment({ home, machine }: Omit<ScratchHome, 'cache'>): Record<string, string | undefined> {
  const temporary = join(home, 'tmp');
  makeFolder(temporary);
  const windows = machine.os === 'windows';
  return {
    ...Object.fromEntries(Object.entries(machine.env).filter(([name]) => SYSTEM_VARIABLES.test(name))),
    ...(windows && { APPDATA: join(home, 'AppData/Roaming'), LOCALAPPDATA: join(home, 'AppData/Local') }),
    PATH: pathWithNode(machine),
    HOME: home,
    USERPROFILE: home,
    VALOX_HOME: join(home, '.valox'),
    TMPDIR: temporary,
    TEMP: temporary,
    TMP: temporary,
    NO_COLOR: '1',
  };
}

/** Configures the agent in `home` to use the model at `url`, and gives the environment to start it with. */
export function pointAtModel(id: HeadlessAgent, url: string, scratch: ScratchHome): Machine['env'] {
  const { env, files = {} } = SCRIPT_DIALECTS[id].setup(url, scratch.cache);
  for (const [path, content] of Object.entries(files)) writeFile(join(scratch.home, path), content);
  return { ...scratchEnvironment(scratch), ...env };
}

export async function runScripted(agent: InstalledAgent, request: ScriptedRequest): Promise<ScriptedRun> {
  const model = await startScriptedModel(SCRIPT_DIALECTS[agent.id], request.turns, request.cwd);
  try {
    const env = { ...pointAtModel(agent.id, model.url, request), ...request.env };
    // A script is the user's own code, and an agent's sandbox would make it behave differently on each system.
    const run = await runAgent(agent, { access: 'unsandboxed', trust: true, timeoutMs: 120_000, ...request, env });
    return { ...run, requests: model.requests, played: model.played };
  } finally {
    await model.close();
  }
}
