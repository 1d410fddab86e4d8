import type { ToolCall } from '../../../core/hooks/events.ts';

export function callPaths(call: ToolCall): string[] {
  if (call.kind === 'edit') return call.changes.map(({ path }) => path);
  return call.kind === 'read' || call.kind === 'search' ? call.paths : [];
}

/** What a call is about, on one line or a few. */
export function callSubject(call: ToolCall): string {
  if (call.kind === 'shell') return call.command;
  if (call.kind === 'fetch') return call.url;
  if (call.kind === 'spawn') return call.subagent ?? '';
  if (call.kind === 'mcp') return `${call.server}/${call.name}`;
  return call.kind === 'other' ? call.tool : callPaths(call).join(' ');
}
