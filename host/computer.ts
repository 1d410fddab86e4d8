import { join, resolve } from 'node:path';
import type { Computer } from '../core/computer.ts';

export function currentComputer(): Computer {
  const { env } = process;
  // What homedir() itself does first; the hook saves loading node:os.
  const home =
    env[process.platform === 'win32' ? 'USERPROFILE' : 'HOME'] || process.getBuiltinModule('node:os').homedir();
  return {
    os: process.platform === 'win32' ? 'windows' : 'posix',
    env,
    home,
    valoxHome: env.VALOX_HOME ? resolve(env.VALOX_HOME) : join(home, '.valox'),
  };
}
