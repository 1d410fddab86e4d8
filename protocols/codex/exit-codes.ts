import { fieldsOf } from '../fields.ts';

export interface CommandEnd {
  exitCode: number;
  at?: number;
}

/** Codex tells its hooks nothing of how a command ended. Its transcript does, by the call's id. */
export function codexCommandEnds(transcript: string): Map<string, CommandEnd> {
  const ends = new Map<string, CommandEnd>();
  for (const line of transcript.split('\n')) {
    if (!line.includes('"CommandExecution"')) continue;
    const { item, completed_at_ms: at } = fieldsOf(fieldsOf(line).payload);
    const { type, id, exit_code: exitCode } = fieldsOf(item);
    if (type === 'CommandExecution' && typeof id === 'string' && typeof exitCode === 'number')
      ends.set(id, { exitCode, at: typeof at === 'number' ? at : undefined });
  }
  return ends;
}
