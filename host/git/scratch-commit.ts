// Uncommitted work as a commit in a scratch repo, which leaves the real one unwritten.
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { makeTemporaryFolder, removeFolder } from '../files.ts';
import { fallbackIdentity, git } from './run.ts';

function commitWorkTree(workTree: string, paths: readonly string[], scratch: string): string {
  const list = (...flags: string[]): string => git(workTree, ['ls-files', '-z', ...flags, '--', ...paths]);
  git(scratch, ['init', '--quiet', '--bare', '--template=', '--object-format=sha1']);
  const env = { GIT_DIR: scratch, GIT_WORK_TREE: workTree };
  // On Windows the index is the only record of a run bit.
  git(workTree, ['update-index', '-z', '--index-info'], { env, input: list('--stage') });
  const input = list('--cached', '--others', '--exclude-standard');
  git(workTree, ['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], { env, input });
  const tree = git(workTree, ['write-tree'], { env });
  return git(scratch, ['commit-tree', '--no-gpg-sign', '-m', 'Draft', tree], { env: fallbackIdentity(scratch) });
}

/** The commit holds what `git add -A` would take of `paths`, and its repo lasts as long as `use` runs. */
export async function withScratchCommit<T>(
  workTree: string,
  paths: readonly string[],
  use: (scratch: { folder: string; commit: string }) => Promise<T>,
): Promise<T> {
  const folder = makeTemporaryFolder(join(tmpdir(), 'valox-draft-'));
  try {
    return await use({ folder, commit: commitWorkTree(workTree, paths, folder) });
  } finally {
    removeFolder(folder);
  }
}
