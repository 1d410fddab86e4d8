import { closeSync, openSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Computer } from '../../core/computer.ts';
import { makeFolder } from '../files.ts';
import { start } from './start.ts';

/** Starts a program that may outlive this process, with its output going to a file. Nothing waits for it. */
export function startInBackground(
  command: string,
  args: readonly string[],
  output: string,
  env: Computer['env'],
): void {
  makeFolder(dirname(output));
  const file = openSync(output, 'w');
  start(command, args, {
    cwd: dirname(output),
    env,
    detached: true,
    stdio: ['ignore', file, 'ignore'],
  })
    .on('error', () => {})
    .unref();
  closeSync(file);
}
