// Takes a plan's steps all or not at all. The old bytes go to an undo file in .git first, where no commit can plant one.
import { join } from 'node:path';
import { ValoxError } from '../core/findings.ts';
import { contentHash } from '../core/repo/manifest.ts';
import type { Step } from '../core/plan/step.ts';
import { toBuffer } from '../core/text.ts';
import {
  exists,
  isFolder,
  listFolder,
  readBytes,
  readState,
  removeFile,
  removeFolder,
  removeIfEmpty,
  stat,
  temporaryPath,
  writeFile,
} from '../host/files.ts';
import { findGitFolder } from '../host/git/folder.ts';
import { withLock } from '../host/lock.ts';
import { removeFiles } from '../host/remove-files.ts';
import { stageRunBit } from '../host/git/run-bits.ts';
import type { RepoDisk } from './repo/disk.ts';

interface UndoEntry {
  /** From the root, with links followed. */
  path: string;
  before?: string;
  mode?: number;
  afterHash?: string;
}

interface Undo {
  version: 1;
  processId: number;
  entries: UndoEntry[];
}

function stateFolder(root: string): string | undefined {
  const folder = findGitFolder(root);
  return folder && join(folder.own, 'valox-write');
}

export function undoFile(root: string): string | undefined {
  const folder = stateFolder(root);
  return folder && join(folder, 'undo.json');
}

function restore(root: string, { path, before, mode, afterHash }: UndoEntry, processId: number): void {
  const absolute = join(root, path);
  removeFile(temporaryPath(absolute, processId));
  const now = readBytes(absolute);
  // Anything else there is either still the old file, or something the user has written since.
  const isOurWrite = (now && contentHash(now)) === afterHash;
  if (before !== undefined && isOurWrite) writeFile(absolute, Buffer.from(before, 'base64'), mode);
  if (before === undefined && (isOurWrite || !now) && !isFolder(absolute)) removeFiles(root, [path]);
}

function rollBack(root: string, { processId, entries }: Undo): void {
  for (const entry of entries.toReversed()) restore(root, entry, processId);
}

/** Runs `work` as the repo's only writer, after undoing whatever a killed one left half done. */
export async function asOnlyWriter<T>(root: string, dryRun: boolean, work: () => T | Promise<T>): Promise<T> {
  if (dryRun) return work();
  const folder = stateFolder(root);
  if (!folder) throw new ValoxError(`${root} is not a git repo.`, 'Run `git init` there first.');
  return withLock(folder, () => {
    const undo = readState<Undo>(join(folder, 'undo.json'));
    if (undo) rollBack(root, undo);
    for (const { name } of listFolder(folder)) if (name.startsWith('undo.json')) removeFile(join(folder, name));
    return work();
  }).finally(() => removeIfEmpty(folder));
}

function applyStep(root: string, path: string, { after, executable }: Step): void {
  if (!after) return removeFiles(root, [path]);
  const absolute = join(root, path);
  if (isFolder(absolute)) removeFolder(absolute);
  const mode = stat(absolute)?.mode;
  const withRunBit = executable ? (mode ?? 0o644) | 0o111 : mode && mode & ~0o111;
  writeFile(absolute, after, executable === undefined ? mode : withRunBit);
}

/** Without this, a commit made on Windows would drop the run bit for everyone else. */
function recordRunBits(disk: RepoDisk, steps: readonly Step[]): void {
  for (const { path, executable } of steps.filter((step) => step.executable || step.drift === 'run-bit')) {
    if (disk.hasRunBits() || disk.isExecutable(path) === executable) continue;
    stageRunBit(disk.root, disk.realPathOf(path), executable === true);
  }
}

/** Call it inside `asOnlyWriter`. */
export function applySteps(disk: RepoDisk, steps: readonly Step[]): void {
  if (steps.length === 0) return;
  const { root } = disk;
  // Deletes come first: they may clear the way for a folder, or for the same name in another case.
  const ordered = [...steps.filter(({ after }) => !after), ...steps.filter(({ after }) => after)];
  const entries = ordered.map(({ path, before, after }) => ({
    path: disk.realPathOf(path),
    before: before && toBuffer(before).toString('base64'),
    mode: before && stat(join(root, path))?.mode,
    afterHash: after && contentHash(after),
  }));
  const undo: Undo = { version: 1, processId: process.pid, entries };
  const file = undoFile(root) as string;
  writeFile(file, JSON.stringify(undo), 0o600);
  try {
    for (const step of ordered) applyStep(root, disk.realPathOf(step.path), step);
  } catch (thrown) {
    try {
      rollBack(root, undo);
      removeFile(file);
    } catch {
      // The undo file stays, and the next command finishes the job.
    }
    throw thrown;
  }
  removeFile(file);
  recordRunBits(disk, steps);
}

/** The repo around `folder`, if a command was killed while writing there. It may have no .valox.json just now. */
export function interruptedRoot(folder: string): string | undefined {
  const file = undoFile(folder);
  return file && exists(file) ? findGitFolder(folder)?.workTree : undefined;
}
