import { ValoxError, warning } from '../../core/findings.ts';
import { count } from '../../core/text.ts';
import { backtest } from '../../history/backtest/backtest.ts';
import { readFindings } from '../../history/transcripts/stats.ts';
import { expandPath } from '../../wiring/platform/registry.ts';
import { defineCommand } from '../command.ts';
import { SOURCE_OPTION } from '../options/platform.ts';
import { TRANSCRIPT_OPTIONS, withScan } from '../options/transcripts.ts';
import { backtestLines } from '../reports/backtest.ts';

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
    source: SOURCE_OPTION,
  },
  agentsMayRun: true,
  examples: ['valox backtest draft.yaml --days 90', 'valox backtest', 'valox backtest --against HEAD~1'],
  async run(invocation) {
    const { args, options, cwd, computer } = invocation;
    if (args[0] !== undefined && options.policy !== undefined)
      throw new ValoxError('Give the draft as an argument or with --policy, not both.');
    const typed = args[0] ?? options.policy;
    const file = typed === undefined ? undefined : expandPath(typed, cwd, computer);
    const report = await withScan(invocation, (scan) => backtest({ ...options, cwd, computer, file }, scan));
    const { read, totals } = report;
    if (totals.calls === 0)
      throw new ValoxError(
        `NOT RUN: the ${count(read.sessions, 'session')} found made no tool call.`,
        'Look further back with --days.',
      );
    const same = warning('same-policy', 'The draft is the same as the current policy, so nothing can differ.', {
      fix: 'Edit a policy.yaml, name a draft file, or compare with an earlier commit by --against.',
    });
    return {
      findings: [...readFindings(read), ...(report.isSame ? [same] : [])],
      lines: backtestLines(report),
      data: report,
      exitCode: totals.newlyStopped + totals.newlyAllowed + totals.stoppedDifferently > 0 ? 1 : 0,
    };
  },
});
