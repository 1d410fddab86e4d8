import type { Machine } from '../core/machine.ts';
import { appendFile } from '../host/files.ts';
import { quietly } from './state.ts';

/** With VALOX_HOOK_TRACE naming a file, every call is written there whole and unredacted. Evals read it. */
export function trace({ env }: Machine, record: object): void {
  const path = env.VALOX_HOOK_TRACE;
  if (path) quietly(() => appendFile(path, `${JSON.stringify(record)}\n`));
}
