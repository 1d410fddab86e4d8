// The one event model that every agent's transcript is read into.
import type { AgentId } from '../agents.ts';
import type { ToolCall, ToolResult } from '../hooks/events.ts';

/** `blocked` never ran: a hook, a permission rule or the person refused it. `unknown` has no recorded result. */
export type CallOutcome = 'ok' | 'failed' | 'blocked' | 'unknown';

export interface EventPlace {
  /** The same in every copy of the record: resuming or forking a session copies its history into another file. */
  key: string;
  /** The transcript and the line of it, counted from 1. */
  file: string;
  line: number;
  /** Milliseconds since 1970. Where the agent records no times, when the file last changed. */
  time: number;
  cwd?: string;
  branch?: string;
  /** Set for what happened inside a subagent. */
  subagent?: SubagentIdentity;
  /** Just before this, the agent tried to finish and this gate of Valox's sent it back. */
  sentBackBy?: string;
}

export interface SubagentIdentity {
  id: string;
  type?: string;
}

export interface MessageEvent extends EventPlace {
  /** A prompt is what a person typed or, in a subagent, what its parent asked; a reply is the agent's own text. */
  kind: 'prompt' | 'reply';
  text: string;
}

/** A tool call together with its result, placed where the call was made. */
export interface CallEvent extends EventPlace {
  kind: 'call';
  call: ToolCall;
  outcome: CallOutcome;
  /** For a blocked call, `output` holds the reason that the agent was given. */
  result?: ToolResult;
  /** A script made the call, and the transcript does not show what it was. */
  isUnread?: boolean;
}

export type TranscriptEvent = MessageEvent | CallEvent;

/** A session with its subagents, which may lie in several files. */
export interface SessionInfo {
  agent: AgentId;
  id: string;
  /** The main transcript. */
  file: string;
  /** Where the session started. */
  cwd?: string;
}

/** What is known of a transcript before it is read through. */
export interface Heading {
  /** For a subagent's file, its parent's session. */
  sessionId?: string;
  cwd?: string;
  branch?: string;
  /** Set when the whole file is a subagent's. */
  subagent?: SubagentIdentity;
  /** The working folder with its punctuation lost, where the agent keeps nothing better. */
  cwdSlug?: string;
}
