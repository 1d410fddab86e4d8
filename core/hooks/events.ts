import type { AgentId } from '../agents.ts';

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
export type ToolCall = { tool: string } &
  // `shellGuessed`: on Windows most agents do not say which shell runs the command.
  (
    | { kind: 'shell'; shell: Shell; command: string; background?: boolean; shellGuessed?: boolean }
    | { kind: 'read'; paths: string[] }
    | { kind: 'search'; paths: string[]; pattern?: string; glob?: string; showsContent: boolean }
    | { kind: 'edit'; changes: FileChange[] }
    | { kind: 'fetch'; url: string; moreUrls?: string[] }
    | { kind: 'mcp'; server: string; name: string; input: Record<string, unknown> }
    | { kind: 'spawn'; subagent?: string; prompt?: string }
    | { kind: 'other'; input: Record<string, unknown> }
  );

export interface ToolResult {
  /** Absent where the agent does not report it. */
  exitCode?: number;
  failed?: boolean;
  output: string;
  /** The agent's name for a command that can outlast its call. A later call's result, with this name, tells how it ended. */
  job?: string;
  /** The agent stopped waiting, and the command goes on in the background. */
  running?: true;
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

export function isHookEventName(name: string | undefined): name is HookEventName {
  return (HOOK_EVENTS as readonly (string | undefined)[]).includes(name);
}

/** What each agent's wiring allows. The user's own hooks run inside it; Valox's own work has a far shorter deadline. */
export const HOOK_TIMEOUT_SECONDS: Record<HookEventName, number> = {
  'session-start': 30,
  prompt: 30,
  'pre-tool': 30,
  'post-tool': 120,
  'subagent-start': 30,
  'subagent-stop': 120,
  stop: 120,
};

export interface HookEvent {
  name: HookEventName;
  /** The true caller, told from the payload: agents run each other's hooks. */
  agent: AgentId;
  /** The main session's, inside a subagent too. */
  sessionId: string;
  cwd: string;
  /** `cwd` is only the workspace: the command runs wherever the agent's last one left its shell. */
  inKeptFolder?: boolean;
  transcriptPath?: string;
  /** Set for events inside, or about, a subagent. */
  subagent?: {
    id?: string;
    type?: string;
    transcriptPath?: string;
    /** At its stop: the session that its own calls were reported under, and the files that the agent says it changed. */
    sessionId?: string;
    changedFiles?: string[];
  };
  call?: ToolCall;
  callId?: string;
  /** The entry that started this hook belongs to a set whose post-tool entry asks the agent not to wait. */
  asyncEntries?: boolean;
  /** It is that set's second post-tool entry, for the few tools that the agent does wait on. */
  awaitedEntry?: boolean;
  result?: ToolResult;
  prompt?: string;
  /** Why a session starts, in Claude Code's words: `startup`, `resume`, `clear` or `compact`. */
  source?: string;
  /** The agent's or subagent's last message, where a stop event carries it. */
  reply?: string;
  /** At a stop: work that the agent started, such as a subagent, is still running. */
  backgroundWork?: boolean;
  /** The agent says that all of that work is shell commands. */
  onlyCommandsRunning?: boolean;
  /** At a stop: a hook has already sent the agent back in this turn. */
  sentBack?: boolean;
  /** Whether the agent holds the call on an "ask". Where it would run it anyway, an ask becomes a denial with a code. */
  canAsk: boolean;
  /** The run may be headless, where an ask is refused with no one to answer it. */
  maybeUnattended?: boolean;
}

/** The words in a hook's command line that set `asyncEntries` and `awaitedEntry`. */
export const ASYNC_ENTRIES = 'async';
export const AWAITED_ENTRY = 'awaited';

export type Outcome = 'allow' | 'ask' | 'deny';

/** What one handler wants said. The empty answer is "no objection". */
export interface HookAnswer {
  /** Before a tool call. A denial also refuses a prompt, where the agent can. */
  decision?: { action: 'ask' | 'deny'; guard: string; reason: string };
  /** For the log: guards that fired without stopping the call. */
  noted?: { action: 'warn' | 'observe'; guard: string }[];
  /** Added to the question, if another handler asks one. */
  remark?: string;
  /** Text for the model. */
  context?: string;
  /** Text shown straight to the person, where the agent can. */
  notice?: string;
  /** At a stop: why the agent or subagent must go on. */
  sendBack?: string;
  /** The user has hooks around tool calls, so wiring that skips the calls of no use to Valox must not. */
  everyCall?: true;
}

/** Starts every text that Valox injects, so that transcript readers can tell it from the user's. */
export const INJECTED_PREFIX = 'Valox:';
