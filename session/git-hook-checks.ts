import type { Machine } from '../core/machine.ts';
import { notBuilt } from '../core/not-built.ts';

export function runGitHook(name: string, args: readonly string[], root: string, machine: Machine): Promise<number> {
  return notBuilt(name, args, root, machine);
}
