import type { AgentId } from '../../core/agents.ts';
import type { HookAnswer, HookEvent, Outcome } from '../../core/hooks/events.ts';
import type { compileLessons } from '../../core/lessons/compile.ts';
import type { Computer } from '../../core/computer.ts';
import type { Effect, Place } from '../../guards/effects/model.ts';
import type { compilePolicy } from '../../guards/policy/compile.ts';
import type { Policy } from '../../guards/policy/model.ts';
import type { parseVerdict } from '../../evidence/verdict/parse.ts';
import type { parseUserHooks } from '../../protocols/user-hooks.ts';
import type { readMachineLayer } from '../../wiring/clone/machine-layer.ts';
import type { Diagnosis, DiagnosisRequest } from '../state/diagnosis.ts';

type Deferred<Fn extends (...args: never[]) => unknown> = (...args: Parameters<Fn>) => Promise<Awaited<ReturnType<Fn>>>;

/** What hook.cjs borrows from the valox.cjs beside it. Loading that file is slow, so never on an everyday call. */
export interface Companion {
  diagnose(request: DiagnosisRequest): Promise<Diagnosis>;
  parseVerdict: Deferred<typeof parseVerdict>;
  compilePolicy: Deferred<typeof compilePolicy>;
  compileLessons: Deferred<typeof compileLessons>;
  readMachineLayer: Deferred<typeof readMachineLayer>;
  parseUserHooks: Deferred<typeof parseUserHooks>;
  /** Prints what the hook finds, and gives the exit status for git. */
  runGitHook(name: string, args: readonly string[], root: string, computer: Computer): Promise<number>;
}

export interface HookContext {
  computer: Computer;
  /** Whether the repo's own hook.cjs is running, or the Claude Code plugin's, which never executes a repo's code. */
  via: 'repo' | 'plugin';
  /** The wired repo's root; in an unwired folder, its git root or else the folder itself. */
  root: string;
  /** From `.valox.json`; absent in an unwired folder. */
  wired?: { project: string; commit: string; agents: AgentId[] };
  /** The folder that holds the compiled policy.json and lessons.json in force: the repo's `.valox`, or the plugin's. */
  dataFolder: string;
  /** The repo's policy with the machine layer's on top. */
  policy: Policy;
  /** This session's private folder under VALOX_HOME. It may not exist yet. */
  stateFolder: string;
  /** A command that starts valox.cjs from the event's `cwd`, for messages. */
  valox: string;
  /** Where the call runs, as the agent sees it. Paths in `effects()` are spelled as here. */
  place: Place & { project: string };
  /** The payload as it arrived, in the caller's dialect. */
  payload: Record<string, unknown>;
  /** What the event's tool call does, worked out once for all handlers. */
  effects(): Effect[];
  companion(): Companion;
  /** Before a tool call: `listener` learns what the agent was finally told, once every handler has answered. */
  onOutcome(listener: (outcome: Outcome) => void): void;
}

export type HookHandler = (event: HookEvent, context: HookContext) => HookAnswer | Promise<HookAnswer>;
