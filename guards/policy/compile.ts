import type { Finding } from '../../core/findings.ts';
import type { LayeredFile } from '../../core/sources/model.ts';
import type { Policy } from './model.ts';

export function compilePolicy(files: readonly LayeredFile[]): { policy: Policy; findings: Finding[] } {
  return { policy: { version: 1 }, findings: files.slice(0, 0).flatMap(() => []) };
}
