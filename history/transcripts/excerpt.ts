import type { ToolCall } from '../../core/hooks/events.ts';
import { redactSecrets } from '../../core/secrets/redact.ts';

/** A copy of a piece of text. A plain slice would keep the whole of the original in memory. */
export function detached(text: string): string {
  return Buffer.from(text).toString();
}

/** The start of a text, safe to store. It is redacted before it is cut, since half a secret is no longer recognised. */
export function excerpt(text: string, length: number): string {
  const clean = redactSecrets(text.slice(0, length + 10_000));
  return detached(clean.length > length ? `${clean.slice(0, length)}…` : clean);
}

/** A call as a person would quote it. Not redacted. */
export function callText(call: ToolCall): string {
  switch (call.kind) {
    case 'shell':
      return call.command;
    case 'read':
      return `${call.tool} ${call.paths.join(' ')}`;
    case 'search':
      return [call.tool, call.pattern, call.glob, ...call.paths].filter(Boolean).join(' ');
    case 'edit':
      return `${call.tool} ${[...new Set(call.changes.map(({ path }) => path))].join(' ')}`;
    case 'fetch':
      return `${call.tool} ${call.url}`;
    case 'spawn':
      return `${call.tool} ${call.subagent ?? ''}: ${call.prompt ?? ''}`;
    case 'mcp':
    case 'other':
      return `${call.tool} ${JSON.stringify(call.input, shallow())}`;
  }
}

/** Stops after some values, so that input nested without end cannot overflow the stack. */
function shallow(): (key: string, value: unknown) => unknown {
  let values = 0;
  return (_, value) => (++values > 200 ? undefined : value);
}

export function singleLine(text: string, length: number): string {
  const line = text.replace(/\s+/g, ' ').trim();
  return line.length > length ? `${line.slice(0, length - 1)}…` : line;
}
