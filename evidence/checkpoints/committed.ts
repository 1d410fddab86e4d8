// The unchanged files that a checkpoint did not copy, because its commit has them.
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { makeTemporaryFolder, removeFolder } from '../../host/files.ts';
import { withPrivateIndex } from '../../host/git/private-index.ts';
import { git } from '../../host/git/run.ts';
import { isInArea } from './areas.ts';
import type { Contents, FileEntry } from './model.ts';

/** Those that now differ from the commit. */
export function changedCommittedFiles(workTree: string, { head, uncommitted, areas }: Contents): FileEntry[] {
  if (!head || !uncommitted) return [];
  const copied = new Set(uncommitted);
  const flags = ['--name-only', '-z', '--no-renames', '--diff-filter=DMT', '--ignore-submodules'];
  return git(workTree, ['diff-index', ...flags, head, '--'])
    .split('\0')
    .filter((path) => path && !copied.has(path) && areas.some((area) => !area.onlyUncommitted && isInArea(area, path)))
    .map((path) => ({ path, committed: true }));
}

/** Gives `work` a folder with the files as git checks them out, line endings and run bits included. */
export function withCheckedOut<T>(
  workTree: string,
  commit: string,
  paths: readonly string[],
  work: (folder: string) => T,
): T {
  const scratch = makeTemporaryFolder(join(tmpdir(), 'valox-undo-'));
  const folder = join(scratch, 'files');
  try {
    withPrivateIndex(scratch, undefined, (env) => {
      git(workTree, ['read-tree', commit], { env });
      const input = paths.map((path) => `${path}\0`).join('');
      git(workTree, ['checkout-index', `--prefix=${folder.replaceAll('\\', '/')}/`, '-z', '--stdin'], { env, input });
    });
    return work(folder);
  } finally {
    removeFolder(scratch);
  }
}
