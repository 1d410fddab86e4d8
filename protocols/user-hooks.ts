import type { Finding } from '../core/findings.ts';
import type { FileOutput } from '../core/outputs.ts';
import type { LayeredFile } from '../core/sources/model.ts';

/** The files under `.valox/` that carry the user's own hooks and tell hook.cjs when to run them. */
export function compileUserHooks(hooks: readonly LayeredFile[]): { outputs: FileOutput[]; findings: Finding[] } {
  return { outputs: hooks.flatMap(() => []), findings: [] };
}
