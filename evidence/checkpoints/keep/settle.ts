// After the call: what it really changed, and what it left there, so that later work can be told from its own.
import { join } from 'node:path';
import { quietly } from '../../../core/quietly.ts';
import { linkStat, removeFolder } from '../../../host/files.ts';
import type { LeftOut } from '../../state/exact.ts';
import { changedCommittedFiles } from '../committed.ts';
import { headCommit, packObjects, presentValues } from '../git-work.ts';
import type { Checkpoint, Contents } from '../model.ts';
import { checkpointFolder, readContents, saveCheckpoint } from '../store.ts';
import { isSameVersion, versionOnDisk } from '../versions.ts';
import { isEmpty } from './take.ts';

/** Of what was left out, that which is gone or has changed. */
export function touchedSince(workTree: string, leftOut: readonly LeftOut[], time: number): LeftOut[] {
  return leftOut.filter(({ path }) => (linkStat(join(workTree, path))?.ctimeMs ?? Infinity) > time);
}

function narrowed({ workTree, at }: Checkpoint, contents: Contents): Contents {
  const files = [...contents.files, ...changedCommittedFiles(workTree, contents)]
    .map((file) => ({ ...file, after: versionOnDisk(workTree, file.path) }))
    .filter(({ before, after, committed }) => committed || !isSameVersion(before, after));
  // The call may have removed the whole work tree.
  const present = quietly(() => presentValues(workTree, contents.git)) ?? [];
  const git = contents.git
    .map((entry, index) => ({ ...entry, after: present[index] }))
    .filter(({ before, after }) => before !== after);
  // A build that rewrites its ignored output is no loss, and would hide the checkpoints that matter.
  const isOnlyBuild = files.length === 0 && contents.areas.every(({ harm }) => harm === 'unknown');
  const leftOut = isOnlyBuild ? [] : touchedSince(workTree, contents.leftOut, at);
  return { ...contents, settled: true, notLeftToHead: undefined, files, git, leftOut };
}

/** A checkpoint of a call that destroyed nothing is dropped. */
export function settleCheckpoint(valoxHome: string, checkpoint: Checkpoint): void {
  const { id, workTree } = checkpoint;
  const folder = checkpointFolder(valoxHome, id);
  const contents = narrowed(checkpoint, readContents(valoxHome, checkpoint));
  if (isEmpty(contents)) return removeFolder(folder);
  const { head, files } = contents;
  const mayLoseHead = head && files.some(({ committed }) => committed) && headCommit(workTree) !== head;
  const packed = mayLoseHead ? quietly(() => packObjects(workTree, join(folder, 'head.pack'), [head])) : 0;
  saveCheckpoint(valoxHome, { ...checkpoint, bytes: checkpoint.bytes + (packed ?? 0) }, contents);
}
