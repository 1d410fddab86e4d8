// A killed command's undo file may lie there for weeks, while the person switches branches and commits.
import { FULL_ID } from '../core/snapshot/objects.ts';
import { tryGit } from '../host/git/run.ts';
import type { Undo, UndoEntry } from '../host/transaction/index.ts';

/** Empty before the first commit. */
export function headCommit(root: string): string {
  return tryGit(root, ['rev-parse', '--quiet', '--verify', 'HEAD']) ?? '';
}

/** A tracked file is never deleted, and a path that git has changed since is left as git has it. */
export function stillUndoable(root: string, { from = '', entries }: Undo): UndoEntry[] {
  const listed = (...args: string[]): Set<string> | undefined => {
    const listing = tryGit(root, args);
    return listing === undefined ? undefined : new Set(listing.split('\0'));
  };
  const tracked = listed('ls-files', '-z') ?? new Set();
  const differing = (...commits: string[]): Set<string> | undefined =>
    listed('diff', '--name-only', '--no-renames', '-z', ...commits, '--');
  const movedOn = FULL_ID.test(from) ? differing(from, 'HEAD') : undefined;
  // Where the starting point is not known, a file that is as it was committed counts as git's.
  const uncommitted = movedOn ? undefined : differing('HEAD');
  const isGits = (path: string): boolean =>
    movedOn?.has(path) ?? (tracked.has(path) && uncommitted?.has(path) === false);
  return entries.filter(
    ({ path, before, beforeLink }) => !isGits(path) && ((before ?? beforeLink) !== undefined || !tracked.has(path)),
  );
}
