import type { CommandEnd } from '../dialect.ts';
import { asFields, recordsWith, textAt } from '../fields.ts';

/** Codex tells its hooks nothing of how any command ended. */
export function codexCommandEnds(transcript: string): Map<string, CommandEnd> {
  const ends = new Map<string, CommandEnd>();
  for (const { payload } of recordsWith(transcript, '"CommandExecution"')) {
    const item = asFields(asFields(payload).item);
    const { type, id, exit_code: exitCode } = item;
    if (type === 'CommandExecution' && typeof id === 'string' && typeof exitCode === 'number')
      ends.set(id, { exitCode, output: textAt(item, 'aggregated_output') });
  }
  return ends;
}
