import { spawnSync } from 'node:child_process';

/** Runs a program on this terminal, and gives its exit code. */
export function runAttached(program: string, args: readonly string[]): number {
  return spawnSync(program, args, { stdio: 'inherit' }).status ?? 2;
}
