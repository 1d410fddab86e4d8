// The unchanged files that a checkpoint did not copy, because its commit has them.
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { makeTemporaryFolder, removeFolder } from '../../host/files.ts';
import { withPrivateIndex } from '../../host/git/private-index.ts';
import { git, tryGit } from '../../host/git/run.ts';
import { isInArea } from './areas.ts';
import type { Contents, FileEntry } from './model.ts';

/** The files in which a commit differs from HEAD. None where it is no commit. */
export function changedIn(workTree: string, commit: string): string[] {
  const flags = ['-r', '--name-only', '-z', '--no-renames', '--end-of-options'];
  return (
    tryGit(workTree, ['diff-tree', ...flags, 'HEAD', commit, '--'])
      ?.split('\0')
      .filter(Boolean) ?? []
  );
}

/** Those that now differ from the commit. */
export function changedCommittedFiles(workTree: string, { head, notLeftToHead, areas }: Contents): FileEntry[] {
  if (!head || !notLeftToHead || tryGit(workTree, ['cat-file', '-e', head]) === undefined) return [];
  const copied = new Set(notLeftToHead);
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
