// Keeps a built marketplace in a folder, touching only the files that an earlier build listed as its own.
import { join } from 'node:path';
import { ValoxError } from '../core/findings.ts';
import type { FileOutput } from '../core/repo/outputs.ts';
import {
  exists,
  isFolder,
  linkStat,
  readBytes,
  readState,
  removeIfEmpty,
  stat,
  writeFile,
  writeJson,
} from '../host/files.ts';
import { removeFiles } from '../host/remove-files.ts';
import { isInsideRepo } from '../core/repo/paths.ts';

const LISTING = '.claude-plugin/valox-files.json';

interface Listing {
  version: number;
  files: string[];
}

/** Reads a file that only Valox writes. A damaged one counts as absent. */
export function readVersioned<T extends { version: number }>(path: string): Partial<T> {
  const stored = readState<T>(path);
  if (Number(stored?.version) > 1) throw new ValoxError(`${path} was written by a newer Valox.`, 'Use that version.');
  return stored ?? {};
}

function ownFiles(folder: string): string[] {
  const { files } = readVersioned<Listing>(join(folder, LISTING));
  return Array.isArray(files) ? files.filter((path) => typeof path === 'string' && isInsideRepo(path)) : [];
}

function isCurrent(path: string, { content, executable = false }: FileOutput): boolean {
  const hasRunBit = process.platform === 'win32' ? executable : ((stat(path)?.mode ?? 0) & 0o100) !== 0;
  return hasRunBit === executable && (readBytes(path)?.equals(Buffer.from(content)) ?? false);
}

/** Gives the number of files written or removed. Sessions run the plugin in place, so unchanged files are left alone. */
export function writeMarketplace(folder: string, files: readonly FileOutput[], dryRun: boolean): number {
  if (exists(folder) && !isFolder(folder)) throw new ValoxError(`${folder} is a file.`, 'Give --out a folder.');
  const owned = new Set(ownFiles(folder));
  const changed = files.filter((file) => !isCurrent(join(folder, file.path), file));
  const foreign = changed.find(({ path }) => !owned.has(path) && linkStat(join(folder, path)));
  if (foreign) {
    throw new ValoxError(
      `${join(folder, foreign.path)} exists, and Valox did not write it.`,
      'Move it away, or build into an empty folder.',
    );
  }
  const paths = new Set(files.map(({ path }) => path));
  const retired = [...owned].filter((path) => !paths.has(path));
  if (!dryRun) {
    removeFiles(folder, retired);
    writeJson(join(folder, LISTING), { version: 1, files: [...paths] } satisfies Listing);
    for (const { path, content, executable } of changed)
      writeFile(join(folder, path), content, executable ? 0o755 : 0o644);
  }
  return changed.length + retired.length;
}

/** Says whether there was one. */
export function removeMarketplace(folder: string, dryRun: boolean): boolean {
  const owned = ownFiles(folder);
  if (owned.length > 0 && !dryRun) {
    removeFiles(folder, [...owned, LISTING]);
    removeIfEmpty(folder);
  }
  return owned.length > 0;
}
