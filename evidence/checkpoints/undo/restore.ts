// Puts a checkpoint back, after keeping one of everything that this replaces.
import { join } from 'node:path';
import { errorMessage, ValoxError } from '../../../core/findings.ts';
import { quietly } from '../../../core/quietly.ts';
import { linkStat, removeFolder } from '../../../host/files.ts';
import { makeChange } from '../../../host/transaction/undo.ts';
import { keptBytes } from '../../state/exact.ts';
import { withCheckedOut } from '../committed.ts';
import { packGitWork, restoreGitWork, unpackObjects } from '../git-work.ts';
import { settleCheckpoint } from '../keep/settle.ts';
import { copyFiles, takeCheckpoint } from '../keep/take.ts';
import { checkpointFolder, readCheckpoint } from '../store.ts';
import { isLink, isSameVersion, readContent, versionOnDisk } from '../versions.ts';
import type { Opened } from './find.ts';
import { findLosses, isBlocked, type FileLoss, type GitLoss, type Risk } from './losses.ts';

type Filled = FileLoss & { bytes?: Buffer };

export interface Step {
  kind: 'file' | GitLoss['kind'];
  /** A path from the work tree's root, a stash's message or a branch. */
  name: string;
  /** `remove` takes back what an earlier undo brought. */
  action: 'restore' | 'remove';
  risk: Risk;
  done: boolean;
  error?: string;
}

export interface Undone {
  steps: Step[];
  /** The checkpoint that undoes this undo. */
  wayBack?: string;
  /** Why there is none. */
  noWayBack?: string;
}

function withBytes(folder: string, { checkpoint, contents }: Opened, losses: FileLoss[], dryRun: boolean): Filled[] {
  const copied = losses.filter(({ before }) => before);
  const bytes =
    copied.length > 0
      ? keptBytes(
          folder,
          copied.map(({ before }) => before!.blob),
        )
      : [];
  const filled = [
    ...losses.filter(({ before, committed }) => !before && !committed),
    ...copied.map((loss, index) => ({ ...loss, bytes: bytes[index] })),
  ];
  const committed = losses.filter((loss) => loss.committed);
  if (committed.length === 0) return filled;
  if (!dryRun) unpackObjects(checkpoint.workTree, folder);
  const fromCommit = withCheckedOut(
    checkpoint.workTree,
    contents.head!,
    committed.map(({ path }) => path),
    (root) =>
      committed.map((loss) => ({
        ...loss,
        before: versionOnDisk(root, loss.path),
        bytes: readContent(join(root, loss.path)),
      })),
  );
  return [...filled, ...fromCommit.filter(({ before, now }) => before && !isSameVersion(before, now))];
}

/** Throws unless everything that is about to be replaced has been kept. */
function keepPresent(valoxHome: string, { checkpoint }: Opened, files: Filled[], work: GitLoss[]): string | undefined {
  const { id, workTree, startedIn } = checkpoint;
  return takeCheckpoint(valoxHome, { command: `valox undo ${id}`, workTree, startedIn }, (store) => {
    const present = files.filter(({ now }) => now).map(({ path }) => path);
    const copied = copyFiles({ workTree, store, paths: [], choose: () => present });
    const [lost] = copied.leftOut;
    if (lost) throw new Error(`${lost.path} is too large to keep, or cannot be read`);
    const absent = files.filter(({ now }) => !now).map(({ path }) => ({ path }));
    const git = work.map(({ kind, name, now }) => ({ kind, name, before: now }));
    const bytes = copied.bytes + packGitWork(workTree, store, git);
    return { settled: false, areas: [], files: [...copied.files, ...absent], git, leftOut: [], bytes };
  });
}

function restoreFile(workTree: string, { path, before, bytes }: Filled): void {
  const full = join(workTree, path);
  if (isBlocked(workTree, path)) throw new Error('something is in its way');
  if (!before) return makeChange({ path: full, tidyBelow: workTree });
  if (linkStat(full)?.isDirectory()) removeFolder(full);
  makeChange(
    isLink(before) ? { path: full, link: String(bytes) } : { path: full, content: bytes, mode: before.mode & 0o777 },
  );
}

export function undoCheckpoint(
  valoxHome: string,
  opened: Opened,
  { force, dryRun }: { force: boolean; dryRun: boolean },
): Undone {
  const { id, workTree } = opened.checkpoint;
  const folder = checkpointFolder(valoxHome, id);
  const losses = findLosses(workTree, opened.contents);
  const files = withBytes(folder, opened, losses.files, dryRun);
  const isDue = ({ risk }: { risk: Risk }): boolean => risk !== 'blocked' && (risk !== 'later' || force);
  const [dueFiles, dueWork] = [files.filter(isDue), losses.git.filter(isDue)];

  const undone: Undone = { steps: [] };
  try {
    if (!dryRun && dueFiles.length + dueWork.length > 0)
      undone.wayBack = keepPresent(valoxHome, opened, dueFiles, dueWork);
  } catch (thrown) {
    // An agent's sandbox may forbid writing there. To replace only what the call left, or nothing, needs no way back.
    undone.noWayBack = errorMessage(thrown).split('\n')[0];
    if ([...dueFiles, ...dueWork].some(({ risk }) => risk !== 'safe'))
      throw new ValoxError(
        `Nothing was changed, since what this undo would replace could not be kept first: ${undone.noWayBack}.`,
        'Move those files aside and run it again. `valox undo --dry-run` names them.',
      );
  }

  const attempt = (loss: Filled | GitLoss, kind: Step['kind'], name: string, restore: () => void): void => {
    const action = loss.before === undefined ? 'remove' : 'restore';
    const step: Step = { kind, name, action, risk: loss.risk, done: isDue(loss) };
    try {
      if (step.done && !dryRun) restore();
      undone.steps.push(step);
    } catch (thrown) {
      undone.steps.push({ ...step, done: false, error: errorMessage(thrown) });
    }
  };
  for (const file of files) attempt(file, 'file', file.path, () => restoreFile(workTree, file));
  if (dueWork.length > 0 && !dryRun) quietly(() => unpackObjects(workTree, folder));
  for (const loss of losses.git) {
    const name = loss.kind === 'stash' ? (loss.before ?? loss.now!) : loss.name;
    attempt(loss, loss.kind, name, () => restoreGitWork(workTree, loss));
  }
  const wayBack = undone.wayBack && readCheckpoint(valoxHome, undone.wayBack);
  if (wayBack) quietly(() => settleCheckpoint(valoxHome, wayBack));
  return undone;
}
