// The gate before a commit.
import { isCode } from './code-paths.ts';
import type { UnmetGate } from './finish.ts';
import type { CallEntry, JournalEntry, RunStep } from '../journal/entries.ts';
import { isTestRun, type GateRules } from './rules.ts';
import { missingEvidence, testState, type TestState } from './test-state.ts';

function commitIndex({ steps }: CallEntry): number {
  return steps.findLastIndex((step) => 'run' in step && step.kind === 'commit' && !step.elsewhere);
}

export function commits(call: CallEntry): boolean {
  return commitIndex(call) >= 0;
}

/** How the tests stand when `call` reaches its commit. In `npm test && git commit`, it does so only if they pass. */
export function testStateAtCommit(entries: readonly JournalEntry[], call: CallEntry, rules: GateRules): TestState {
  // Which files a formatter or a patch will change is not known yet, so it stands as an edit itself.
  const rewrites = (step: RunStep): boolean =>
    step.kind === 'change' && !isTestRun(step, rules) && /^(?!git )|^git apply/.test(step.run);
  const steps = call.steps
    .slice(0, commitIndex(call))
    .map((step) => ('run' in step && rewrites(step) ? { edit: step.run } : step));
  return testState([...entries, { ...call, status: 'ok', steps }], rules);
}

/**
 * Judges a call that is about to run. `files` is what it would commit, where git can tell;
 * without that, the session's own edits stand in.
 */
export function commitGate(
  entries: readonly JournalEntry[],
  call: CallEntry,
  rules: GateRules,
  files: readonly string[] = [],
): UnmetGate | undefined {
  if (!rules.beforeCommit || !commits(call)) return undefined;
  const tests = testStateAtCommit(entries, call, rules);
  const holdsCode = files.length > 0 ? files.some((path) => isCode(path, rules.ignore)) : tests.lastEdit !== undefined;
  if (!holdsCode || tests.state === 'passed') return undefined;
  const sinceLanded = entries.slice(entries.findLastIndex(({ kind }) => kind === 'commit') + 1);
  const refusals = sinceLanded.filter((entry) => entry.kind === 'reminder' && entry.gate === 'commit-gate');
  return { guard: 'commit-gate', reason: missingEvidence(tests, rules), exhausted: refusals.length >= rules.reminders };
}
