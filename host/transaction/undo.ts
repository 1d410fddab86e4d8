// The undo record: what stood at each path before a transaction, and how to put it back.
import { dirname, relative, resolve } from 'node:path';
import { ValoxError } from '../../core/findings.ts';
import { contentHash } from '../../core/repo/manifest.ts';
import {
  exists,
  isFolder,
  linkStat,
  listFiles,
  readBytes,
  readLink,
  readState,
  removeFile,
  removeFolder,
  removeIfEmpty,
  temporaryPath,
  writeFile,
} from '../files.ts';
import { replaceWithLink } from '../links.ts';

/** What a path is to hold: content, a symbolic link, or with neither, nothing. */
export interface FileChange {
  /** Absolute. A link at the path itself is replaced, not followed. */
  path: string;
  content?: Uint8Array | string;
  link?: string;
  /** By default a file keeps its mode. */
  mode?: number;
  /** Empty folders below this one go, if they are in the way or left behind. By default none does. */
  tidyBelow?: string;
}

/** Paths are from the root, so that the record survives a move. */
export interface UndoEntry {
  path: string;
  before?: string;
  beforeLink?: string;
  mode?: number;
  afterHash?: string;
  afterLink?: string;
  /** By default the root. */
  tidyBelow?: string;
}

export interface Undo {
  version: 1;
  processId: number;
  /** The scope's starting point. */
  from?: string;
  entries: UndoEntry[];
}

/** A change that gives `path` what it holds now. With another path, it makes a copy. */
export function asItIs(path: string): FileChange {
  const stats = linkStat(path);
  if (stats?.isSymbolicLink()) return { path, link: readLink(path) };
  return stats?.isFile() ? { path, content: readBytes(path), mode: stats.mode } : { path };
}

export function isRemoval({ content, link }: FileChange): boolean {
  return content === undefined && link === undefined;
}

export function makeChange({ path, content, link, mode, tidyBelow }: FileChange): void {
  if (tidyBelow && content !== undefined && linkStat(path)?.isDirectory() && listFiles(path).length === 0)
    removeFolder(path);
  if (content !== undefined) return writeFile(path, content, mode);
  if (link !== undefined) return replaceWithLink(path, link);
  removeFile(path);
  if (!tidyBelow) return;
  let folder = dirname(path);
  while (folder.length > tidyBelow.length && (removeIfEmpty(folder) || !exists(folder))) folder = dirname(folder);
}

const hashed = ({ content }: FileChange): string | undefined =>
  content === undefined ? undefined : contentHash(content);

export function undoEntry(root: string, change: FileChange): UndoEntry {
  const fromRoot = (path: string): string => relative(root, path).replaceAll('\\', '/');
  const { content, link, mode } = asItIs(change.path);
  return {
    path: fromRoot(change.path),
    before: content && Buffer.from(content).toString('base64'),
    beforeLink: link,
    mode,
    afterHash: hashed(change),
    afterLink: change.link,
    tidyBelow: fromRoot(change.tidyBelow ?? dirname(change.path)) || undefined,
  };
}

function restore(root: string, entry: UndoEntry, processId: number): void {
  const path = resolve(root, entry.path);
  removeFile(temporaryPath(path, processId));
  const now = asItIs(path);
  const old: FileChange = {
    path,
    content: entry.before === undefined ? undefined : Buffer.from(entry.before, 'base64'),
    link: entry.beforeLink,
    mode: entry.mode,
    tidyBelow: resolve(root, entry.tidyBelow ?? ''),
  };
  // Anything else there is either still the old file, or something the user has written since.
  const isOurWrite = hashed(now) === entry.afterHash && now.link === entry.afterLink;
  if (!isRemoval(old)) return isOurWrite ? makeChange(old) : undefined;
  if ((isOurWrite || isRemoval(now)) && !isFolder(path)) makeChange(old);
}

export function rollBack(root: string, { processId, entries }: Undo): void {
  for (const entry of entries.toReversed()) restore(root, entry, processId);
}

export function readUndo(file: string): Undo | undefined {
  const undo = readState<Undo>(file);
  if (Number(undo?.version) > 1)
    throw new ValoxError(`A newer Valox was interrupted, and left ${file}.`, 'Run that version again.');
  return Array.isArray(undo?.entries) ? undo : undefined;
}
