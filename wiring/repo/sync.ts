import { ValoxError } from '../../core/findings.ts';
import { recordInConflict, refusalFindings, sparseFindings } from './checkout-state.ts';
import { compilePin } from './compile.ts';
import { converge, refuseOnErrors, type Converged, type WriteOptions } from './converge.ts';
import { openDisk } from './disk.ts';
import { settleMerge } from './merge/settle.ts';
import { readRepoConfig, requireWiredRoot } from './config.ts';
import { requirePinned } from './state.ts';
import { asOnlyWriter, interruptedRoot } from '../transaction.ts';

interface SyncOptions extends WriteOptions {
  /** In a merge of two pins, the one to settle at. */
  pin?: string;
}

/** Call it inside `asOnlyWriter`. */
export function syncAsWriter(root: string, options: SyncOptions): Converged {
  refuseOnErrors(sparseFindings(root));
  if (recordInConflict(openDisk(root))) return settleMerge(root, options);
  if (options.pin !== undefined)
    throw new ValoxError(
      '--pin chooses between the pins of a merge, and none is in conflict.',
      'To move the pin, run `valox update --ref COMMIT`.',
    );
  const config = readRepoConfig(root);
  const compiled = compilePin(requirePinned(openDisk(root), config));
  const synced = converge({ ...options, root, config, compiled, command: 'sync' });
  return { ...synced, findings: [...synced.findings, ...refusalFindings(root)] };
}

/** Renders the repo again from its own snapshot. It needs neither the platform nor a network. */
export function syncRepo(folder: string, options: SyncOptions): Promise<Converged> {
  const root = interruptedRoot(folder) ?? requireWiredRoot(folder);
  return asOnlyWriter(root, options.dryRun === true, () => syncAsWriter(requireWiredRoot(folder), options));
}
