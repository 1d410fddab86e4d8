// A repo's transaction: a plan's steps as changes to files, with the undo file in .git.
import { join } from 'node:path';
import { ValoxError } from '../core/findings.ts';
import type { Step } from '../core/plan/step.ts';
import { exists, realPath, stat } from '../host/files.ts';
import { findGitFolder } from '../host/git/folder.ts';
import { stageRunBits } from '../host/git/run-bits.ts';
import {
  applyChanges,
  asWriter,
  atomically,
  UNDO_FILE,
  type FileChange,
  type WriteScope,
} from '../host/transaction/index.ts';
import type { RepoDisk } from './repo/disk.ts';
import { headCommit, stillUndoable } from './stale-undo.ts';

export function repoScope(root: string): WriteScope {
  const git = findGitFolder(realPath(root) ?? root);
  if (!git) throw new ValoxError(`${root} is not a git repo.`, 'Run `git init` there first.');
  const { workTree, own } = git;
  return {
    root: workTree,
    folder: join(own, 'valox-write'),
    startingPoint: () => headCommit(workTree),
    stillUndoable: (undo) => stillUndoable(workTree, undo),
  };
}

export function undoFile(root: string): string | undefined {
  return findGitFolder(root) && join(repoScope(root).folder, UNDO_FILE);
}

/** Runs `work` as the repo's only writer, after undoing whatever a killed one left half done. */
export async function asOnlyWriter<T>(root: string, dryRun: boolean, work: () => T | Promise<T>): Promise<T> {
  return dryRun ? work() : asWriter(repoScope(root), false, work);
}

function stepChange(disk: RepoDisk, { path: shown, after, executable }: Step): FileChange {
  const path = join(disk.root, disk.realPathOf(shown));
  const mode = stat(path)?.mode;
  const withRunBit = executable ? (mode ?? 0o644) | 0o111 : mode && mode & ~0o111;
  return { path, content: after, mode: executable === undefined ? mode : withRunBit, tidyBelow: disk.root };
}

/** Without this, a commit made on Windows would drop the run bit for everyone else. */
function recordRunBits(disk: RepoDisk, steps: readonly Step[]): void {
  const concerned = steps.filter(({ executable, drift, after }) => executable || drift === 'run-bit' || !after);
  if (concerned.length === 0 || disk.hasRunBits()) return;
  const wrong = concerned.filter(({ path, executable = false }) => disk.isExecutable(path) === !executable);
  // A script that was staged for its run bit must not stay in the index once it is gone.
  const changeFor = ({ after, executable }: Step): string => (!after ? 'remove' : executable ? '+x' : '-x');
  for (const change of ['remove', '+x', '-x'] as const) {
    const paths = wrong.filter((step) => changeFor(step) === change).map(({ path }) => disk.realPathOf(path));
    stageRunBits(disk.root, paths, change);
  }
}

/** Takes a plan's steps all or not at all. Call it inside `asOnlyWriter`. */
export function applySteps(disk: RepoDisk, steps: readonly Step[]): void {
  if (steps.length === 0) return;
  const scope = repoScope(disk.root);
  atomically(scope, () => {
    // Deletes come first: they may clear the way for a folder, or for the same name in another case.
    for (const batch of [steps.filter(({ after }) => !after), steps.filter(({ after }) => after)])
      applyChanges(
        scope,
        batch.map((step) => stepChange(disk, step)),
      );
    recordRunBits(disk, steps);
  });
}

/** The repo around `folder`, if a command was killed while writing there. It may have no .valox.json just now. */
export function interruptedRoot(folder: string): string | undefined {
  const file = undoFile(folder);
  return file && exists(file) ? findGitFolder(folder)?.workTree : undefined;
}
