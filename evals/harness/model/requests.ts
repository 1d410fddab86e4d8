// Reads a request in any of the four wire formats into one shape.
import { textUnder } from '../../../protocols/launcher.ts';
import { GOOGLE_ROUTE, readGoogleBody } from './google.ts';
import type { Message } from './turns.ts';

export type Wire = 'messages' | 'responses' | 'chat' | 'google';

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

const withoutQuery = (path: string): string => path.split('?')[0] ?? '';

export function wireForPath(path: string): Wire | undefined {
  const route = withoutQuery(path);
  if (GOOGLE_ROUTE.test(route)) return 'google';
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

function readBody(body: Item): { messages: Message[]; tools: Item[] } {
  // Codex's newer models get their tools in the conversation.
  const tools = [body, ...items(body.input).filter(({ type }) => type === 'additional_tools')].flatMap((each) =>
    items(each.tools),
  );
  const system: Message = { role: 'system', text: contentText(body.system ?? body.instructions) };
  return { messages: [system, ...items(body.messages ?? body.input).flatMap(itemMessages)], tools };
}

export function readRequest(wire: Wire, json: string, path: string): ModelRequest {
  const body = JSON.parse(json) as Item;
  const { tools, messages: all } = wire === 'google' ? readGoogleBody(body) : readBody(body);
  const messages = all.filter(({ role, text }) => text || role === 'tool');
  const [, model, method] = GOOGLE_ROUTE.exec(withoutQuery(path)) ?? [];
  return {
    wire,
    model: model ?? textUnder(body, 'model'),
    streamed: body.stream === true || method === 'streamG',
    messages,
    tools: toolNames(tools),
    text: [...messages.map(({ text }) => text), ...allStrings(tools)].join('\n'),
  };
}
