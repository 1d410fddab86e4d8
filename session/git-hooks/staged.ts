// What a commit in progress holds, read from git's index and never from the work tree.
import { git, runGit } from '../../host/git/run.ts';

/** A commit of named paths, or with -a, uses an index of its own, which GIT_INDEX_FILE names. */
export const IN_HOOK = { keepRepoVariables: true } as const;

export interface StagedFile {
  path: string;
  /** The blobs' ids; absent for a new file, a deleted one and a submodule. */
  before?: string;
  after?: string;
}

export function stagedFiles(root: string): StagedFile[] {
  const listing = git(root, ['diff', '--cached', '--raw', '-z', '--no-abbrev', '--no-renames'], IN_HOOK);
  const blob = (mode = '', id?: string): string | undefined => (/^1[02]0/.test(mode) ? id : undefined);
  return [...listing.matchAll(/:(\d+) (\d+) (\w+) (\w+) \w+\0([^\0]+)\0/g)].map(
    ([, oldMode, newMode, oldId, newId, path = '']) => ({
      path,
      before: blob(oldMode, oldId),
      after: blob(newMode, newId),
    }),
  );
}

function blobSizes(root: string, ids: readonly string[]): number[] {
  const sizes = git(root, ['cat-file', '--batch-check=%(objectsize)'], { ...IN_HOOK, input: `${ids.join('\n')}\n` });
  return sizes.split('\n').map(Number);
}

/** Each name is an id or `REVISION:PATH`. One that is missing gives no bytes. */
export function readBlobs(root: string, names: readonly (string | undefined)[]): Buffer[] {
  const input = names.map((name) => `${name ?? '0'.repeat(40)}\n`).join('');
  const { stdout } = runGit(root, ['cat-file', '--batch=%(objectsize)'], { ...IN_HOOK, input });
  let at = 0;
  return names.map(() => {
    const start = stdout.indexOf('\n', at) + 1;
    const size = Number(stdout.toString('latin1', at, start));
    at = Number.isNaN(size) ? start : start + size + 1;
    return stdout.subarray(start, start + (size || 0));
  });
}

export const LARGEST_BLOB = 16 * 1024 * 1024;
/** Blobs are read a batch at a time, which bounds both the memory and the number of git processes. */
const BATCH_BYTES = 64 * 1024 * 1024;

/** Each blob's place in `ids`, with its bytes unless it is too large. */
export function* eachBlob(root: string, ids: readonly string[]): Generator<[number, Buffer | undefined]> {
  const batches: number[][] = [];
  let total = 0;
  for (const [index, size] of (ids.length > 0 ? blobSizes(root, ids) : []).entries()) {
    if (size <= LARGEST_BLOB) (batches[Math.floor((total += size) / BATCH_BYTES)] ??= []).push(index);
    else yield [index, undefined];
  }
  for (const batch of batches) {
    const blobs = readBlobs(
      root,
      batch.map((index) => ids[index]),
    );
    for (const [at, index] of batch.entries()) yield [index, blobs[at]];
  }
}
