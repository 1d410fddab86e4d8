// A session's record of what the agent changed and ran.
import { redactSecrets } from '../../core/secrets/redact.ts';
import { relativeTo } from '../../guards/builtin/support/places.ts';
import type { ProgramKind } from '../../guards/programs/kinds.ts';
import type { TestRun } from '../tests/model.ts';

const LONGEST_COMMAND = 1000;

/** `unknown` is a call that went on in the background, or one whose agent did not report the outcome. */
export type CallStatus = 'ok' | 'failed' | 'unknown';

export type GateId = 'test-gate' | 'commit-gate' | 'pr-gate';

export interface EditStep {
  /** From the project's root. */
  edit: string;
}

export interface RunStep {
  /** The program and its arguments, in their normal spelling. */
  run: string;
  kind: ProgramKind | 'commit' | 'pull-request';
  /** If the call succeeded, so did this. */
  decides: boolean;
  /** Where it ran, if below the project's root. */
  folder?: string;
  /** It ran outside the project. */
  elsewhere?: true;
  test?: TestRun;
}

export type JournalStep = EditStep | RunStep;

export interface CallEntry {
  kind: 'call';
  /** When it ended, and when it began where that is known, in milliseconds since 1970. */
  at: number;
  startedAt?: number;
  id?: string;
  /** The subagent that made it. */
  by?: string;
  command?: string;
  status: CallStatus;
  exitCode?: number;
  /** It failed for want of a program or a task, so it says nothing about the code. */
  notStarted?: true;
  steps: JournalStep[];
  /** The work tree that it ran in, if that is another checkout of the project. */
  checkout?: string;
  /** The states at its start and its end. A call that only reads has neither. */
  before?: string;
  after?: string;
  /** New files that its checks left behind. They are not code. */
  outputs?: string[];
  /** It may have gone on changing files after `at`. */
  open?: true;
  /** An outcome that was not reported with the call may turn up in the agent's transcript, or at the end of its job. */
  transcript?: { path: string; from: number };
  job?: string;
}

export interface TestEvidence {
  command: string;
  at: number;
  id?: string;
}

/** Changes in one checkout, and the state that they were judged in. */
export interface Work {
  checkout?: string;
  state: string;
  paths: string[];
}

export type JournalEntry =
  | CallEntry
  | { kind: 'commit'; at: number; commit: string; holdsCode: boolean; test?: TestEvidence }
  /** A gate stopped the agent. */
  | { kind: 'reminder'; at: number; gate: GateId }
  /** The agent was let stop, although the gates in `unmet` had run out of reminders. */
  | { kind: 'stop'; at: number; unmet: GateId[]; passed?: Work[] }
  | { kind: 'prompt'; at: number }
  | { kind: 'subagent'; at: number; by: string; running: boolean };

/** Text as the journal keeps it: on one line, bounded, and without secrets. */
export function recorded(text: string): string {
  return redactSecrets(text.slice(0, 2 * LONGEST_COMMAND))
    .replace(/\s+/g, ' ')
    .trim()
    .slice(0, LONGEST_COMMAND);
}

/** A path in the form that effects use, from `root`; undefined when it lies outside. */
export function pathWithin(root: string, path: string): string | undefined {
  return relativeTo(root, path, { os: /^[a-z]:/i.test(root) ? 'windows' : 'posix' });
}

export function statusOfExit(exitCode: number): CallStatus {
  return exitCode === 0 ? 'ok' : 'failed';
}

export function editedPaths(call: CallEntry): string[] {
  return call.steps.flatMap((step) => ('edit' in step ? [step.edit] : []));
}

export function runSteps(call: CallEntry): RunStep[] {
  return call.steps.filter((step) => 'run' in step);
}

export function journalCalls(entries: readonly JournalEntry[]): CallEntry[] {
  return entries.filter((entry) => entry.kind === 'call');
}
