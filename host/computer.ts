import { isAbsolute, join, resolve } from 'node:path';
import type { Computer } from '../core/computer.ts';
import { quietly } from '../core/quietly.ts';
import { WIRED } from '../core/repo/outputs.ts';
import { exists } from './files.ts';
import { findGitFolder } from './git/folder.ts';

/**
 * The home of an account that has none, by Debian's convention. Valox then works as with a read-only home. A folder in
 * the shared temporary one would not do: another user could put a machine layer there, and its hooks would run.
 */
export const NO_HOME = '/nonexistent';

/** An empty or relative HOME would put Valox's state in whatever folder it runs in. */
function findHome(env: NodeJS.ProcessEnv): string {
  const named = env[process.platform === 'win32' ? 'USERPROFILE' : 'HOME'];
  if (named && isAbsolute(named)) return named;
  return quietly(() => process.getBuiltinModule('node:os').userInfo().homedir) || NO_HOME;
}

function findValoxHome(named: string | undefined, home: string): string {
  // Only a shell expands the tilde, and an agent's settings or a Dockerfile is none.
  if (named) return resolve(named.replace(/^~(?=[\\/]|$)/, () => home));
  const isWired = quietly(() => exists(join(home, WIRED.config)));
  // Another user's home, which `sudo -u` and containers leave in HOME, cannot even be looked into.
  if (isWired === undefined) return join(NO_HOME, '.valox');
  // Where the home is itself a wired repo, as in some containers, its .valox is the committed one.
  const git = isWired ? findGitFolder(home) : undefined;
  return git ? join(git.common, 'valox-home') : join(home, '.valox');
}

export function currentComputer(): Computer {
  const { env } = process;
  const home = findHome(env);
  const os = process.platform === 'win32' ? 'windows' : 'posix';
  return { os, env, home, valoxHome: findValoxHome(env.VALOX_HOME, home) };
}
