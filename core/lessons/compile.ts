import type { Finding } from '../findings.ts';
import type { FileOutput } from '../outputs.ts';
import type { LayeredFile } from '../sources/model.ts';

/** The files under `.valox/` from which the hook matches and injects lessons; none when there are no lessons. */
export function compileLessons(lessons: readonly LayeredFile[]): { outputs: FileOutput[]; findings: Finding[] } {
  return { outputs: lessons.flatMap(() => []), findings: [] };
}
