// Google's `generateContent` wire, which shares no shape with the other three.
import { fields, items, type Fields } from '../../../core/formats/records.ts';
import { textUnder } from '../../../protocols/launcher.ts';
import type { Message, Reply } from './turns.ts';

/** The model and whether to stream are in the path. */
export const GOOGLE_ROUTE = /\/models\/([^/]+):(streamG|g)enerateContent$/;

function contentMessages({ role, parts }: Fields): Message[] {
  return items(parts).map((part): Message => {
    if (!part.functionResponse)
      return { role: role === 'model' ? 'assistant' : 'user', text: textUnder(part, 'text') ?? '' };
    const { id, response } = fields(part.functionResponse);
    // A client may put the tool's name before the id that it was given.
    const callId = String(id).split('__').at(-1);
    return { role: 'tool', callId, text: textUnder(response, 'output') ?? textUnder(response, 'error') ?? '' };
  });
}

export function readGoogleBody(body: Fields): { messages: Message[]; tools: Fields[] } {
  const system = contentMessages(fields(body.systemInstruction)).map(({ text }): Message => ({ role: 'system', text }));
  return {
    messages: [...system, ...items(body.contents).flatMap(contentMessages)],
    tools: items(body.tools).flatMap(({ functionDeclarations }) => items(functionDeclarations)),
  };
}

export function googleReply(reply: Reply, model: string | undefined): { whole: Fields; events: Fields[] } {
  const part =
    'text' in reply
      ? { text: reply.text }
      : { functionCall: { id: reply.id, name: reply.call.name, args: reply.call.input } };
  const whole = {
    candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }],
    usageMetadata: { promptTokenCount: 1, candidatesTokenCount: 1, totalTokenCount: 2 },
    modelVersion: model,
  };
  return { whole, events: [whole] };
}
