import type { FileChange, Shell, ToolCall } from '../../core/hooks/events.ts';
import { redactSecrets } from '../../core/secrets/redact.ts';

const TEXT_LIMIT = 4000;

/** A tool call as it is stored: secrets masked, and long text cut short. */
export interface LoggedCall {
  /** The agent's own name for the tool. */
  tool: string;
  kind: ToolCall['kind'];
  /** The command, the paths (one a line), the address, or an MCP tool's input as JSON. */
  text: string;
  shell?: Shell;
  /** An MCP tool, as `server/name`. */
  mcp?: string;
  /** Of the first file that an edit changes. */
  change?: Omit<FileChange, 'path'>;
  /** Some text was too long to keep whole. */
  cut?: true;
}

/** Text fit to store. A secret that straddles the limit is masked before the cut. */
export function storableText(text: string, limit: number = TEXT_LIMIT): string {
  const masked = redactSecrets(text.slice(0, limit + TEXT_LIMIT));
  return text.length > limit ? `${masked.slice(0, limit)}…` : masked;
}

function callText(call: ToolCall): string {
  switch (call.kind) {
    case 'shell':
      return call.command;
    case 'read':
    case 'search':
      return call.paths.join('\n');
    case 'edit':
      return [...new Set(call.changes.map(({ path }) => path))].join('\n');
    case 'fetch':
      return call.url;
    case 'mcp':
      return JSON.stringify(call.input);
    case 'spawn':
      return call.subagent ?? '';
    case 'other':
      return '';
  }
}

/** What an edit writes is kept only `withContent`: the log is no place for the project's files. */
export function loggedCall(call: ToolCall, withContent: boolean): LoggedCall {
  const text = callText(call);
  const change = call.kind === 'edit' ? call.changes[0] : undefined;
  const [added, removed] = withContent ? [change?.added, change?.removed] : [];
  return {
    tool: storableText(call.tool, 200),
    kind: call.kind,
    text: storableText(text),
    shell: call.kind === 'shell' ? call.shell : undefined,
    mcp: call.kind === 'mcp' ? storableText(`${call.server}/${call.name}`, 200) : undefined,
    change: change && {
      action: change.action,
      added: added && storableText(added),
      removed: removed && storableText(removed),
    },
    cut: [text, added, removed].some((part = '') => part.length > TEXT_LIMIT) || undefined,
  };
}

export function describeCall({ tool, kind, text, mcp }: LoggedCall): string {
  return kind === 'shell' ? text : `${mcp ?? tool} ${text}`.trimEnd();
}
