import { asFields, textAt } from '../fields.ts';

/**
 * Copilot's Stop carries no message, so it has to come from the transcript. That is written with a delay:
 * the result is undefined until it shows the stop that is now being answered.
 */
export function copilotLastReply(transcript: string): string | undefined {
  const records = transcript.split('\n').map(asFields);
  const stop = records.findLast(({ data }) => asFields(data).hookType === 'agentStop');
  if (stop?.type !== 'hook.start') return undefined;
  const message = records.findLast(({ type }) => type === 'assistant.message');
  return textAt(asFields(message?.data), 'content') ?? '';
}
