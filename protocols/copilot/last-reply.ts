import { fieldsOf, textAt } from '../fields.ts';

/** Copilot's Stop carries no message, so it has to come from the transcript. */
export function copilotLastReply(transcript: string): string | undefined {
  const line = transcript
    .split('\n')
    .findLast((each) => each.includes('"assistant.message"') && fieldsOf(each).type === 'assistant.message');
  return textAt(fieldsOf(fieldsOf(line).data), 'content');
}
