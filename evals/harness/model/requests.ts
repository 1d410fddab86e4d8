// Reads a request in any of the three wire formats into one shape.
import { textUnder } from '../../../protocols/launcher.ts';

export type Wire = 'messages' | 'responses' | 'chat';

export interface Message {
  /** `tool` is a tool's result. The model's own tool calls are left out. */
  role: 'system' | 'user' | 'assistant' | 'tool';
  text: string;
  callId?: string;
}

export interface ModelRequest {
  wire: Wire;
  model?: string;
  streamed: boolean;
  messages: Message[];
  /** The names of the tools on offer. */
  tools: string[];
  /** Every message and every tool definition: all that the model was told. */
  text: string;
}

export function wireForPath(path: string): Wire | undefined {
  const route = path.split('?')[0] ?? '';
  if (route.endsWith('/messages')) return 'messages';
  if (route.endsWith('/responses')) return 'responses';
  return route.endsWith('/chat/completions') ? 'chat' : undefined;
}

type Item = Record<string, unknown>;

function items(value: unknown): Item[] {
  if (typeof value === 'string') return [{ text: value }];
  return Array.isArray(value) ? (value as Item[]).filter(Boolean) : [];
}

function contentText(content: unknown): string {
  return items(content)
    .flatMap((block) => textUnder(block, 'text') ?? [])
    .join('\n');
}

function allStrings(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value ? Object.values(value).flatMap(allStrings) : [];
}

function itemMessages(item: Item): Message[] {
  const callId = textUnder(item, 'tool_call_id') ?? textUnder(item, 'call_id');
  if (item.role === 'tool') return [{ role: 'tool', callId, text: contentText(item.content) }];
  if ('output' in item) return [{ role: 'tool', callId, text: contentText(item.output) }];
  if (item.type === 'tool_search_output') return [{ role: 'tool', callId, text: allStrings(item.tools).join('\n') }];
  const role = item.role === 'user' || item.role === 'assistant' ? item.role : 'system';
  return items(item.content).map((block) =>
    block.type === 'tool_result'
      ? { role: 'tool', callId: textUnder(block, 'tool_use_id'), text: contentText(block.content) }
      : { role, text: textUnder(block, 'text') ?? '' },
  );
}

function toolNames(tools: unknown): string[] {
  return items(tools).flatMap((tool) =>
    tool.type === 'namespace'
      ? toolNames(tool.tools)
      : (textUnder(tool, 'name') ?? textUnder(tool, 'function', 'name') ?? []),
  );
}

export function readRequest(wire: Wire, json: string): ModelRequest {
  const body = JSON.parse(json) as Item;
  // Codex's newer models get their tools in the conversation.
  const tools = [body, ...items(body.input).filter(({ type }) => type === 'additional_tools')].flatMap((each) =>
    items(each.tools),
  );
  const system: Message = { role: 'system', text: contentText(body.system ?? body.instructions) };
  const messages = [system, ...items(body.messages ?? body.input).flatMap(itemMessages)].filter(
    ({ role, text }) => text || role === 'tool',
  );
  return {
    wire,
    model: textUnder(body, 'model'),
    streamed: body.stream === true,
    messages,
    tools: toolNames(tools),
    text: [...messages.map(({ text }) => text), ...allStrings(tools)].join('\n'),
  };
}
