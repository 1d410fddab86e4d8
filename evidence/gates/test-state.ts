import { isCode } from './code-paths.ts';
import {
  beganAt,
  journalCalls,
  runOutcome,
  type JournalEntry,
  type RunOutcome,
  type TestEvidence,
} from '../journal/entries.ts';
import { runsTestProgram, type GateRules } from './rules.ts';

/** How the tests stand since the last code edit, or in the whole session if it has none. */
export interface TestState {
  lastEdit?: { path: string; at: number };
  state: RunOutcome | 'not-run';
  /** The run that `state` describes. */
  run?: TestEvidence;
}

export function testState(entries: readonly JournalEntry[], rules: GateRules): TestState {
  let current: TestState = { state: 'not-run' };
  const passed = new Set<readonly string[]>();
  for (const call of journalCalls(entries)) {
    for (const step of call.steps) {
      if ('edit' in step) {
        if (!isCode(step.edit, rules.ignore)) continue;
        current = { state: 'not-run', lastEdit: { path: step.edit, at: beganAt(call) } };
        passed.clear();
        continue;
      }
      const matched = rules.tests.flat().filter((wanted) => runsTestProgram(step, wanted));
      if (matched.length === 0) continue;
      const outcome = runOutcome(step, call);
      if (outcome === 'failed') passed.clear();
      if (outcome === 'passed') for (const wanted of matched) passed.add(wanted);
      const complete = rules.tests.some((programs) => programs.every((wanted) => passed.has(wanted)));
      // Neither half of a two-part command is a pass, and a run with no clear outcome does not undo one.
      if (complete !== (outcome === 'passed')) continue;
      current = { ...current, state: outcome, run: { command: call.command ?? step.run, at: call.at, id: call.id } };
    }
  }
  return current;
}

/** Why the state is not evidence, and what would be. */
export function missingEvidence({ lastEdit, state, run }: TestState, { suggestion }: GateRules): string {
  const since = lastEdit ? `since the last code edit (${lastEdit.path})` : 'in this session';
  const ran = `\`${run?.command.slice(0, 200)}\``;
  const lead = `No passing test run is on record ${since}`;
  if (state === 'not-run') return `${lead}. Run \`${suggestion}\`.`;
  if (state === 'hidden')
    return `${lead}: ${ran} hides the tests' exit status. Run \`${suggestion}\` in the foreground, with no pipe, \`;\`, \`||\` or \`&\` after it.`;
  if (state === 'unreported')
    return `${lead}: the outcome of ${ran} was not reported. Wait for it and read its result, or run \`${suggestion}\` in the foreground.`;
  return `${lead}: ${ran} failed. Fix the cause, then run \`${suggestion}\` again.`;
}
