// Holds a well-formed verdict against what the verifier really did.
import { count } from '../../core/text.ts';
import type { Place } from '../../guards/effects/model.ts';
import { runOutcome, recorded, runStep, type CallEntry, type RunOutcome, type RunStep } from '../journal/entries.ts';
import { runsIn } from '../../guards/programs/words.ts';
import type { Defect, Verdict, VerdictFinding, VerificationRow } from './model.ts';

export interface VerifierEvidence {
  /** The verifier's own calls, in order. Absent where the agent does not show them. */
  calls?: readonly CallEntry[];
  /** Its `cwd` is the project's root, in the form that effects use. */
  place: Place;
  /** Undefined for anything but a file in the project. */
  lineCount(file: string): number | undefined;
}

/** Of a command's runs, those whose outcome is the point: `npm test` in `cd web && npm test | tail`. */
function checksAmong(steps: readonly RunStep[]): RunStep[] {
  const working = steps.filter(({ kind }) => kind !== 'setup' && kind !== 'plain');
  if (working.length > 0) return working;
  const deciding = steps.filter(({ kind, decides }) => kind !== 'setup' && decides);
  return deciding.length > 0 ? deciding : steps.slice(-1);
}

/** For each check in the row's command, the outcome of every time that it was run. */
function commandOutcomes(command: string, calls: readonly CallEntry[], place: Place): RunOutcome[][] {
  const runSteps = (call: CallEntry): RunStep[] => call.steps.filter((step) => 'run' in step);
  const verbatim = calls.findLast((call) => call.command === recorded(command));
  const shell = place.os === 'windows' && /\\\w/.test(command) ? 'powershell' : 'bash';
  const steps = verbatim ? runSteps(verbatim) : runsIn(command, shell, place).map((run) => runStep(run, place.cwd));
  return checksAmong(steps).map((wanted) =>
    calls.flatMap((call) =>
      runSteps(call)
        .filter(({ run, elsewhere }) => run === wanted.run && elsewhere === wanted.elsewhere)
        .map((step) => runOutcome(step, call))
        // A chain that is quoted whole did fail, whichever of its steps was the cause.
        .map((outcome) => (outcome === 'suspect' && verbatim?.command === call.command ? 'failed' : outcome)),
    ),
  );
}

function rowFault({ command, result }: VerificationRow, calls: readonly CallEntry[], place: Place): Defect | undefined {
  if (result === 'NOT RUN') return undefined;
  const fault = (code: string, why: string): Defect => ({
    code,
    message: `The row \`${command.slice(0, 200)}\` says ${result}, but ${why}`,
  });
  const outcomes = commandOutcomes(command, calls, place);
  if (outcomes.length === 0 || outcomes.some((runs) => runs.length === 0))
    return fault('not-run', 'you did not run that command. Run it, copy it exactly as you ran it, or write NOT RUN.');
  const latest = outcomes.map((runs) => runs.findLast((each) => each === 'passed' || each === 'failed') ?? runs.at(-1));
  const allPassed = latest.every((outcome) => outcome === 'passed');
  if (result === 'PASS' ? allPassed : outcomes.flat().includes('failed')) return undefined;
  if (allPassed || latest.includes('failed'))
    return fault('wrong-result', `that command ${allPassed ? 'succeeded' : 'failed'} when you ran it.`);
  return fault(
    'unknown-result',
    'its own exit status was not seen. Run it alone, in the foreground, with no pipe, `;` or `||`, or write NOT RUN.',
  );
}

function findingFault({ file, line, endLine = line }: VerdictFinding, evidence: VerifierEvidence): Defect | undefined {
  const lines = evidence.lineCount(file);
  if (lines === undefined)
    return {
      code: 'no-such-file',
      message: `A finding names ${file}, which is not a file in this repo. Give a path from its root.`,
    };
  const last = Math.max(line, endLine);
  if (last <= Math.max(lines, 1)) return undefined;
  return {
    code: 'no-such-line',
    message: `A finding names ${file}:${last}, but that file has ${count(lines, 'line')}.`,
  };
}

export function evidenceDefects(verdict: Verdict, evidence: VerifierEvidence): Defect[] {
  const { calls, place } = evidence;
  return [
    ...verdict.findings.flatMap((finding) => findingFault(finding, evidence) ?? []),
    ...(calls ? verdict.verification.flatMap((row) => rowFault(row, calls, place) ?? []) : []),
  ];
}
