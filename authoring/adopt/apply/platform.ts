// Writes and commits the planned platform.
import { ValoxError } from '../../../core/findings.ts';
import type { Step } from '../../../core/plan/step.ts';
import { toBuffer } from '../../../core/text.ts';
import type { SourceFile } from '../../../core/sources/model.ts';
import { commitPaths } from '../../../wiring/fleet/commit.ts';
import { noteFinished, noteUnfinished } from '../../../wiring/fleet/unfinished.ts';
import { openDisk } from '../../../wiring/repo/disk.ts';
import { applySteps, asOnlyWriter } from '../../../wiring/transaction.ts';
import { createPlatformWhole } from '../../init.ts';
import { isVacant, openPlatform } from '../platform.ts';
import { workTreeLayers, type WorkTree } from '../../work-tree.ts';

function filesByPath(tree: WorkTree): Map<string, SourceFile> {
  return new Map(
    workTreeLayers(tree).flatMap(({ root, files }) => files.map((file) => [`${root}/${file.path}`, file])),
  );
}

function platformSteps(before: WorkTree, after: WorkTree): Step[] {
  const [was, is] = [filesByPath(before), filesByPath(after)];
  return [...new Set([...was.keys(), ...is.keys()])].flatMap((path): Step[] => {
    const [old, file] = [was.get(path), is.get(path)];
    if (old && file && toBuffer(old.bytes).equals(file.bytes) && old.executable === file.executable) return [];
    return [
      { path, drift: 'stale', subject: 'file', before: old?.bytes, after: file?.bytes, executable: file?.executable },
    ];
  });
}

/** Gives the new commit, or nothing when the platform is as planned already. */
export async function commitPlatform(
  folder: string,
  planned: { before: WorkTree; after: WorkTree },
  message: string,
): Promise<string | undefined> {
  const isMade = isVacant(folder);
  if (isMade) await createPlatformWhole(folder, { empty: true });
  return asOnlyWriter(folder, false, () => {
    const now = openPlatform(folder).tree;
    if (!isMade && platformSteps(planned.before, now).length > 0)
      throw new ValoxError(`${folder} changed while adopt was waiting, so nothing was written.`, 'Run adopt again.');
    const steps = platformSteps(now, planned.after);
    if (steps.length === 0) return undefined;
    noteUnfinished(folder, steps, message);
    applySteps(openDisk(folder), steps);
    const commit = commitPaths(
      folder,
      steps.map(({ path }) => path),
      message,
      {},
    );
    noteFinished(folder);
    return commit;
  });
}
