import type { CommandEnd } from '../dialect.ts';
import { recordsWith, textAt } from '../fields.ts';

/** A command in the background ends with a notification, which is queued for the model. */
export function claudeCommandEnds(transcript: string): Map<string, CommandEnd> {
  const ends = new Map<string, CommandEnd>();
  for (const record of recordsWith(transcript, '"queue-operation"')) {
    const text = textAt(record, 'content') ?? '';
    if (record.type !== 'queue-operation' || !text.startsWith('<task-notification>')) continue;
    const id = /<tool-use-id>([^<]+)</.exec(text)?.[1];
    // The summary also quotes the command, which may hold any words.
    const code = /exit code (-?\d+)[^"<]{0,100}<\/summary>/.exec(text)?.[1];
    if (id && code) ends.set(id, { exitCode: Number(code) });
  }
  return ends;
}
