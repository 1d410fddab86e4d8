// For an agent whose shell keeps its folder from call to call, while its hooks are not told where that is.
import { join, resolve } from 'node:path';
import type { HookEvent } from '../../core/hooks/events.ts';
import { quietly } from '../../core/quietly.ts';
import { deriveEffects } from '../../guards/effects/index.ts';
import type { Place } from '../../guards/effects/model.ts';
import { isFolder, readText, writeFile } from '../../host/files.ts';

const recordFile = (stateFolder: string): string => join(stateFolder, 'shell-folder');

/** Where a command that names no folder will run. */
export function shellFolder({ cwd }: HookEvent, stateFolder: string): string {
  const kept = quietly(() => readText(recordFile(stateFolder)));
  return kept && isFolder(kept) ? kept : cwd;
}

/** Call it for a command that may run. A further command, added to its end, shows where it leaves the shell. */
export function keepShellFolder({ call }: HookEvent, place: Place, stateFolder: string): void {
  if (call?.kind !== 'shell' || !/\b(cd|chdir|pushd|popd|sl|\w+-location)\b/i.test(call.command)) return;
  const last = deriveEffects({ ...call, command: `${call.command}\nwhoami` }, place).findLast(
    ({ kind }) => kind === 'run',
  );
  if (last?.kind !== 'run') return;
  // A `cd` that fails leaves the shell where it was, unless the same command makes the folder.
  const isReached = isFolder(last.cwd) || /\b(mkdir|md|new-item|clone)\b/i.test(call.command);
  if (isReached) writeFile(recordFile(stateFolder), resolve(last.cwd));
}
