import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Machine } from '../core/machine.ts';

export function currentMachine(): Machine {
  const { env } = process;
  const home = homedir();
  return {
    os: process.platform === 'win32' ? 'windows' : 'posix',
    env,
    home,
    valoxHome: env.VALOX_HOME ? resolve(env.VALOX_HOME) : join(home, '.valox'),
  };
}
