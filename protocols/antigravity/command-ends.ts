import type { CommandEnd } from '../dialect.ts';
import { recordsWith, textAt } from '../fields.ts';

/** The sentence follows the step's times, so the command's own output cannot stand in for it. */
const ENDING = /^(?:\w+ At: .*\n)*\s*The command exited with code (-?\d+)\.?(?:\s*(?:Output|Stdout):\n?)?/;

/** A hook is told of no error when a command exits with one. The code reaches the transcript after that hook. */
export function antigravityCommandEnds(transcript: string): Map<string, CommandEnd> {
  const ends = new Map<string, CommandEnd>();
  for (const record of recordsWith(transcript, 'The command exited with code')) {
    const content = textAt(record, 'content') ?? '';
    const [ending, code] = ENDING.exec(content) ?? [];
    if (ending && typeof record.step_index === 'number' && record.type !== 'PLANNER_RESPONSE')
      ends.set(`step-${record.step_index}`, {
        exitCode: Number(code),
        output: content.slice(ending.length).replace(/^\t+/gm, ''),
      });
  }
  return ends;
}
