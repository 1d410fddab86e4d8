import type { AgentId } from '../../core/agents.ts';
import type { HookAnswer, HookEvent, Outcome } from '../../core/hooks/events.ts';
import type { Computer } from '../../core/computer.ts';
import type { Effect, Place } from '../../guards/effects/model.ts';
import type { Policy } from '../../guards/policy/model.ts';
import type { Diagnose } from '../state/diagnosis.ts';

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
  /** The doctor, which the entry point hands in. It is slow, so never on an everyday call. */
  diagnose: Diagnose;
  /** Before a tool call: `listener` learns what the agent was finally told, once every handler has answered. */
  onOutcome(listener: (outcome: Outcome) => void): void;
}

export type HookHandler = (event: HookEvent, context: HookContext) => HookAnswer | Promise<HookAnswer>;
