import { compilePin } from './compile.ts';
import { converge, type Converged, type WriteOptions } from './converge.ts';
import { openDisk } from './disk.ts';
import { readRepoConfig, requireWiredRoot } from './config.ts';
import { requirePinned } from './state.ts';
import { asOnlyWriter, interruptedRoot } from '../transaction.ts';

/** Renders the repo again from its own snapshot. It needs neither the platform nor a network. */
export function syncRepo(folder: string, options: WriteOptions): Promise<Converged> {
  return asOnlyWriter(interruptedRoot(folder) ?? requireWiredRoot(folder), options.dryRun === true, () => {
    const root = requireWiredRoot(folder);
    const config = readRepoConfig(root);
    return converge({
      ...options,
      root,
      config,
      compiled: compilePin(requirePinned(openDisk(root), config)),
      command: 'sync',
    });
  });
}
