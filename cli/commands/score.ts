import { error, hasErrors, ValoxError, warning, type Finding } from '../../core/findings.ts';
import { count } from '../../core/text.ts';
import { ALERT_OPTION, sendAlert } from '../../evals/report/alert.ts';
import { createJudge, JUDGE_OPTIONS } from '../../evals/judge/judge.ts';
import { htmlReport } from '../../history/score/html/report.ts';
import { scoreHistory, type ScoreReport } from '../../history/score/score.ts';
import type { RuleScore } from '../../history/score/tally.ts';
import { parseThreshold, requireRule, thresholdFindings } from '../../history/score/thresholds.ts';
import { groupSummary, groupTitle } from '../../history/score/wording.ts';
import { excerpt } from '../../history/transcripts/excerpt.ts';
import { PRIVATE_FILE } from '../../history/transcripts/private-folder.ts';
import { readFindings } from '../../history/transcripts/stats.ts';
import { expandPath } from '../../wiring/platform/registry.ts';
import { defineCommand } from '../command.ts';
import { requireOutputFile, writeOutputFile } from '../options/output-file.ts';
import { parseCount } from '../options/values.ts';
import { scoreLines } from '../reports/score.ts';
import { SOURCE_OPTION } from '../options/platform.ts';
import { TRANSCRIPT_OPTIONS, withScan } from '../options/transcripts.ts';

const USUAL_SAMPLE = 10;

const UNJUDGED: Record<keyof ScoreReport['unjudgedGates'], string> = {
  'outcome-not-recorded': 'the transcript does not say how a command ended',
  'files-not-named': 'after the tests, a command may have changed files that it does not name',
  'tests-not-known': 'nothing shows how the changed code is tested',
};

function runFindings({ read, unparsedCalls, unjudgedGates, judge }: ScoreReport): Finding[] {
  const findings = readFindings(read);
  if (unparsedCalls > 0)
    findings.push(
      warning(
        'unparsed-calls',
        `The guards understood only part of ${count(unparsedCalls, 'call')}, and scored that part.`,
      ),
    );
  for (const [cause, why] of Object.entries(UNJUDGED)) {
    const times = unjudgedGates[cause as keyof typeof UNJUDGED];
    if (times > 0)
      findings.push(warning('gates-not-judged', `The gates were not scored ${count(times, 'time')}: ${why}.`));
  }
  if (!judge?.errors.length) return findings;
  const share = `${judge.errors.length} of the judge's ${count(judge.questions, 'answer')}`;
  return [
    ...findings,
    error(
      'judge-failed',
      `${share} could not be used, and count for nothing. The first: ${excerpt(judge.errors[0]!, 400)}`,
    ),
  ];
}

export default defineCommand({
  summary: 'Score each rule on past sessions: complied, violated or not applicable',
  details: 'Nothing leaves this machine without --judge, apart from the alert, which holds only rule names and counts.',
  options: {
    ...TRANSCRIPT_OPTIONS,
    source: SOURCE_OPTION,
    threshold: {
      value: '[RULE=]PERCENT',
      repeats: true,
      help: 'exit 1 and alert when this rule, or any rule, is below it',
    },
    html: { value: 'FILE', help: 'also write a self-contained report with charts' },
    ...JUDGE_OPTIONS,
    sample: { value: 'N', help: `sessions that the judge reads for each rule (default: ${USUAL_SAMPLE})` },
    'judge-rule': { value: 'NAME', repeats: true, help: 'ask the judge only about this rule' },
    ...ALERT_OPTION,
  },
  writes: true,
  agentsMayRun: true,
  examples: [
    'valox score --days 30 --html score.html',
    'valox score --threshold 90 --threshold force-push=100',
    'valox score --judge claude --sample 5',
  ],
  async run(invocation) {
    const { options, cwd, computer, dryRun, json, valox } = invocation;
    const thresholds = options.threshold.map(parseThreshold);
    const [sample, only] = [parseCount('sample', options.sample, USUAL_SAMPLE), options['judge-rule']];
    const html = options.html === undefined ? undefined : expandPath(options.html, cwd, computer);
    if (html) requireOutputFile('html', html, 'score.html');
    const forJudge = (['judge-model', 'sample', 'judge-rule'] as const).find((name) => options[name]?.length);
    if (forJudge && options.judge === undefined)
      throw new ValoxError(`--${forJudge} is for a judge, and this run has none.`, 'Add --judge, or leave it out.');
    const judge =
      options.judge === undefined
        ? undefined
        : createJudge({ via: options.judge, model: options['judge-model'] }, computer);
    const judging = judge && !dryRun ? { judge, sample, only } : undefined;
    const checkRules = (rules: readonly RuleScore[]): void => {
      const judged = rules.filter(({ kind }) => kind === 'judged');
      for (const name of only) requireRule('judge-rule', name, judged);
      for (const { rule } of thresholds) if (rule !== undefined) requireRule('threshold', rule, rules);
    };
    const report = await withScan(invocation, (scan) =>
      scoreHistory({ ...options, cwd, computer }, scan, { judging, checkRules }),
    );

    const breaches = thresholdFindings(thresholds, report.rules);
    const findings = [...runFindings(report), ...breaches];
    if (html && !dryRun) writeOutputFile(html, htmlReport(report, findings), PRIVATE_FILE);
    if (breaches.length > 0 && !dryRun && !options['no-alert']) {
      const heading = `Valox score, ${report.period.from} to ${report.period.to}: ${count(breaches.length, 'threshold')} missed.`;
      findings.push(...(await sendAlert(computer, [heading, ...breaches.map(({ message }) => message)])));
    }
    const { groups, ...data } = report;
    const violations = groups.map((group) => ({
      ...warning(
        group.violated + group.blocked > 0 ? 'violation' : 'asked',
        `${groupTitle(group)}: ${groupSummary(group)}.`,
      ),
      ...group,
    }));
    const judgeWasNoUse =
      report.judge !== undefined && report.judge.questions > 0 && report.judge.errors.length === report.judge.questions;
    return {
      findings: json ? [...violations, ...findings] : findings,
      lines: [...scoreLines(report, valox), ...(html ? ['', `${dryRun ? 'Would write' : 'Wrote'} ${html}.`] : [])],
      data: { ...data, html },
      exitCode: judgeWasNoUse || breaches.some(({ code }) => code === 'not-run') ? 2 : hasErrors(findings) ? 1 : 0,
    };
  },
});
