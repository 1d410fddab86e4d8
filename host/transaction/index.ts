// The one writer of other people's files. Changes are made all or not at all: the old bytes go to an undo file first.
import { join } from 'node:path';
import type { Computer } from '../../core/computer.ts';
import { listFolder, removeFile, removeIfEmpty, writeFile } from '../files.ts';
import { withLock, withLockSync } from '../lock.ts';
import { makeChange, readUndo, rollBack, undoEntry, type FileChange, type Undo, type UndoEntry } from './undo.ts';

export { asItIs, isRemoval, type FileChange, type Undo, type UndoEntry } from './undo.ts';

/** What has one writer at a time: a repo, or Valox's files on this computer. */
export interface WriteScope {
  root: string;
  /** Holds the lock and the undo file, where no commit can plant one. */
  folder: string;
  /** Names the state that a transaction starts from, such as a commit. */
  startingPoint?(): string;
  /** Of what a killed command left, the entries that may still be undone. By default all. */
  stillUndoable?(undo: Undo): UndoEntry[];
}

export const UNDO_FILE = 'undo.json';

/** The plugin and the profile, with what they put in the agents' own folders. */
export function computerScope({ valoxHome }: Computer): WriteScope {
  return { root: valoxHome, folder: join(valoxHome, 'writing') };
}

/** Runs `work` as the only writer, after undoing whatever a killed one left half done. A dry run takes no lock. */
export async function asWriter<T>(scope: WriteScope, dryRun: boolean, work: () => T | Promise<T>): Promise<T> {
  if (dryRun) return work();
  return withLock(scope.folder, () => afterRecovery(scope, work)).finally(() => removeIfEmpty(scope.folder));
}

/** For a short write to a second scope, from inside `asWriter`. */
export function asWriterSync<T>(scope: WriteScope, work: () => T): T {
  try {
    return withLockSync(scope.folder, () => afterRecovery(scope, work));
  } finally {
    removeIfEmpty(scope.folder);
  }
}

function afterRecovery<T>(scope: WriteScope, work: () => T): T {
  const { root, folder } = scope;
  const undo = readUndo(join(folder, UNDO_FILE));
  if (undo) rollBack(root, { ...undo, entries: scope.stillUndoable?.(undo) ?? undo.entries });
  for (const { name } of listFolder(folder)) if (name.startsWith(UNDO_FILE)) removeFile(join(folder, name));
  return work();
}

/** The transactions under way, by their scope's folder. */
const open = new Map<string, Undo>();

/** All that `work` changes through `applyChanges` stands or falls together. It nests. Call it inside `asWriter`. */
export function atomically<T>({ root, folder }: WriteScope, work: (undo: Undo) => T): T {
  const outer = open.get(folder);
  const undo: Undo = outer ?? { version: 1, processId: process.pid, entries: [] };
  const start = undo.entries.length;
  const close = (): void => {
    if (!outer && undo.entries.length > 0) removeFile(join(folder, UNDO_FILE));
  };
  open.set(folder, undo);
  try {
    const result = work(undo);
    close();
    return result;
  } catch (thrown) {
    try {
      rollBack(root, { ...undo, entries: undo.entries.slice(start) });
      close();
    } catch {
      // The undo file stays, and the next command finishes the job.
    }
    throw thrown;
  } finally {
    if (!outer) open.delete(folder);
  }
}

/** Makes the changes in order, at most one for a path. Call it inside `asWriter`. */
export function applyChanges(scope: WriteScope, changes: readonly FileChange[]): void {
  if (changes.length === 0) return;
  atomically(scope, (undo) => {
    undo.from ??= scope.startingPoint?.();
    const entries = [...undo.entries, ...changes.map((change) => undoEntry(scope.root, change))];
    writeFile(join(scope.folder, UNDO_FILE), JSON.stringify({ ...undo, entries }), 0o600);
    undo.entries = entries;
    for (const change of changes) makeChange(change);
  });
}
