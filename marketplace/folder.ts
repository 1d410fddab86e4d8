// Keeps a built marketplace in a folder, touching only the files that an earlier build listed as its own.
import { dirname, join } from 'node:path';
import { ValoxError } from '../core/findings.ts';
import type { Computer } from '../core/computer.ts';
import { formatJson } from '../core/formats/json.ts';
import type { FileOutput } from '../core/repo/outputs.ts';
import { exists, isFolder, linkStat, readBytes, readState, stat } from '../host/files.ts';
import { applyChanges, asWriter, computerScope, type FileChange } from '../host/transaction/index.ts';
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

function change(folder: string, path: string, content?: FileOutput['content'], mode?: number): FileChange {
  return { path: join(folder, path), content, mode, tidyBelow: folder };
}

/** The changes that make `folder` hold `files`. Sessions run the plugin in place, so unchanged files are left alone. */
export function marketplaceChanges(folder: string, files: readonly FileOutput[]): FileChange[] {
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
  if (changed.length + retired.length === 0 && owned.size === paths.size) return [];
  return [
    ...retired.map((path) => change(folder, path)),
    change(folder, LISTING, formatJson({ version: 1, files: [...paths] } satisfies Listing)),
    ...changed.map(({ path, content, executable }) => change(folder, path, content, executable ? 0o755 : 0o644)),
  ];
}

export function marketplaceRemoval(folder: string): FileChange[] {
  const owned = ownFiles(folder);
  return owned.length === 0
    ? []
    : [...owned, LISTING].map((path) => ({ path: join(folder, path), tidyBelow: dirname(folder) }));
}

/** Says whether anything changed, or would. */
export function writeMarketplace(
  folder: string,
  files: readonly FileOutput[],
  computer: Computer,
  dryRun: boolean,
): Promise<boolean> {
  const scope = computerScope(computer);
  return asWriter(scope, dryRun, () => {
    const changes = marketplaceChanges(folder, files);
    if (!dryRun) applyChanges(scope, changes);
    return changes.length > 0;
  });
}
