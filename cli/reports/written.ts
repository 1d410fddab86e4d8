// The files that a command wrote or removed. It has no table, whose library is slow to load.
import { needsForce, type Step } from '../../core/plan/step.ts';
import type { Converged } from '../../wiring/repo/converge.ts';

type Written = Pick<Converged, 'steps' | 'cloneChanges' | 'savedCopies'>;

const MOST_FILES_LISTED = 12;

function stepAction({ before, after }: Step): 'create' | 'update' | 'delete' {
  return !after ? 'delete' : before ? 'update' : 'create';
}

export function writtenData({ steps, cloneChanges, savedCopies }: Written, dryRun: boolean): object {
  return {
    dryRun,
    files: steps.map((step) => ({ path: step.path, action: stepAction(step) })),
    cloneChanges,
    savedCopies,
  };
}

/** A dry run names every file; a real one names them while they are few. */
export function writtenLines(
  { steps, cloneChanges, savedCopies }: Written,
  dryRun: boolean,
  cloneLead: string = 'In this clone',
): string[] {
  const totals = (['create', 'update', 'delete'] as const).flatMap((action) => {
    const amount = steps.filter((step) => stepAction(step) === action).length;
    return amount > 0 ? [`${amount} ${dryRun ? `to ${action}` : `${action}d`}`] : [];
  });
  const listed = dryRun || steps.length <= MOST_FILES_LISTED ? steps : steps.filter(needsForce);
  return [
    ...(steps.length > 0 ? [`Files: ${totals.join(', ')}.`] : []),
    ...listed.map((step) => `  ${stepAction(step)}  ${step.path}${needsForce(step) ? ' (replaces your edit)' : ''}`),
    ...cloneChanges.map((change) => `${cloneLead}: ${change}`),
    ...savedCopies.map((path) => `Saved your version as ${path}`),
    ...(dryRun ? ['Dry run: nothing was written.'] : []),
  ];
}

export function removedLines(written: Written, dryRun: boolean): string[] {
  return writtenLines(written, dryRun, `${dryRun ? 'To remove' : 'Removed'} from this clone`);
}
