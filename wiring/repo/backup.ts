import { basename, join } from 'node:path';
import type { Computer } from '../../core/computer.ts';
import type { Step } from '../../core/plan/step.ts';
import { makeFolder, makeTemporaryFolder, writeFile } from '../../host/files.ts';

/** Saves what `steps` are about to replace, outside the repo so that no `git clean` takes it, and gives each copy's path. */
export function saveCopies(root: string, steps: readonly Step[], computer: Computer): string[] {
  if (steps.length === 0) return [];
  const parent = join(computer.valoxHome, 'backups', basename(root));
  makeFolder(parent);
  const folder = makeTemporaryFolder(join(parent, `${new Date().toISOString().slice(0, 19).replaceAll(':', '')}-`));
  return steps.map(({ path, before }) => {
    writeFile(join(folder, path), before ?? '');
    return join(folder, path);
  });
}
