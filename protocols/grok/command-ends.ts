import type { CommandEnd } from '../dialect.ts';
import { asFields, recordsWith, textAt } from '../fields.ts';

/** A command in the background becomes a task, whose id may differ from its call's. */
export function grokCommandEnds(transcript: string): Map<string, CommandEnd> {
  const callIds = new Map<unknown, string | undefined>();
  const ends = new Map<string, CommandEnd>();
  for (const { params } of recordsWith(transcript, '"task_id"')) {
    const update = asFields(asFields(params).update);
    if (update.sessionUpdate === 'task_backgrounded') callIds.set(update.task_id, textAt(update, 'tool_call_id'));
    if (update.sessionUpdate !== 'task_completed') continue;
    const { task_id: task, exit_code: exitCode } = asFields(update.task_snapshot);
    const id = callIds.get(task);
    if (id && typeof exitCode === 'number') ends.set(id, { exitCode });
  }
  return ends;
}
