import { once } from 'node:events';
import { closeSync, openSync } from 'node:fs';
import { dirname } from 'node:path';
import { makeFolder } from '../files.ts';
import { onInterrupt, type ProcessOptions } from './run.ts';
import { start } from './start.ts';
import { killTree } from './tree.ts';

/** Runs a program with a file as its standard output. Some exit before a pipe has taken all that they printed. */
export async function runToFile(
  command: string,
  args: readonly string[],
  path: string,
  { cwd, env, keepPath, timeoutMs }: ProcessOptions,
): Promise<void> {
  makeFolder(dirname(path));
  const file = openSync(path, 'w', 0o600);
  try {
    const detached = process.platform !== 'win32';
    const child = start(command, args, { cwd, env, keepPath, detached, stdio: ['ignore', file, 'ignore'] });
    // The program may be a launcher, with the real one below it.
    const timer = setTimeout(() => killTree(child), timeoutMs);
    const release = onInterrupt(() => killTree(child));
    await once(child, 'exit').finally(() => {
      clearTimeout(timer);
      release();
    });
  } finally {
    closeSync(file);
  }
}
