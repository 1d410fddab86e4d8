import { once } from 'node:events';
import { closeSync, openSync } from 'node:fs';
import { dirname } from 'node:path';
import { makeFolder } from '../files.ts';
import type { ProcessOptions } from './run.ts';
import { start } from './start.ts';

/** Runs a program with a file as its standard output. Some exit before a pipe has taken all that they printed. */
export async function runToFile(
  command: string,
  args: readonly string[],
  path: string,
  { cwd, env, keepPath, timeoutMs: timeout }: ProcessOptions,
): Promise<void> {
  makeFolder(dirname(path));
  const file = openSync(path, 'w', 0o600);
  try {
    await once(start(command, args, { cwd, env, keepPath, timeout, stdio: ['ignore', file, 'ignore'] }), 'exit');
  } finally {
    closeSync(file);
  }
}
