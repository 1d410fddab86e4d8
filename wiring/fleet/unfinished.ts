// A note of the files that a fleet command is about to write and commit. If it is killed between the two, the next
// run finds nothing left to write, and learns here what is left to commit.
import { join } from 'node:path';
import { formatJson } from '../../core/formats/json.ts';
import type { Step } from '../../core/plan/step.ts';
import { contentHash } from '../../core/repo/manifest.ts';
import { readBytes, readState, removeFile, stat, writeFile } from '../../host/files.ts';
import { findGitFolder } from '../../host/git/folder.ts';
import { openDisk } from '../repo/disk.ts';
import { changedPaths } from './commit.ts';

interface Written {
  /** Null for a file that was deleted. */
  hash: string | null;
  /** The user's own text is in it too. */
  isShared: boolean;
}

export interface Unfinished {
  version: 1;
  message?: string;
  /** By path from the root, with links followed. */
  files: Record<string, Written>;
}

const notePath = (root: string): string => join(findGitFolder(root)?.own ?? root, 'valox-uncommitted.json');

export function readUnfinished(root: string): Unfinished | undefined {
  const note = readState<Unfinished>(notePath(root));
  return note?.version === 1 && note.files ? note : undefined;
}

/** The noted files that are still not committed: those as Valox left them, and shared ones that were edited since. */
export function uncommittedFiles(root: string): { ours: string[]; edited: string[] } {
  const files = readUnfinished(root)?.files;
  const changed = files ? changedPaths(root).filter((path) => Object.hasOwn(files, path)) : [];
  const isOurs = (path: string): boolean => {
    const bytes = readBytes(join(root, path));
    return (bytes ? contentHash(bytes) : null) === files?.[path]?.hash;
  };
  return { ours: changed.filter(isOurs), edited: changed.filter((path) => !isOurs(path) && files?.[path]?.isShared) };
}

export function noteUnfinished(root: string, steps: readonly Step[], message?: string): void {
  const disk = openDisk(root);
  const earlier = readUnfinished(root);
  const written = steps.map(({ path, after, subject }) => [
    disk.realPathOf(path),
    { hash: after ? contentHash(after) : null, isShared: subject !== 'file' },
  ]);
  const files = { ...earlier?.files, ...Object.fromEntries(written) };
  writeFile(notePath(root), formatJson({ version: 1, message: message ?? earlier?.message, files }));
}

/** When the note was written, if there is one. */
export function notedAt(root: string): number | undefined {
  return stat(notePath(root))?.mtimeMs;
}

export function noteFinished(root: string): void {
  removeFile(notePath(root));
}
