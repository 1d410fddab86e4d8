// A script says what a model does, in words that fit every agent. Each agent's folder has a script.ts that
// points the agent at a scripted model and turns those words into its own tools.
import { HOOK_EVENTS, type HookEventName } from '../core/hooks/events.ts';
import type { RepoView } from '../core/repo/outputs.ts';

export type Turn =
  /** Answers and stops. A later turn is played only if a hook sends the agent back. */
  | { say: string }
  | { shell: string }
  | { read: string }
  | { write: string; content: string }
  | { edit: string; old: string; new: string }
  /** Starts this subagent (`general` is the agent's built-in one) and waits for it. It plays `turns`. */
  | { spawn: string; prompt: string; turns: Turn[] }
  /** Any tool, by the agent's own name for it. */
  | { tool: string; input?: Record<string, unknown> | string };

export interface ScriptedCall {
  name: string;
  /** Text for a free-form tool. */
  input: Record<string, unknown> | string;
  namespace?: string;
}

/** A call, or a way to make one from the result of the call before it. */
export type ScriptedStep = ScriptedCall | ((previousResult: string) => ScriptedCall);

export interface ScriptedFile {
  /** Absolute. */
  path: string;
  /** As it is when the turn is played; undefined when there is no such file. */
  text: string | undefined;
}

export interface ScriptedSetup {
  env: Record<string, string>;
  /** A repo's own settings may name a real model, and only the command line outranks them. */
  args?: string[];
  /** By path from the home folder. */
  files?: Record<string, string>;
}

/** What Valox relies on in the agent's hook payloads. A dot in a key is nesting. */
export interface PayloadContract {
  keys: Record<HookEventName, readonly string[]>;
  /** Whether the payload after a shell command says that it failed. */
  reportsFailure: boolean;
}

/** The keys that the four agents share, with each agent's own added. The tool events are those of a shell command. */
export function payloadKeys(own: Partial<PayloadContract['keys']>): PayloadContract['keys'] {
  const session = ['session_id', 'cwd'];
  const tool = [...session, 'tool_name', 'tool_input.command'];
  const shared: PayloadContract['keys'] = {
    'session-start': [...session, 'source'],
    prompt: [...session, 'prompt'],
    'pre-tool': tool,
    'post-tool': tool,
    'subagent-start': ['cwd'],
    'subagent-stop': session,
    stop: session,
  };
  const all = HOOK_EVENTS.map((event) => [event, [...shared[event], ...(own[event] ?? [])]]);
  return Object.fromEntries(all) as PayloadContract['keys'];
}

export interface ScriptDialect {
  /** Points the agent at the model's `url`, with no login, telemetry or updates. `cache` outlives the run. */
  setup(url: string, cache: string): ScriptedSetup;
  shell(command: string): ScriptedStep[];
  read(file: ScriptedFile): ScriptedStep[];
  write(file: ScriptedFile, content: string): ScriptedStep[];
  edit(file: ScriptedFile, old: string, replacement: string): ScriptedStep[];
  /** `subagent` is undefined for the built-in one. */
  spawn(subagent: string | undefined, prompt: string): ScriptedStep[];
  /** For an agent whose subagents answer with a tool call. */
  subagentAnswer?(subagent: string | undefined, text: string): ScriptedCall;
  /** The files, by path from the home folder, in which a person would have consented to this repo's set-up. */
  consents?(root: string, repo: RepoView): Record<string, string>;
  /** Tools that mark a request as housekeeping, such as asking for a title. */
  asideTools?: readonly string[];
  /** Respells a call for the tools that a request offers, which depend on the system and the model. */
  adapt?(call: ScriptedCall, offered: readonly string[]): ScriptedCall;
  /** A turn without which the model is not told of custom subagents. */
  revealSubagents?: Turn;
  /** Why the model is never told of custom subagents. */
  hidesSubagents?: string;
  payloads: PayloadContract;
}

export const DUMMY_KEY = 'scripted';
export const STEP_DESCRIPTION = 'Scripted step';
