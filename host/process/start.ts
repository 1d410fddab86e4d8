// The one place that starts programs, and only by an absolute path: given a bare name, Windows looks in the working
// folder first. The linter forbids any other way.
import type { ChildProcess, SpawnOptions, SpawnSyncOptions, SpawnSyncReturns } from 'node:child_process';
import { DEFAULT_PATH, searchPath, THIS_OS } from '../loading/search-path.ts';
import { childEnvironment, planLaunch, shellLaunch } from './launch.ts';

export type { ChildProcess, ChildProcessWithoutNullStreams, SpawnSyncOptions } from 'node:child_process';

export interface StartOptions {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  /** It runs the person's own commands, so it gets their PATH whole. */
  keepPath?: boolean;
  /** The command is a whole command line that the user wrote, for the system's shell. */
  shell?: boolean;
}

function prepare<T extends StartOptions>(command: string, args: readonly string[], options: T) {
  const { cwd = process.cwd(), env = process.env, keepPath, shell } = options;
  const place = { os: THIS_OS, env, cwd } as const;
  const searched = searchPath(place).length > 0 ? place : { ...place, env: { PATH: DEFAULT_PATH } };
  const launch = shell ? shellLaunch(command, place) : planLaunch(command, args, searched);
  const settled = {
    windowsHide: true,
    ...options,
    env: shell ? env : childEnvironment(place, keepPath),
    shell: false,
    windowsVerbatimArguments: launch.verbatim,
  };
  return [launch.file, launch.args, settled] as const;
}

// Not imported, since few hook calls start anything.
const childProcess = () => process.getBuiltinModule('node:child_process');

/** Throws where there is no such program. */
export function start(command: string, args: readonly string[], options: StartOptions & SpawnOptions): ChildProcess {
  return childProcess().spawn(...prepare(command, args, options));
}

/** Throws where there is no such program. */
export function startAndWait(
  command: string,
  args: readonly string[],
  options: StartOptions & Omit<SpawnSyncOptions, 'encoding'> = {},
): SpawnSyncReturns<Buffer> {
  return childProcess().spawnSync(...prepare(command, args, options));
}
