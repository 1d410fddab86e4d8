// Finishes what a killed run left: a write half made is taken back, and one that is whole gets its commit.
import { exists } from '../../../host/files.ts';
import { findGitFolder } from '../../../host/git/folder.ts';
import { commitPaths, type CommitOptions } from '../../../wiring/fleet/commit.ts';
import { clearAfterKilledGit } from '../../../wiring/fleet/killed-git.ts';
import { noteFinished, readUnfinished, uncommittedFiles } from '../../../wiring/fleet/unfinished.ts';
import { asOnlyWriter, interruptedRoot } from '../../../wiring/transaction.ts';

async function finish(root: string, options: CommitOptions): Promise<boolean> {
  if (!readUnfinished(root) && !interruptedRoot(root)) return false;
  return asOnlyWriter(root, false, () => {
    const { ours, edited } = uncommittedFiles(root);
    // What a person has edited since is theirs to commit, and the repo is skipped until they have.
    if (edited.length > 0) return false;
    clearAfterKilledGit(root, options.branch);
    if (ours.length > 0) commitPaths(root, ours, readUnfinished(root)?.message ?? 'Update agent rules', options);
    noteFinished(root);
    return ours.length > 0;
  });
}

/** Gives the repos that were committed. One that cannot be finished is left for the survey, which names it. */
export async function finishInterrupted(
  platform: string,
  repos: readonly string[],
  options: CommitOptions,
): Promise<string[]> {
  if (exists(platform) && findGitFolder(platform)?.workTree === platform) await finish(platform, {});
  const finished: string[] = [];
  for (const root of repos) if (await finish(root, options).catch(() => false)) finished.push(root);
  return finished;
}
