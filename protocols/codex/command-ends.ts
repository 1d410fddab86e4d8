import type { CommandEnd } from '../dialect.ts';
import { asFields, recordsWith } from '../fields.ts';

/** Codex tells its hooks nothing of how any command ended. */
export function codexCommandEnds(transcript: string): Map<string, CommandEnd> {
  const ends = new Map<string, CommandEnd>();
  for (const { payload } of recordsWith(transcript, '"CommandExecution"')) {
    const { item, completed_at_ms: at } = asFields(payload);
    const { type, id, exit_code: exitCode } = asFields(item);
    if (type === 'CommandExecution' && typeof id === 'string' && typeof exitCode === 'number')
      ends.set(id, { exitCode, at: typeof at === 'number' ? at : undefined });
  }
  return ends;
}
