import type { CallEntry, RunStep } from '../../journal/entries.ts';
import type { RunOutcome } from '../model.ts';

/** From here up, the shell is saying that a program was timed out, not found or killed. */
const FIRST_SHELL_STATUS = 124;

/** What the exit status alone says of one program in a call. */
function byStatus(step: RunStep, call: CallEntry): RunOutcome {
  const echoed = step.test?.echoed;
  if (step.test?.passesStatusOn === false) return 'hidden';
  if (!step.decides) return echoed === undefined ? 'hidden' : echoed === 0 ? 'passed' : 'failed';
  if (call.status !== 'failed') return call.status === 'ok' ? 'passed' : 'unreported';
  const others = call.steps.some(
    (other) => other !== step && 'run' in other && other.decides && other.kind !== 'setup',
  );
  return others || call.notStarted ? 'suspect' : 'failed';
}

/** The exit status decides where it is this run's own, and the runner's summary where it is not. */
export function runOutcome(step: RunStep, call: CallEntry): RunOutcome {
  const status = byStatus(step, call);
  const { summary, closer } = step.test ?? {};
  if (summary === 'empty') return status === 'unreported' || status === 'suspect' ? status : 'empty';
  if (status === 'failed') return status;
  // A script that could not be read may have swallowed its runner's status, and Pester exits 0 whatever happens.
  if (status === 'passed') return summary === 'failed' && (closer === '*' || closer === 'pester') ? 'failed' : status;
  if (summary === 'failed' || summary === 'passed') return summary;
  const ranToItsEnd = call.status === 'ok' || (call.exitCode ?? FIRST_SHELL_STATUS) < FIRST_SHELL_STATUS;
  if (summary !== 'passing') return status;
  return ranToItsEnd ? 'passed' : call.status === 'unknown' ? 'unreported' : status;
}
