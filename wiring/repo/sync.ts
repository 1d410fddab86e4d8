import { compilePin } from './compile.ts';
import { converge, type Converged, type WriteOptions } from './converge.ts';
import { openDisk } from './disk.ts';
import { readRepoConfig, requireWiredRoot } from './config.ts';
import { requirePinned } from './state.ts';
import { asOnlyWriter, interruptedRoot } from '../transaction.ts';

/** Call it inside `asOnlyWriter`. */
export function syncAsWriter(root: string, options: WriteOptions): Converged {
  const config = readRepoConfig(root);
  const compiled = compilePin(requirePinned(openDisk(root), config));
  return converge({ ...options, root, config, compiled, command: 'sync' });
}

/** Renders the repo again from its own snapshot. It needs neither the platform nor a network. */
export function syncRepo(folder: string, options: WriteOptions): Promise<Converged> {
  const root = interruptedRoot(folder) ?? requireWiredRoot(folder);
  return asOnlyWriter(root, options.dryRun === true, () => syncAsWriter(requireWiredRoot(folder), options));
}
