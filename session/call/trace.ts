import type { Computer } from '../../core/computer.ts';
import { appendFile } from '../../host/files.ts';
import { quietly } from '../../core/quietly.ts';

/** With VALOX_HOOK_TRACE naming a file, every call is written there whole and unredacted. Evals read it. */
export function trace({ env }: Computer, record: object): void {
  const path = env.VALOX_HOOK_TRACE;
  if (path) quietly(() => appendFile(path, `${JSON.stringify(record)}\n`));
}
