import { startAndWait } from './start.ts';

/** Runs a program on this terminal, and gives its exit code. */
export function runAttached(program: string, args: readonly string[]): number {
  return startAndWait(program, args, { stdio: 'inherit', keepPath: true, windowsHide: false }).status ?? 2;
}
