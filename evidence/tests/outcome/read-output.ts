// What a call's output says of the test runs in it.
import { stripVTControlCharacters } from 'node:util';
import { UNKNOWN } from '../../../guards/effects/model.ts';
import type { Summary, TestRun } from '../model.ts';
import { isFilter, wouldShowFailure } from './pipe.ts';
import { SUMMARIES, TASK_FAILED, type RunnerSummary } from './summaries.ts';

const LONGEST_READ = 256 * 1024;
const LONGEST_LINE = 400;
/** The agent kept only the start of it. */
const CUT_SHORT = /<persisted-output>|^Output too large|truncated\]?[ .]*$(?![^])/m;
/** What workspace tools put before each line: `[test] `, `web:test: `, `packages/web test: `. */
const TASK_PREFIX = /^(?:\[[a-z][\w:./-]*\] |[\w@./-]+[: ]test[\w:-]*: )/;

function plainLines(output: string): string[] {
  return stripVTControlCharacters(output.slice(-LONGEST_READ))
    .trim()
    .split(/\r\n?|\n/)
    .map((line) => line.slice(0, LONGEST_LINE).replace(TASK_PREFIX, '').trimEnd());
}

/** For each of the runner's summaries without a failure, whether it counted any test. */
function passes(text: string, { passed }: RunnerSummary): boolean[] {
  return [...text.matchAll(passed)].map(([, ...counts]) => Number(counts.find(Boolean) ?? 1) > 0);
}

function summarise(test: TestRun, lines: readonly string[], runsInCall: number, isWhole: boolean): Summary | undefined {
  const text = lines.join('\n');
  if (SUMMARIES.some(({ failed }) => failed.test(text))) return 'failed';
  const seen = SUMMARIES.filter((runner) => passes(text, runner).includes(true));
  const { closer, view } = test;
  if (seen.length === 0) {
    const idle = SUMMARIES.find((runner) => runner.empty?.test(text) || passes(text, runner).length > 0);
    // A grep may have dropped the parts that did run tests.
    return idle && !(idle.openEnded && view?.pipe?.some(([program]) => isFilter(program))) ? 'empty' : undefined;
  }
  const runner = seen.find(({ runners }) => closer === '*' || runners.split(' ').includes(closer ?? ''));
  if (!runner || !view?.pipe || !isWhole) return undefined;
  // Each run in the call must have left a summary of its own.
  if (seen.flatMap((each) => passes(text, each)).length < runsInCall) return undefined;
  const needsAll = Boolean(test.keepsGoing || runner.keepsGoing);
  if (!wouldShowFailure(view.pipe, { lines: lines.length, failureLines: runner.failureLines, needsAll }))
    return undefined;
  if (TASK_FAILED.test(text) || (runner.openEnded && view.timed)) return undefined;
  return runner.openEnded ? 'passing' : 'passed';
}

function echoedStatus(echo: string | undefined, lines: readonly string[]): number | undefined {
  if (echo === undefined) return undefined;
  const pattern = new RegExp(
    `^${echo
      .split(UNKNOWN)
      .map((part) => part.replace(/\W/g, '\\$&'))
      .join('(\\d{1,3})')}$`,
  );
  const found = lines.flatMap((line) => pattern.exec(line.trim())?.[1] ?? []);
  return found.length === 1 ? Number(found[0]) : undefined;
}

/** The run with what `output` shows of it. Undefined for a task that turns out to have run no tests. */
export function withOutput(test: TestRun, output: string, runsInCall: number): TestRun | undefined {
  const lines = plainLines(output);
  const summary = summarise(test, lines, runsInCall, !CUT_SHORT.test(output));
  if (test.unconfirmed && summary === undefined) return undefined;
  return { ...test, unconfirmed: undefined, summary, echoed: echoedStatus(test.view?.echo, lines) };
}
