// Writes one reply of the model in each wire format.
import type { HttpReply } from '../../../host/http.ts';
import type { ScriptedCall } from '../../../protocols/script.ts';
import { googleReply } from './google.ts';
import type { ModelRequest, Wire } from './requests.ts';
import type { Reply } from './turns.ts';

type Event = { type?: string } & Record<string, unknown>;
type Writer = (reply: Reply, model: string | undefined) => { whole: object; events: Event[] };

const anthropicMessages: Writer = (reply, model) => {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const message = { id: `msg_${reply.id}`, type: 'message', role: 'assistant', model, stop_sequence: null, usage };
  const [block, empty, delta, stop_reason] =
    'text' in reply
      ? [{ type: 'text', text: reply.text }, { text: '' }, { type: 'text_delta', text: reply.text }, 'end_turn']
      : [
          { type: 'tool_use', id: reply.id, name: reply.call.name, input: reply.call.input },
          { input: {} },
          { type: 'input_json_delta', partial_json: JSON.stringify(reply.call.input) },
          'tool_use',
        ];
  return {
    whole: { ...message, content: [block], stop_reason },
    events: [
      { type: 'message_start', message: { ...message, content: [], stop_reason: null } },
      { type: 'content_block_start', index: 0, content_block: { ...block, ...empty } },
      { type: 'content_block_delta', index: 0, delta },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason, stop_sequence: null }, usage },
      { type: 'message_stop' },
    ],
  };
};

function responseItem(reply: Reply): object {
  if ('text' in reply)
    return {
      type: 'message',
      id: `msg_${reply.id}`,
      role: 'assistant',
      content: [{ type: 'output_text', text: reply.text }],
    };
  const { name, namespace, input } = reply.call;
  if (name === 'tool_search')
    return { type: 'tool_search_call', call_id: reply.id, execution: 'client', arguments: input };
  if (typeof input === 'string') return { type: 'custom_tool_call', call_id: reply.id, name, input };
  return { type: 'function_call', call_id: reply.id, name, namespace, arguments: JSON.stringify(input) };
}

const openAiResponses: Writer = (reply, model) => {
  const item = responseItem(reply);
  const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };
  const response = { id: `resp_${reply.id}`, object: 'response', model, status: 'completed', output: [item], usage };
  return {
    whole: response,
    events: [
      { type: 'response.created', response: { id: response.id } },
      { type: 'response.output_item.done', output_index: 0, item },
      { type: 'response.completed', response },
    ],
  };
};

const chatCompletions: Writer = (reply, model) => {
  const toolCall = ({ name, input }: ScriptedCall): object => ({
    index: 0,
    id: reply.id,
    type: 'function',
    function: { name, arguments: JSON.stringify(input) },
  });
  const [message, finish_reason] =
    'text' in reply
      ? [{ role: 'assistant', content: reply.text }, 'stop']
      : [{ role: 'assistant', content: null, tool_calls: [toolCall(reply.call)] }, 'tool_calls'];
  const head = { id: `chatcmpl_${reply.id}`, object: 'chat.completion.chunk', created: 1, model };
  const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };
  return {
    whole: { ...head, object: 'chat.completion', choices: [{ index: 0, message, finish_reason }], usage },
    events: [
      { ...head, choices: [{ index: 0, delta: message, finish_reason: null }] },
      { ...head, choices: [{ index: 0, delta: {}, finish_reason }], usage },
    ],
  };
};

const WRITERS: Record<Wire, Writer> = {
  messages: anthropicMessages,
  responses: openAiResponses,
  chat: chatCompletions,
  google: googleReply,
};

export function writeReply({ wire, model, streamed }: ModelRequest, reply: Reply): HttpReply {
  const { whole, events } = WRITERS[wire](reply, model);
  if (!streamed) return { status: 200, contentType: 'application/json', body: JSON.stringify(whole) };
  const lines = events.map(
    (event) => `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`,
  );
  if (wire === 'chat') lines.push('data: [DONE]\n\n');
  return { status: 200, contentType: 'text/event-stream', body: lines.join('') };
}
