import { ValoxError, warning } from '../../core/findings.ts';
import { count } from '../../core/text.ts';
import { backtest, CHANGES, type Change, type ChangeGroup } from '../../evals/backtest/backtest.ts';
import { singleLine } from '../../evals/transcripts/excerpt.ts';
import { describeRead, readFindings } from '../../evals/transcripts/stats.ts';
import { expandPath } from '../../wiring/registry.ts';
import { defineCommand } from '../command.ts';
import { SOURCE_OPTION, TRANSCRIPT_OPTIONS, withScan } from '../transcript-options.ts';

const SHOWN = { groups: 20, calls: 3 };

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

export default defineCommand({
  summary: 'Run a draft policy over past tool calls, before it is enforced',
  details:
    "With no file, the draft is the platform's work tree. It is compared with this repo's pin or, in the platform, with HEAD.\n" +
    'Exits 1 when the draft would stop a call that runs today, or let one through that is stopped.',
  args: { '[file]': 'a policy.yaml, laid on top of the current policy as one more layer' },
  options: {
    policy: { value: 'FILE', help: 'the same as the argument' },
    against: { value: 'REF', help: 'compare with this commit of the platform instead' },
    ...TRANSCRIPT_OPTIONS,
    ...SOURCE_OPTION,
  },
  examples: ['valox backtest draft.yaml --days 90', 'valox backtest', 'valox backtest --against HEAD~1'],
  async run(invocation) {
    const { args, options, cwd, machine } = invocation;
    if (args[0] !== undefined && options.policy !== undefined)
      throw new ValoxError('Give the draft as an argument or with --policy, not both.');
    const typed = args[0] ?? options.policy;
    const file = typed === undefined ? undefined : expandPath(typed, cwd, machine);
    const report = await withScan(invocation, (scan) => backtest({ ...options, cwd, machine, file }, scan));
    const { read, totals } = report;
    if (totals.calls === 0)
      throw new ValoxError(
        `NOT RUN: the ${count(read.sessions, 'session')} found made no tool call.`,
        'Look further back with --days.',
      );
    const same = warning('same-policy', 'The draft is the same as the current policy, so nothing can differ.', {
      fix: 'Edit a policy.yaml, name a draft file, or compare with an earlier commit by --against.',
    });
    const sections = CHANGES.filter((change) => report[change].length > 0).flatMap((change) => {
      const more = report[change].length - SHOWN.groups;
      const rest = more > 0 ? [`  and ${more} more; --json lists them all`] : [];
      return ['', `${HEADINGS[change]}:`, ...report[change].slice(0, SHOWN.groups).flatMap(groupLines), ...rest];
    });
    return {
      findings: [...readFindings(read), ...(report.isSame ? [same] : [])],
      lines: [
        describeRead(read),
        ...report.compared.slice(0, 5).map(({ current, draft }) => `Current: ${current}. Draft: ${draft}.`),
        ...sections,
        '',
        `Of ${count(totals.calls, 'call')}, ${totals.newlyStopped} would newly be stopped and ${totals.newlyAllowed} newly let through. ` +
          `The draft would have interrupted ${count(totals.successfulInterrupted, 'successful call')}.`,
      ],
      data: report,
      exitCode: totals.newlyStopped + totals.newlyAllowed + totals.stoppedDifferently > 0 ? 1 : 0,
    };
  },
});
