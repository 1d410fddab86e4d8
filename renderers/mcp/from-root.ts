// Agents start a server in the session's folder. One with relative paths is started by hook.cjs, at the repo's root.
import { isLocal, type Connection } from '../../core/mcp/model.ts';
import { needsRepoRoot } from '../../core/mcp/relative-paths.ts';
import { CLIMB_AND_RUN } from '../writing/hook-wiring.ts';

export const LAUNCH = ['-e', CLIMB_AND_RUN, 'mcp'];

export function startedFromRoot(connection: Connection): Connection {
  if (!isLocal(connection) || !needsRepoRoot(connection)) return connection;
  const { command, args, env, cwd = '.' } = connection;
  return { command: 'node', args: [...LAUNCH, cwd, command, ...args], env };
}

/** The reverse of `startedFromRoot`. */
export function asWritten(connection: Connection): Connection {
  if (!isLocal(connection) || LAUNCH.some((word, at) => connection.args[at] !== word)) return connection;
  const [cwd, command = '', ...args] = connection.args.slice(LAUNCH.length);
  const plain = { command, args, env: connection.env };
  return cwd === '.' && needsRepoRoot(plain) ? plain : { ...plain, cwd };
}
