import { ValoxError, warning, type Finding } from '../../core/findings.ts';
import { runsOnlyGate } from '../../core/repo/ci-gate.ts';
import type { Manifest } from '../../core/repo/manifest.ts';
import { WIRED, type Output } from '../../core/repo/outputs.ts';
import { driftFinding } from '../../core/plan/describe.ts';
import { makePlan } from '../../core/plan/plan.ts';
import { needsForce, type Step } from '../../core/plan/step.ts';
import { atomically } from '../../host/transaction/index.ts';
import { saveCopies } from './backup.ts';
import { CLONE_SETUPS } from '../clone/set-up.ts';
import { refuseOnErrors, type WriteOptions } from './converge.ts';
import { openDisk, type RepoDisk } from './disk.ts';
import { MOVED_OUT, takenAwayFindings } from './moved-out.ts';
import { unsafePaths } from './path-safety.ts';
import { forgetRepo } from '../platform/registry.ts';
import { isPrivateInstall, requireWiredRoot } from './config.ts';
import { excludeFromGit } from './private/exclude.ts';
import { withoutTracked } from './private/index.ts';
import { withoutSpentExceptions } from './spent-exceptions.ts';
import { readManifest } from './state.ts';
import { applySteps, asOnlyWriter, interruptedRoot, repoScope } from '../transaction.ts';

/** The changes by which Valox leaves a repo's files. */
export interface Departure {
  steps: Step[];
  findings: Finding[];
}

type PlanDeparture = (disk: RepoDisk, last: Manifest) => Departure;

export interface Left extends Departure {
  root: string;
  cloneChanges: string[];
  savedCopies: string[];
}

export function keptFinding(step: Step): Finding {
  const what = step.subject === 'file' ? 'This file' : "Valox's block";
  return warning('edited', `${what} was edited by hand, so it stays.`, {
    path: step.path,
    diff: step.subject === 'file' ? undefined : driftFinding(step).diff,
    fix: 'Delete it if you do not want it.',
  });
}

/** Takes out all that `last` lists but `outputs`. `kept` are the steps left out, as they would undo a hand edit. */
export function planRemoval(
  disk: RepoDisk,
  last: Manifest,
  { outputs = [], force = false }: { outputs?: readonly Output[]; force?: boolean },
): { steps: Step[]; kept: Step[] } {
  const plan = makePlan({ outputs, choices: last, last, disk, force: true });
  refuseOnErrors(plan.problems);

  // An edited hook entry goes even so, with a copy saved: it would call a missing hook.cjs, and that blocks every tool.
  // So does a tuned CI job, which would fail from then on.
  const wouldBreak = ({ subject, path, before }: Step): boolean => subject === 'entries' || runsOnlyGate(path, before);
  const kept = plan.steps.filter((step) => needsForce(step) && !force && !wouldBreak(step));
  const records = [MOVED_OUT, WIRED.manifest, WIRED.config]
    .filter((path) => disk.linkTarget(path) === undefined)
    .map((path): Step => ({ path, drift: 'retired', subject: 'file', before: disk.read(path) }))
    .filter(({ before }) => before);
  return { steps: [...plan.steps.filter((step) => !kept.includes(step)), ...records], kept };
}

function leave(
  root: string,
  { computer, dryRun = false, beforeWriting }: WriteOptions,
  planDeparture: PlanDeparture,
): Left {
  const disk = openDisk(root);
  const { value: stored, findings } = readManifest(disk);
  if (!stored)
    throw new ValoxError(
      "Only the manifest tells Valox's files from yours, so nothing was changed.",
      undefined,
      findings,
    );
  const last = isPrivateInstall(root) ? withoutTracked(disk, stored) : stored;
  refuseOnErrors(unsafePaths(disk, [], last));
  const { steps: planned, findings: notes } = planDeparture(disk, last);
  const steps = isPrivateInstall(root) ? planned : withoutSpentExceptions(disk, planned);
  beforeWriting?.(steps);
  const savedCopies = dryRun ? [] : saveCopies(root, steps.filter(needsForce), computer);
  // The git hooks go last, so that they are still there after any failure.
  const cloneChanges = atomically(repoScope(root), () => {
    if (!dryRun) applySteps(disk, steps);
    if (!dryRun) excludeFromGit(root, []);
    return CLONE_SETUPS.toReversed()
      .map((setup) => setup.remove(root, computer, dryRun).changed)
      .toReversed()
      .flat();
  });
  if (!dryRun) forgetRepo(root, computer);
  return { root, steps, cloneChanges, savedCopies, findings: notes };
}

/** Takes the planned steps and undoes the clone's own set-up, in one transaction. */
export function leaveRepo(folder: string, options: WriteOptions, planDeparture: PlanDeparture): Promise<Left> {
  const root = interruptedRoot(folder) ?? requireWiredRoot(folder);
  return asOnlyWriter(root, options.dryRun === true, () => leave(requireWiredRoot(root), options, planDeparture));
}

/** Takes out what the manifest lists, and gives the user's files back as they were. */
export function uninstallRepo(folder: string, options: WriteOptions): Promise<Left> {
  return leaveRepo(folder, options, (disk, last) => {
    const { steps, kept } = planRemoval(disk, last, { force: options.force });
    return { steps, findings: [...kept.map(keptFinding), ...takenAwayFindings(disk, options.dryRun === true)] };
  });
}
