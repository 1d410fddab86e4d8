import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { linkStat, readBytes, readLink } from '../../host/files.ts';
import { BOUNDS, type Version } from './model.ts';

const FILE_TYPE = 0o170000;
const RUN_BIT = 0o100;

export const isLink = ({ mode }: Version): boolean => (mode & FILE_TYPE) === 0o120000;

/** A file's bytes, or a link's target. */
export function readContent(path: string): Buffer | undefined {
  return linkStat(path)?.isSymbolicLink() ? Buffer.from(readLink(path)) : readBytes(path);
}

/** Undefined where there is no file or link. One that is too large to keep is known by its size and time. */
export function versionOnDisk(root: string, path: string): Version | undefined {
  const stats = linkStat(join(root, path));
  if (!stats?.isFile() && !stats?.isSymbolicLink()) return undefined;
  const bytes = stats.size > BOUNDS.largestFile ? undefined : readContent(join(root, path));
  const blob = bytes
    ? createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex')
    : `${stats.size} ${stats.mtimeMs}`;
  return { blob, mode: stats.mode };
}

export function isSameVersion(a: Version | undefined, b: Version | undefined): boolean {
  return a && b ? a.blob === b.blob && ((a.mode ^ b.mode) & (FILE_TYPE | RUN_BIT)) === 0 : a === b;
}
