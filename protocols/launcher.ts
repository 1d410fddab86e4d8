// How to start an agent headless and read its answer. Each agent's folder has a launch.ts that fills this in.
import { type Fields, items, parseFields, text, valueAt } from '../core/formats/records.ts';

/** What the agent may do unasked: use no tools, read and run commands, also edit, or all that with no sandbox. */
export type Access = 'none' | 'read' | 'write' | 'unsandboxed';

export interface LaunchRequest {
  prompt: string;
  /** The root of the git repo that the session starts in; for a linked worktree, that of the main one. */
  repo: string;
  /** A private file that holds the prompt, for an agent that cannot take it on standard input. */
  promptFile: string;
  access: Access;
  /** The agent's own default where absent. */
  model?: string;
  maxTurns?: number;
  /** Trust the folder and its hooks for this one run. Only for a throwaway repo that Valox made. */
  trust?: boolean;
}

export interface LaunchPlan {
  args: string[];
  input?: string;
  env?: Record<string, string>;
}

export interface AgentAnswer {
  /** The last message. */
  reply: string;
  sessionId?: string;
  /** Why the agent says that it did not finish. */
  failure?: string;
}

export const TURN_CAP_REACHED = 'it reached the turn cap';

export interface Launcher {
  /** The npm package that provides it. */
  package: string;
  /**
   * Each variable that moves the agent's own folders, with that folder's path from a scratch home. HOME is not enough:
   * on Windows a program may ask the system for the account's folder.
   */
  homeVariables: Readonly<Record<string, string>>;
  /** The binary, without `.exe`, that the package's own launcher hands over to, and that the agent updates in place. */
  handsOverTo?(home: string, env: Readonly<Record<string, string | undefined>>): string;
  cheapModel?: string;
  /** With `read` access, its sandbox also stops the temporary files that tests write. */
  readAccessStopsTests?: true;
  plan(request: LaunchRequest): LaunchPlan;
  /** For an agent with no turn cap of its own: whether this record of its stream starts a turn. */
  startsTurn?(record: StreamRecord): boolean;
  answer(records: StreamRecord[]): AgentAnswer;
  /** For an agent with no transcript files: how it prints a session, and the further sessions that this names. */
  exporting?: { args(sessionId: string): string[]; subagentSessions(exported: string): string[] };
}

/** One line of an agent's JSON stream. */
export type StreamRecord = Fields;

export function streamRecords(output: string): StreamRecord[] {
  return items(output.split('\n').map(parseFields));
}

/** The text at a path of keys, if there is text there. */
export function textUnder(record: unknown, ...keys: (string | number)[]): string | undefined {
  return text(valueAt(record, keys));
}

export function option(flag: string, value: string | number | undefined): string[] {
  return value === undefined ? [] : [flag, String(value)];
}

/** Reads Claude Code's stream, which Grok also speaks. A background subagent adds a second result: the last counts. */
export function messageStreamAnswer(records: StreamRecord[]): AgentAnswer {
  const result = records.findLast(({ type }) => type === 'result');
  if (!result) return { reply: '', failure: 'it printed no result' };
  const reply = textUnder(result, 'result') ?? '';
  const sessionId = textUnder(result, 'session_id');
  if (result.subtype === 'error_max_turns') return { reply, sessionId, failure: TURN_CAP_REACHED };
  if (result.stop_reason === 'cancelled') return { reply, sessionId, failure: 'a tool call needed approval' };
  if (!result.is_error) return { reply, sessionId };
  return {
    reply: '',
    sessionId,
    failure: reply || (textUnder(result, 'errors', 0) ?? textUnder(result, 'subtype') ?? 'it failed'),
  };
}
