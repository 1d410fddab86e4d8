// Reads a platform's history. Its folder may be named by a stranger's .valox.json, so nothing here may reach a remote.
import { ValoxError } from '../../core/findings.ts';
import { LIMITS } from '../../core/limits.ts';
import type { GitObject } from '../../core/snapshot/objects.ts';
import { formatBytes } from '../../core/text.ts';
import { errorCode } from '../files.ts';
import { git, runGit, tryGit, type GitOptions } from './run.ts';

// A partial clone fetches a missing object on its own, with whatever ssh command its configuration names.
const OFFLINE: GitOptions = { env: { GIT_ALLOW_PROTOCOL: 'none', GIT_NO_LAZY_FETCH: '1' } };

/** Where a fetched copy keeps what the remote calls HEAD. */
export const REMOTE_HEAD = 'refs/valox/head';

export function askPlatform(folder: string, args: readonly string[]): string | undefined {
  return tryGit(folder, args, OFFLINE);
}

export interface NamedObject extends GitObject {
  id: string;
}

/** The objects that `names` (ids, or forms such as `<commit>:<path>`) stand for. A missing one is left out. */
export function readObjects(folder: string, names: readonly string[]): Map<string, NamedObject> {
  const objects = new Map<string, NamedObject>();
  if (names.length === 0) return objects;
  const { status, stdout, stderr } = readBatch(folder, names);
  if (status !== 0) throw new ValoxError(`git could not read the platform at ${folder}: ${stderr}`);
  let at = 0;
  for (const name of names) {
    const headerEnd = stdout.indexOf('\n', at);
    const [, id, type, size] = /^([0-9a-f]+) (\w+) (\d+)$/.exec(stdout.toString('latin1', at, headerEnd)) ?? [];
    at = headerEnd + 1;
    if (!id) continue;
    objects.set(name, { id, type: type as GitObject['type'], bytes: stdout.subarray(at, at + Number(size)) });
    at += Number(size) + 1;
  }
  return objects;
}

function readBatch(folder: string, names: readonly string[]): ReturnType<typeof runGit> {
  try {
    return runGit(folder, ['cat-file', '--batch'], {
      ...OFFLINE,
      input: `${names.join('\n')}\n`,
      mostBytes: LIMITS.sourceTotalBytes * 1.1,
    });
  } catch (thrown) {
    if (errorCode(thrown) !== 'ENOBUFS') throw thrown;
    throw new ValoxError(
      `The sources add up to over ${formatBytes(LIMITS.sourceTotalBytes)}, which is past what Valox accepts.`,
      'Remove the large files from the platform, commit, and run the command again.',
    );
  }
}

export interface TreeFile {
  path: string;
  mode: string;
  id: string;
  /** NaN for a submodule. */
  size: number;
}

/** Everything in a commit but its folders. */
export function listTree(folder: string, commit: string): TreeFile[] {
  let listing: string;
  try {
    listing = git(folder, ['ls-tree', '-r', '-z', '--long', '--full-tree', commit], {
      ...OFFLINE,
      mostBytes: LIMITS.sourceTotalBytes,
    });
  } catch (thrown) {
    if (errorCode(thrown) !== 'ENOBUFS') throw thrown;
    throw new ValoxError(
      `The repo's list of files is over ${formatBytes(LIMITS.sourceTotalBytes)}, which is past what Valox accepts.`,
    );
  }
  return [...listing.matchAll(/(\d+) \w+ (\w+) +(\S+)\t([^\0]*)\0/g)].map(
    ([, mode = '', id = '', size, path = '']) => ({ path, mode, id, size: Number(size) }),
  );
}

export function isAncestor(folder: string, older: string, newer: string): boolean {
  return askPlatform(folder, ['merge-base', '--is-ancestor', older, newer]) !== undefined;
}

const ANCESTORS_KEPT = 250;

/** The latest commits before `commit`, each as its first eight digits. */
export function recentAncestors(folder: string, commit: string): string[] {
  const ids = askPlatform(folder, ['rev-list', '--skip=1', `--max-count=${ANCESTORS_KEPT}`, commit]);
  return ids ? ids.split('\n').map((id) => id.slice(0, 8)) : [];
}

export function resolveCommit(folder: string, revision: string): string | undefined {
  return askPlatform(folder, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${revision}^{commit}`]);
}
