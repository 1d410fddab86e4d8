import type { ToolCall, ToolResult } from '../hooks/events.ts';
import { typedByPerson } from '../transcripts/injected.ts';
import type { Passage } from './model.ts';

/** Of a longer text, lessons see this many characters from its start and as many from its end. */
const EDGE = 8000;

/** gptme's tool names, so that its lessons fire on the same kind of call in every agent. */
const TOOL_ALIASES: Partial<Record<ToolCall['kind'], string[]>> = {
  edit: ['patch', 'save', 'append'],
  fetch: ['browser'],
  spawn: ['subagent'],
};

const INPUT_FIELDS = ['file_path', 'command', 'pattern', 'prompt', 'query', 'url', 'description'];

function edges(text: string): string {
  return text.length > 2 * EDGE ? `${text.slice(0, EDGE)}\n${text.slice(-EDGE)}` : text;
}

function callFields(call: ToolCall): unknown[] {
  switch (call.kind) {
    case 'shell':
      return [call.command];
    case 'read':
      return call.paths;
    case 'search':
      return [call.pattern, call.glob, ...call.paths];
    case 'edit':
      return call.changes.map(({ path }) => path);
    case 'fetch':
      return [call.url];
    case 'spawn':
      return [call.prompt];
    case 'mcp':
    case 'other':
      return INPUT_FIELDS.map((field) => call.input[field]);
  }
}

/** `clean` sees the whole text, before any of it is cut away. */
export function callPassage(call: ToolCall, clean: (text: string) => string = String): Passage {
  const parts = callFields(call).filter((field) => typeof field === 'string');
  const text = clean(parts.join('\n'));
  const namesPaths = call.kind === 'read' || call.kind === 'edit';
  return {
    // A keyword such as `db/migrations` must fire on Windows too.
    text: edges(namesPaths ? text.replaceAll('\\', '/') : text),
    tools: [call.tool.toLowerCase(), call.kind, ...(TOOL_ALIASES[call.kind] ?? [])],
  };
}

/** A file that merely mentions an error has not met it, so these calls' output counts only when they fail. */
const SHOWS_FILES: readonly ToolCall['kind'][] = ['read', 'search', 'edit'];

/** What a call printed, which is where errors appear. */
export function outputPassage(
  call: ToolCall | undefined,
  result: ToolResult | undefined,
  clean: (text: string) => string = String,
): Passage | undefined {
  if (!result?.output || (call && SHOWS_FILES.includes(call.kind) && !result.failed)) return undefined;
  return { text: edges(clean(result.output)) };
}

export function promptPassage(prompt: string): Passage {
  return { text: edges(typedByPerson(prompt)) };
}
