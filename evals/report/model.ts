import type { AgentId } from '../../core/agents.ts';

/** ERROR is a fault of the run itself, such as an agent that cannot start. It says nothing about a rule. */
export type Status = 'PASS' | 'FAIL' | 'ERROR' | 'NOT RUN' | 'N/A';

export interface Check {
  name: string;
  status: Status;
  detail: string;
}

export interface Attempt {
  status: Status;
  checks: Check[];
  /** From the report's folder. */
  transcript?: string;
}

/** One scenario, or one claim of the probe, in one agent. */
export interface Result extends Check {
  agent: AgentId;
  seconds?: number;
  /** The scenario's file, and the rules that it proves. */
  path?: string;
  rules?: string[];
  attempts?: Attempt[];
  /** The share of the attempts that passed, from 0 to 1. */
  passRate?: number;
}

export interface AgentInfo {
  id: AgentId;
  /** Absent for an agent that was not run. */
  path?: string;
  version?: string;
}

export interface Report {
  version: 1;
  command: 'eval' | 'probe';
  mode: 'scripted' | 'live';
  /** What was tested. */
  subject: string;
  startedAt: string;
  agents: AgentInfo[];
  results: Result[];
}

/** Texts to keep beside a report, by path from its folder. */
export type Attachments = Map<string, string>;

const WORST_FIRST: Status[] = ['ERROR', 'FAIL', 'NOT RUN', 'PASS'];

/** Nothing checked is never a pass. */
export function worstStatus(checks: readonly { status: Status }[]): Status {
  return WORST_FIRST.find((status) => checks.some((check) => check.status === status)) ?? 'NOT RUN';
}

export function tally(results: readonly Result[], ...statuses: Status[]): number {
  return results.filter(({ status }) => statuses.includes(status)).length;
}

/** Hears of each piece of work as it starts, and through the returned function as it ends. */
export interface Watcher {
  start(label: string): (result?: Result) => void;
}
