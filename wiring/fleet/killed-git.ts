import { join } from 'node:path';
import { stat } from '../../host/files.ts';
import { currentBranch, findGitFolder } from '../../host/git/folder.ts';
import { git, tryGit } from '../../host/git/run.ts';
import { pause } from '../../host/held-files.ts';
import { applyChanges } from '../../host/transaction/index.ts';
import { repoScope } from '../transaction.ts';
import { notedAt } from './unfinished.ts';

/** Git is started right after the note of unfinished work is written, so a lock from that moment is the killed run's. */
const LOCKED_WITHIN_MS = 10_000;
const GIT_FINISHES_WITHIN_MS = 1000;

/** Clears what git leaves when it is killed with Valox: its locks, and a new branch not yet switched to. Call it as the only writer. */
export function clearAfterKilledGit(root: string, branch: string | undefined): void {
  const folder = findGitFolder(root);
  const noted = notedAt(root);
  if (!folder || noted === undefined) return;
  const refs = [...new Set([currentBranch(folder), branch])].flatMap((name) =>
    name ? join(folder.common, 'refs/heads', name) : [],
  );
  const locks = [join(folder.own, 'index'), join(folder.own, 'HEAD'), join(folder.common, 'config'), ...refs]
    .map((path) => `${path}.lock`)
    .filter((lock) => {
      // One from before the note is another git's, such as a commit that waits for its message.
      const delay = (stat(lock)?.mtimeMs ?? Infinity) - noted;
      return delay >= 0 && delay < LOCKED_WITHIN_MS;
    });
  // Git may have outlived Valox, and still be at work.
  if (locks.length > 0) pause(GIT_FINISHES_WITHIN_MS);
  applyChanges(
    repoScope(root),
    locks.map((path) => ({ path })),
  );

  if (!branch || branch === currentBranch(folder)) return;
  const [here, there] = ['HEAD', `refs/heads/${branch}`].map((ref) =>
    tryGit(root, ['rev-parse', '-q', '--verify', ref]),
  );
  if (there && here === there) git(root, ['symbolic-ref', 'HEAD', `refs/heads/${branch}`]);
}
