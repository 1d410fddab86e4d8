import type { AgentId } from './agents.ts';

export type Shell = 'bash' | 'powershell' | 'cmd';

export interface FileChange {
  /** As the agent gave it: absolute, or relative to the event's `cwd`. */
  path: string;
  /** `write` replaces or creates the whole file; `edit` changes part of it. */
  action: 'write' | 'edit' | 'delete';
  added?: string;
  removed?: string;
}

/** A tool call in any agent's dialect, reduced to what it does. `tool` is the agent's own name for it. */
export type ToolCall = { tool: string } & (
  | { kind: 'shell'; shell: Shell; command: string; background?: boolean }
  | { kind: 'read'; paths: string[] }
  | { kind: 'search'; paths: string[]; pattern?: string; glob?: string; showsContent: boolean }
  | { kind: 'edit'; changes: FileChange[] }
  | { kind: 'fetch'; url: string }
  | { kind: 'mcp'; server: string; name: string; input: Record<string, unknown> }
  | { kind: 'spawn'; subagent?: string; prompt?: string }
  | { kind: 'other'; input: Record<string, unknown> }
);

export interface ToolResult {
  /** Absent where the agent does not report it. */
  exitCode?: number;
  failed?: boolean;
  output: string;
}

export const HOOK_EVENTS = [
  'session-start',
  'prompt',
  'pre-tool',
  'post-tool',
  'subagent-start',
  'subagent-stop',
  'stop',
] as const;
export type HookEventName = (typeof HOOK_EVENTS)[number];

export interface HookEvent {
  name: HookEventName;
  /** The true caller, told from the payload: agents run each other's hooks. */
  agent: AgentId;
  sessionId: string;
  cwd: string;
  transcriptPath?: string;
  /** Set for events inside, or about, a subagent. */
  subagent?: { id?: string; type?: string; transcriptPath?: string };
  call?: ToolCall;
  callId?: string;
  result?: ToolResult;
  prompt?: string;
  /** The agent's or subagent's last message, where a stop event carries it. */
  reply?: string;
  /** At a stop: work that the agent started, such as a subagent, is still running. */
  backgroundWork?: boolean;
  /** Whether an "ask" for this event would really put a question to a person. */
  canAsk: boolean;
}

/** What one handler wants said. The empty answer is "no objection". */
export interface HookAnswer {
  /** Before a tool call. */
  decision?: { action: 'ask' | 'deny'; guard: string; reason: string };
  /** Text for the model. */
  context?: string;
  /** Text shown straight to the person, where the agent can. */
  notice?: string;
  /** At a stop: why the agent or subagent must go on. */
  sendBack?: string;
}

/** Starts every text that Valox injects, so that transcript readers can tell it from the user's. */
export const INJECTED_PREFIX = 'Valox:';
