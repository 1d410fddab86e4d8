// Holds the VERIFICATION table against the commands that the verifier really ran.
import type { Place } from '../../guards/effects/model.ts';
import { runsIn } from '../../guards/programs/words.ts';
import { pathWithin, recorded, runSteps, type CallEntry, type RunStep } from '../journal/entries.ts';
import { runStep } from '../journal/steps.ts';
import type { RunOutcome } from '../tests/model.ts';
import { runOutcome } from '../tests/outcome/outcome.ts';
import { includesRun } from '../tests/suite.ts';
import type { Defect, Verdict, VerificationRow } from './model.ts';

const INLINE_CODE = /^\S+ (-[a-z]{0,2}[cepr]|--eval|--print)( |$)/;
const ANYWHERE: Place = { os: 'posix', cwd: '/project', home: '/home' };

interface Attempt {
  step: RunStep;
  call: CallEntry;
  outcome: RunOutcome;
}

const works = ({ kind, test }: RunStep): boolean => test !== undefined || (kind !== 'setup' && kind !== 'plain');
const isSame = (a: RunStep, b: RunStep): boolean =>
  a.run === b.run && a.folder === b.folder && a.elsewhere === b.elsewhere;
const quoted = (command: string): string => `\`${command.slice(0, 200)}\``;

/** A row's command starts at the project's root, unless the verifier only ever typed it somewhere else. */
function rowSteps(command: string, calls: readonly CallEntry[], place: Place): RunStep[] {
  const typed = calls.filter((call) => call.command === recorded(command));
  const shell = place.os === 'windows' && /\\\w/.test(command) ? 'powershell' : 'bash';
  const fromRoot = runsIn(command, shell, place).map((run) => runStep(run, (path) => pathWithin(place.cwd, path)));
  const ranAtRoot = (wanted: RunStep): boolean =>
    calls.some((call) => runSteps(call).some((step) => isSame(step, wanted)));
  const last = typed.at(-1);
  return last && !fromRoot.every(ranAtRoot) ? runSteps(last) : fromRoot;
}

/** Of a command's runs, those whose outcome is the point: `npm test` in `cd web && npm test | tail`. */
function checksAmong(steps: readonly RunStep[]): RunStep[] {
  if (steps.some(works)) return steps.filter(works);
  const deciding = steps.filter(({ kind, decides }) => kind !== 'setup' && decides);
  return deciding.length > 0 ? deciding : steps.slice(-1);
}

function rowFault(
  { command, result }: VerificationRow,
  checks: readonly RunStep[],
  attempts: readonly Attempt[],
): Defect | undefined {
  if (result === 'NOT RUN') return undefined;
  const fault = (code: string, why: string): Defect => ({
    code,
    message: `The row ${quoted(command)} says ${result}, but ${why}`,
  });
  const outcomes = checks.map((wanted) =>
    attempts
      .filter(({ step }) => isSame(step, wanted))
      // A chain that is quoted whole did fail, whichever of its steps was the cause.
      .map(({ outcome, call }) => (outcome === 'suspect' && call.command === recorded(command) ? 'failed' : outcome)),
  );
  if (outcomes.length === 0 || outcomes.some((runs) => runs.length === 0))
    return fault(
      'not-run',
      'you did not run that command on the code as it is now. Run it, copy it exactly as you ran it, or write NOT RUN.',
    );
  const latest = outcomes.map((runs) => runs.findLast((each) => each === 'passed' || each === 'failed') ?? runs.at(-1));
  const allPassed = latest.every((outcome) => outcome === 'passed');
  if (result === 'PASS' ? allPassed : outcomes.flat().some((each) => each === 'failed' || each === 'empty'))
    return undefined;
  if (allPassed || latest.includes('failed'))
    return fault('wrong-result', `that command ${allPassed ? 'succeeded' : 'failed'} when you ran it.`);
  if (latest.includes('empty')) return fault('wrong-result', 'that command ran no tests.');
  return fault(
    'unknown-result',
    'its own exit status was not seen. Run it alone, in the foreground, with no pipe, `;` or `||`, or write NOT RUN.',
  );
}

/** The calls in which a check failed, which no FAIL row owns up to and no later pass has mended. */
function unlistedFailures(attempts: readonly Attempt[], listed: readonly RunStep[]): CallEntry[] {
  const isMended = ({ step }: Attempt, at: number): boolean =>
    attempts
      .slice(at + 1)
      .some(
        ({ step: later, outcome }) =>
          outcome === 'passed' &&
          (isSame(later, step) || (later.test && step.test && includesRun(later.test, step.test))),
      );
  const isListed = ({ step }: Attempt): boolean => listed.some((each) => isSame(each, step));
  const failures = attempts.filter((attempt, at) => {
    const { step, call, outcome } = attempt;
    if ((step.kind !== 'check' && !step.test) || call.notStarted || isListed(attempt) || isMended(attempt, at))
      return false;
    // In a chain that failed, any one step may be the cause.
    return (
      outcome === 'failed' ||
      (outcome === 'suspect' && !attempts.some((other) => other.call === call && isListed(other)))
    );
  });
  return [...new Map(failures.map(({ call }) => [call.command, call])).values()];
}

/** Looking at files, or at git, shows nothing about whether the code works. */
export function realCheckDefects(
  { verdict, verification }: Verdict,
  isCheck: (step: RunStep) => boolean = () => false,
): Defect[] {
  const isReal = (step: RunStep): boolean =>
    isCheck(step) || (works(step) && !/^(git|gh|glab) /.test(step.run) && !INLINE_CODE.test(step.run));
  if (
    verdict !== 'PASS' ||
    verification.some(({ command, result }) => result === 'PASS' && rowSteps(command, [], ANYWHERE).some(isReal))
  )
    return [];
  const message =
    'The verdict is PASS, but no row that passed is a real check. Run the tests, a linter, a build or the program itself.';
  return [{ code: 'pass-without-evidence', message }];
}

export function rowDefects({ verification }: Verdict, calls: readonly CallEntry[], place: Place): Defect[] {
  const attempts = calls.flatMap((call) =>
    runSteps(call).map((step) => ({ step, call, outcome: runOutcome(step, call) })),
  );
  const rows = verification.map((row) => ({ row, checks: checksAmong(rowSteps(row.command, calls, place)) }));
  const faults = rows.map(({ row, checks }) => rowFault(row, checks, attempts));
  // A row that is at fault has been reported already.
  const listed = rows.flatMap(({ row, checks }, at) => (row.result === 'FAIL' || faults[at] ? checks : []));
  const unlisted = unlistedFailures(attempts, listed).map(({ command = '' }) => ({
    code: 'failure-not-listed',
    message: `You ran ${quoted(command)} and it failed, but no FAIL row says so. List every check that failed.`,
  }));
  return [...faults.filter((fault) => fault !== undefined), ...unlisted];
}
