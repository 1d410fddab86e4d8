import { fieldsOf } from '../fields.ts';

/** Codex tells its hooks nothing of how a command ended. Its transcript does, by the call's id. */
export function codexExitCodes(transcript: string): Map<string, number> {
  const codes = new Map<string, number>();
  for (const line of transcript.split('\n')) {
    if (!line.includes('"CommandExecution"')) continue;
    const { type, id, exit_code: code } = fieldsOf(fieldsOf(fieldsOf(line).payload).item);
    if (type === 'CommandExecution' && typeof id === 'string' && typeof code === 'number') codes.set(id, code);
  }
  return codes;
}
