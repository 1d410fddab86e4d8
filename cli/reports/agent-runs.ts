// What probe and eval share: progress on the screen, the saved report, JUnit, the alert and the exit code.
import { hostname } from 'node:os';
import { resolve } from 'node:path';
import { error, hasErrors, errorMessage, ValoxError, warning, type Finding } from '../../core/findings.ts';
import { ALERT_OPTION, sendAlert } from '../../evals/report/alert.ts';
import { junitXml } from '../../evals/report/junit.ts';
import { tally, type Attachments, type Report, type Watcher } from '../../evals/report/model.ts';
import { redacted, saveReport } from '../../evals/report/save.ts';
import { resultLines, summaryLine, testedLine } from '../../evals/report/text.ts';
import { linkStat, removeFile } from '../../host/files.ts';
import type { Invocation, Outcome } from '../command.ts';
import { requireOutputFile, writeOutputFile } from '../options/output-file.ts';
import { parseCount } from '../options/values.ts';
import { printLines } from './output.ts';
import { loadViews } from '../views/load.ts';

export const REPORT_OPTIONS = {
  timeout: { value: 'SECONDS', help: 'stop a session after this long (default: 120, or 300 with --live)' },
  junit: { value: 'FILE', help: 'also write the JUnit XML here' },
  out: { value: 'DIR', help: 'keep the report below DIR (default: $VALOX_HOME/reports)' },
  ...ALERT_OPTION,
} as const;

type Reporting = Omit<Invocation, 'options'> & {
  options: { timeout?: string; junit?: string; out?: string; 'no-alert': boolean };
};

interface Written {
  folder?: string;
  findings: Finding[];
}

const LONGEST_TIMEOUT_SECONDS = 86_400;

export function timeoutMs({ options }: Reporting, isLive: boolean): number {
  return 1000 * Math.min(parseCount('timeout', options.timeout, isLive ? 300 : 120), LONGEST_TIMEOUT_SECONDS);
}

/** A live view on a terminal, and elsewhere a plain line as each result comes in. */
export async function watching<T>(
  { interactive, json }: Reporting,
  { title, total }: { title: string; total: number },
  work: (watcher: Watcher) => Promise<T>,
): Promise<T> {
  if (!interactive)
    return work({ start: () => (result) => printLines(result && !json ? resultLines(redacted(result)) : []) });
  const view = (await loadViews()).showProgress({ title, total, done: 0 });
  const active = new Set<string>();
  const finished: string[] = [];
  let done = 0;
  const start: Watcher['start'] = (label) => {
    view.update({ active: [...active.add(label)] });
    return (result) => {
      active.delete(label);
      if (result) finished.push(...resultLines(redacted(result)));
      view.update({ active: [...active], finished, done: ++done });
    };
  };
  return work({ start }).finally(() => view.close());
}

const alertTitle = (command: string, what: string): string => `valox ${command} ${what} on ${hostname()}`;

/** Otherwise CI would publish the last run's result as this one's. A bad path is refused before any money is spent. */
function clearJunit(path: string): void {
  requireOutputFile('junit', path, 'reports/junit.xml');
  if (linkStat(path)?.isFile()) removeFile(path);
}

/** A run that could not even start is the failure most likely to go unseen, so it alerts too. */
export async function alertingOnError(
  command: string,
  invocation: Reporting,
  run: () => Promise<Outcome>,
): Promise<Outcome> {
  const { options, computer, cwd, dryRun } = invocation;
  try {
    if (options.junit && !dryRun) clearJunit(resolve(cwd, options.junit));
    return await run();
  } catch (thrown) {
    const lines = [alertTitle(command, 'COULD NOT RUN'), errorMessage(thrown)];
    const unsent = options['no-alert'] || dryRun ? [] : await sendAlert(computer, lines);
    throw thrown instanceof ValoxError
      ? new ValoxError(thrown.message, thrown.fix, [...thrown.findings, ...unsent])
      : thrown;
  }
}

function alertLines(report: Report, headline: string, folder: string | undefined): string[] {
  const { command, results } = report;
  const failures = results.filter(({ status }) => status === 'FAIL' || status === 'ERROR');
  return [
    `${alertTitle(command, headline)}: ${summaryLine(results)}`,
    testedLine(report),
    ...(folder ? [`Report: ${folder}`] : []),
    ...failures.map(({ status, name, agent, detail }) => `${status} ${name} (${agent}): ${detail.split('\n')[0]}`),
  ];
}

/** A file that cannot be written must not cost the results on the screen, or the alert. */
function writeFiles(report: Report, attachments: Attachments, { options, computer, cwd }: Reporting): Written {
  const written: Written = { findings: [] };
  try {
    written.folder = saveReport(report, attachments, computer, options.out && resolve(cwd, options.out));
  } catch (thrown) {
    const fix = 'Name another folder with --out.';
    written.findings.push(warning('report-not-saved', `The report was not saved: ${errorMessage(thrown)}`, { fix }));
  }
  try {
    if (options.junit) writeOutputFile(resolve(cwd, options.junit), junitXml(report));
  } catch (thrown) {
    const fix = 'Name another file with --junit.';
    written.findings.push(error('junit-not-saved', `The JUnit file was not saved: ${errorMessage(thrown)}`, { fix }));
  }
  return written;
}

function nothingRan({ results, subject }: Report): Finding[] {
  if (tally(results, 'PASS', 'FAIL', 'ERROR') > 0) return [];
  const [message, fix] =
    results.length === 0
      ? [`There are no scenarios in ${subject}.`, 'Start one with `valox eval new RULE`.']
      : ['Nothing ran, which proves nothing.', 'Give a scenario turns and no llm-rubric, or run `valox eval --live`.'];
  return [error('nothing-ran', message, { fix })];
}

/** Exit 2 when a run itself broke, 1 when a check failed or nothing ran, and otherwise 0. */
export async function conclude(raw: Report, attachments: Attachments, invocation: Reporting): Promise<Outcome> {
  const { options, computer, dryRun } = invocation;
  const report = { ...raw, results: redacted(raw.results) };
  const { results } = report;
  const { folder, findings: unwritten }: Written = dryRun
    ? { findings: [] }
    : writeFiles(report, attachments, invocation);
  const empty = nothingRan(report);
  const isBroken = tally(results, 'ERROR') > 0 || hasErrors(unwritten);
  const exitCode = isBroken ? 2 : empty.length > 0 || tally(results, 'FAIL') > 0 ? 1 : 0;
  const isQuiet = exitCode === 0 || options['no-alert'] || dryRun;
  const unsent = isQuiet
    ? []
    : await sendAlert(computer, alertLines(report, isBroken ? 'COULD NOT RUN' : 'FAILED', folder));
  return {
    lines: [summaryLine(results), ...(folder ? [`Report: ${folder}`] : [])],
    findings: [...empty, ...unwritten, ...unsent],
    exitCode,
    data: { ...report, report: folder },
  };
}
