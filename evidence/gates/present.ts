// Which of a session's calls met the same code as a given state.
import type { AgentId } from '../../core/agents.ts';
import { editedPaths, journalCalls, type CallEntry, type JournalEntry } from '../journal/entries.ts';
import { withLateEnds } from '../journal/late-ends.ts';
import { unfinishedCalls } from '../journal/notes.ts';
import { readJournal } from '../journal/store.ts';
import { changesTo, type Checkout } from '../state/checkout.ts';
import { isCode } from './code-paths.ts';
import type { GateRules } from './rules.ts';
import { runRecords, type RunRecord } from './standing.ts';

/** Older states are matched only where they are identical, documents included. This keeps a long session's stop quick. */
const MOST_COMPARED = 12;

export interface Session {
  folder: string;
  agent: AgentId;
  entries: JournalEntry[];
  /** Those in the journal, and those that have not ended, by the time of their last event. */
  calls: CallEntry[];
}

export function readSession(folder: string, agent: AgentId): Session {
  const entries = readJournal(folder);
  const calls = [...journalCalls(entries), ...unfinishedCalls(folder)].sort((a, b) => a.at - b.at);
  return { folder, agent, entries, calls };
}

export interface Comparison {
  /** The code in which a state differs from the present one. Undefined where that is not known. */
  codeChanged: (state: string | undefined) => string[] | undefined;
  isSame: (state: string | undefined) => boolean;
}

/** `states` come oldest first; those in `always` are compared however old they are. */
export function compareWith(
  present: string,
  { folder, calls }: Session,
  { checkout, rules }: { checkout: Checkout; rules: GateRules },
  states: readonly (string | undefined)[],
  always: readonly (string | undefined)[] = [],
): Comparison {
  const latest = [...new Set(states.toReversed())].slice(0, MOST_COMPARED);
  const changes = changesTo(
    checkout,
    [folder],
    [...latest, ...always].filter((state): state is string => Boolean(state)),
    present,
  );
  const outputs = new Set(calls.flatMap((call) => call.outputs ?? []));
  if (outputs.size > 0) for (const path of calls.flatMap(editedPaths)) outputs.delete(path);
  const code = new Map(
    [...changes].map(([state, paths]) => [
      state,
      paths.filter((path) => isCode(path, rules.ignore) && !outputs.has(path)),
    ]),
  );
  return { codeChanged: (state) => code.get(state ?? ''), isSame: (state) => code.get(state ?? '')?.length === 0 };
}

export function testedStates({ calls }: Session): string[] {
  const states: string[] = [];
  for (const { steps } of calls)
    for (const step of steps) if ('run' in step && step.test?.state) states.push(step.test.state);
  return states;
}

/** A call that edits and then tests cannot tell its own edits from those of a call that ran beside it. */
function wasDisturbed(call: CallEntry, calls: readonly CallEntry[]): boolean {
  const { startedAt = call.at, at, checkout } = call;
  if (call.before === call.after || editedPaths(call).length === 0) return false;
  return calls.some(
    (other) =>
      other !== call &&
      other.checkout === checkout &&
      other.at > startedAt &&
      other.at <= at &&
      editedPaths(other).length > 0,
  );
}

export function presentRuns(session: Session, { isSame }: Comparison): RunRecord[] {
  const met = session.calls.filter(
    (call) =>
      call.steps.some((step) => 'run' in step && isSame(step.test?.state)) && !wasDisturbed(call, session.calls),
  );
  return withLateEnds(met, session.agent)
    .flatMap(runRecords)
    .filter(({ test }) => isSame(test.state));
}

/** The session's latest runs, of any state. They show which folders have tests. */
export function recentRuns({ calls }: Session): RunRecord[] {
  return calls.slice(-200).flatMap(runRecords);
}
