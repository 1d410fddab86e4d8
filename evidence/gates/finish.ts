// What a stop owes, from the journal alone.
import { runSteps, type CallEntry, type GateId, type JournalEntry } from '../journal/entries.ts';
import { runOutcome } from '../tests/outcome/outcome.ts';
import type { GateRules } from './rules.ts';

export interface UnmetGate {
  guard: GateId;
  reason: string;
  /** Its reminders are used up, so it is now a person's decision. */
  exhausted: boolean;
}

export const NO_PULL_REQUEST =
  'This project wants a pull request before you finish, and none is on record. If the branch has one, show it with `gh pr view`. ' +
  'Otherwise use the `pr` skill, which asks the user first.';

export function isAboutPullRequest(call: CallEntry): boolean {
  return call.steps.some((step) => 'run' in step && step.kind === 'pull-request');
}

export function showsPullRequest(call: CallEntry): boolean {
  return runSteps(call).some((step) => step.kind === 'pull-request' && runOutcome(step, call) === 'passed');
}

/** A gate's reminders are counted from the last entry of the kind `since`. */
export function unmetGate(
  guard: GateId,
  reason: string,
  entries: readonly JournalEntry[],
  since: 'stop' | 'commit',
  rules: GateRules,
): UnmetGate {
  const recent = entries.slice(entries.findLastIndex(({ kind }) => kind === since) + 1);
  const reminders = recent.filter((entry) => entry.kind === 'reminder' && entry.gate === guard);
  return { guard, reason, exhausted: reminders.length >= rules.reminders };
}
