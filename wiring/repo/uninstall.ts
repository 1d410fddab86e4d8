import { ValoxError, warning, type Finding } from '../../core/findings.ts';
import { runsOnlyGate } from '../../core/repo/ci-gate.ts';
import { WIRED } from '../../core/repo/outputs.ts';
import { driftFinding } from '../../core/plan/describe.ts';
import { makePlan } from '../../core/plan/plan.ts';
import { needsForce, type Step } from '../../core/plan/step.ts';
import { atomically } from '../../host/transaction/index.ts';
import { saveCopies } from './backup.ts';
import { CLONE_SETUPS } from '../clone/set-up.ts';
import { refuseOnErrors, type WriteOptions } from './converge.ts';
import { openDisk } from './disk.ts';
import { unsafePaths } from './path-safety.ts';
import { forgetRepo } from '../platform/registry.ts';
import { requireWiredRoot } from './config.ts';
import { readManifest } from './state.ts';
import { applySteps, asOnlyWriter, interruptedRoot, repoScope } from '../transaction.ts';

interface Uninstalled {
  root: string;
  steps: Step[];
  cloneChanges: string[];
  savedCopies: string[];
  findings: Finding[];
}

function keptFinding(step: Step): Finding {
  const what = step.subject === 'file' ? 'This file' : "Valox's block";
  return warning('edited', `${what} was edited by hand, so it stays.`, {
    path: step.path,
    diff: step.subject === 'file' ? undefined : driftFinding(step).diff,
    fix: 'Delete it if you do not want it.',
  });
}

function uninstall(root: string, { computer, force = false, dryRun = false }: WriteOptions): Uninstalled {
  const disk = openDisk(root);
  const { value: last, findings } = readManifest(disk);
  if (!last)
    throw new ValoxError(
      "Only the manifest tells Valox's files from yours, so nothing was changed.",
      undefined,
      findings,
    );
  refuseOnErrors(unsafePaths(disk, [], last));
  const plan = makePlan({ outputs: [], choices: last, last, disk, force: true });
  refuseOnErrors(plan.problems);

  // An edited hook entry goes even so, with a copy saved: it would call a missing hook.cjs, and that blocks every tool.
  // So does a tuned CI job, which would fail from then on.
  const wouldBreak = ({ subject, path, before }: Step): boolean => subject === 'entries' || runsOnlyGate(path, before);
  const kept = plan.steps.filter((step) => needsForce(step) && !force && !wouldBreak(step));
  const records = [WIRED.manifest, WIRED.config].map((path): Step => ({
    path,
    drift: 'retired',
    subject: 'file',
    before: disk.read(path),
  }));
  const steps = [...plan.steps.filter((step) => !kept.includes(step)), ...records];
  const savedCopies = dryRun ? [] : saveCopies(root, steps.filter(needsForce), computer);
  // The git hooks go last, so that they are still there after any failure.
  const cloneChanges = atomically(repoScope(root), () => {
    if (!dryRun) applySteps(disk, steps);
    return CLONE_SETUPS.toReversed()
      .map((setup) => setup.remove(root, computer, dryRun).changed)
      .toReversed()
      .flat();
  });
  if (!dryRun) forgetRepo(root, computer);
  return { root, steps, cloneChanges, savedCopies, findings: kept.map(keptFinding) };
}

/** Takes out what the manifest lists, and gives the user's files back as they were. */
export function uninstallRepo(folder: string, options: WriteOptions): Promise<Uninstalled> {
  const root = interruptedRoot(folder) ?? requireWiredRoot(folder);
  return asOnlyWriter(root, options.dryRun === true, () => uninstall(requireWiredRoot(root), options));
}
