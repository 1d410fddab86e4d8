// A script says what a model does, in words that fit every agent. Each agent's folder has a script.ts that
// points the agent at a scripted model and turns those words into its own tools.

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
export type Step = ScriptedCall | ((previousResult: string) => ScriptedCall);

export interface ScriptedFile {
  /** Absolute. */
  path: string;
  /** As it is when the turn is played; undefined when there is no such file. */
  text: string | undefined;
}

export interface ScriptedSetup {
  env: Record<string, string>;
  /** By path from the home folder. */
  files?: Record<string, string>;
}

export interface ScriptDialect {
  /** Points the agent at the model's `url`, with no login, telemetry or updates. `cache` outlives the run. */
  setup(url: string, cache: string): ScriptedSetup;
  /** `offered` names the tools in the request being answered. */
  shell(command: string, offered: readonly string[]): Step[];
  read(file: ScriptedFile): Step[];
  write(file: ScriptedFile, content: string): Step[];
  edit(file: ScriptedFile, old: string, replacement: string): Step[];
  /** `subagent` is undefined for the built-in one. */
  spawn(subagent: string | undefined, prompt: string): Step[];
  /** Tools that mark a request as housekeeping, such as asking for a title. */
  asideTools?: readonly string[];
}

export const DUMMY_KEY = 'scripted';
export const STEP_DESCRIPTION = 'Scripted step';
