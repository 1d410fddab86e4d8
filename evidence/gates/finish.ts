// The gates at Stop.
import { journalCalls, runOutcome, type GateId, type JournalEntry } from '../journal/entries.ts';
import type { GateRules } from './rules.ts';
import { missingEvidence, testState } from './test-state.ts';

export interface UnmetGate {
  guard: GateId;
  reason: string;
  /** Its reminders are used up, so it is now a person's decision. */
  exhausted: boolean;
}

function hasPullRequest(entries: readonly JournalEntry[]): boolean {
  return journalCalls(entries).some((call) =>
    call.steps.some((step) => 'run' in step && step.kind === 'pull-request' && runOutcome(step, call) === 'passed'),
  );
}

const NO_PULL_REQUEST =
  'This project wants a pull request before you finish, and none is on record. If the branch has one, show it with `gh pr view`. ' +
  'Otherwise use the `pr` skill, which asks the user first.';

/** The gates that a stop now would leave unmet. A gate that has given up stays quiet until code is edited again. */
export function unmetAtStop(entries: readonly JournalEntry[], rules: GateRules): UnmetGate[] {
  const tests = testState(entries, rules);
  const changedAt = tests.lastEdit?.at ?? entries.findLast((entry) => entry.kind === 'commit' && entry.holdsCode)?.at;
  if (changedAt === undefined) return [];
  const reasons: [GateId, string][] = [];
  if (rules.beforeStop && tests.lastEdit && tests.state !== 'passed')
    reasons.push(['test-gate', missingEvidence(tests, rules)]);
  if (rules.pullRequest && !hasPullRequest(entries)) reasons.push(['pr-gate', NO_PULL_REQUEST]);

  const thisTurn = entries.slice(entries.findLastIndex(({ kind }) => kind === 'stop') + 1);
  return reasons
    .filter(
      ([guard]) =>
        !entries.some((entry) => entry.kind === 'stop' && entry.at >= changedAt && entry.unmet.includes(guard)),
    )
    .map(([guard, reason]) => {
      const reminders = thisTurn.filter((entry) => entry.kind === 'reminder' && entry.gate === guard);
      return { guard, reason, exhausted: reminders.length >= rules.reminders };
    });
}
