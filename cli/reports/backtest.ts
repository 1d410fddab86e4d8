// A backtest as text for the terminal.
import { count } from '../../core/text.ts';
import { CHANGES, type BacktestReport, type Change, type ChangeGroup } from '../../history/backtest/backtest.ts';
import { singleLine } from '../../history/transcripts/excerpt.ts';
import { describeRead } from '../../history/transcripts/stats.ts';

const SHOWN = { groups: 20, calls: 3, comparisons: 5 };

const HEADINGS: Record<Change, string> = {
  newlyStopped: 'Newly stopped',
  newlyAllowed: 'Newly let through',
  stoppedDifferently: 'Still stopped, but differently',
  newlyNoted: 'Newly observed or warned about, and not stopped',
};

const OUTCOMES = { ok: 'succeeded', failed: 'failed', blocked: 'was blocked', unknown: 'no result' };

function groupLines({ guard, subject, before, after, calls, sessionCount, outcomes, evidence }: ChangeGroup): string[] {
  const quoted = [...new Map(evidence.map((each) => [`${each.outcome} ${each.quote}`, each])).values()].slice(
    0,
    SHOWN.calls,
  );
  return [
    `  ${guard} (${before} -> ${after}): ${subject}: ${count(calls, 'call')} in ${count(sessionCount, 'session')}, ${outcomes.ok} successful`,
    ...quoted.flatMap(({ outcome = 'unknown', quote, file, line }) => [
      `    ${OUTCOMES[outcome]}: ${singleLine(quote, 140)}`,
      `      ${file}:${line}`,
    ]),
  ];
}

function sectionLines(change: Change, groups: readonly ChangeGroup[]): string[] {
  if (groups.length === 0) return [];
  const more = groups.length - SHOWN.groups;
  const rest = more > 0 ? [`  and ${more} more; --json lists them all`] : [];
  return ['', `${HEADINGS[change]}:`, ...groups.slice(0, SHOWN.groups).flatMap(groupLines), ...rest];
}

export function backtestLines(report: BacktestReport): string[] {
  const { read, compared, totals } = report;
  return [
    describeRead(read),
    ...compared.slice(0, SHOWN.comparisons).map(({ current, draft }) => `Current: ${current}. Draft: ${draft}.`),
    ...CHANGES.flatMap((change) => sectionLines(change, report[change])),
    '',
    `Of ${count(totals.calls, 'call')}, ${totals.newlyStopped} would newly be stopped and ${totals.newlyAllowed} newly let through. ` +
      `The draft would have interrupted ${count(totals.successfulInterrupted, 'successful call')}.`,
  ];
}
