// Ejects or uninstalls one repo of a fleet, and commits that.
import type { Computer } from '../../core/computer.ts';
import { error, errorMessage } from '../../core/findings.ts';
import type { Step } from '../../core/plan/step.ts';
import { forgetRepo, rememberedRepos, rememberRepo } from '../platform/registry.ts';
import { isPrivateInstall } from '../repo/config.ts';
import type { WriteOptions } from '../repo/converge.ts';
import { openDisk } from '../repo/disk.ts';
import { ejectRepo } from '../repo/eject/index.ts';
import { uninstallRepo, type Left } from '../repo/uninstall.ts';
import { asOnlyWriter, interruptedRoot } from '../transaction.ts';
import { commitPaths, refuseMidMerge, refuseUncommittable, type CommitOptions } from './commit.ts';
import { findGitRepos, findWiredRepos, isWired } from './find.ts';
import { thrownFindings } from './jobs.ts';
import { clearAfterKilledGit } from './killed-git.ts';
import { noteFinished, noteUnfinished, readUnfinished, uncommittedFiles } from './unfinished.ts';

const WAYS_OUT = {
  eject: { leave: ejectRepo, result: 'ejected', message: "Remove Valox, and keep the agents' rules as plain files" },
  uninstall: { leave: uninstallRepo, result: 'uninstalled', message: 'Remove Valox and the rules that it delivered' },
} as const;

export type WayOut = keyof typeof WAYS_OUT;

export interface LeftRow extends Left {
  result: 'ejected' | 'uninstalled' | 'skipped';
  commit?: string;
}

/** The way that a run took out of this repo, if it ended before its commit. */
function uncommittedWay(root: string): WayOut | undefined {
  if (isWired(root) || interruptedRoot(root)) return undefined;
  const noted = readUnfinished(root)?.message;
  const way = (Object.keys(WAYS_OUT) as WayOut[]).find((each) => WAYS_OUT[each].message === noted);
  return way && uncommittedFiles(root).ours.length > 0 ? way : undefined;
}

/** The wired repos, and those that a killed run left half way out. */
export function findReposToLeave(roots: readonly string[], computer: Computer): string[] {
  const all = roots.length > 0 ? findGitRepos(roots) : rememberedRepos(computer);
  const halfOut = all.filter((root) => !isWired(root) && (interruptedRoot(root) ?? uncommittedWay(root)));
  return halfOut.length > 0 ? [...all.filter(isWired), ...halfOut] : findWiredRepos(roots, computer);
}

function leftToCommit(root: string, commit: CommitOptions): string[] {
  refuseMidMerge(root);
  clearAfterKilledGit(root, commit.branch);
  const left = uncommittedFiles(root);
  refuseUncommittable(root, [], left, commit);
  return left.ours;
}

function commitLeaving(root: string, steps: readonly Step[], message: string, commit: CommitOptions): string {
  const disk = openDisk(root);
  const paths = steps.length > 0 ? steps.map(({ path }) => disk.realPathOf(path)) : leftToCommit(root, commit);
  noteUnfinished(root, [], message);
  const id = commitPaths(root, paths, message, commit);
  noteFinished(root);
  return id;
}

/** Never throws: one repo's trouble must not stop the rest. */
export async function leaveAndCommit(
  root: string,
  way: WayOut,
  options: WriteOptions,
  asked?: CommitOptions,
): Promise<LeftRow> {
  const commit = isPrivateInstall(root) ? undefined : asked;
  const taken = uncommittedWay(root);
  const { leave, result, message } = WAYS_OUT[taken ?? way];
  const beforeWriting = (steps: readonly Step[]): void => {
    refuseMidMerge(root);
    // Eject carries a hand edit along, so whole files can hold the user's work too.
    const touched = steps.map((step): Step => (way === 'eject' ? { ...step, subject: 'block' } : step));
    if (commit) refuseUncommittable(root, touched, { ours: [], edited: [] }, commit);
    if (commit && !options.dryRun) noteUnfinished(root, touched, message);
  };
  let row: LeftRow = { root, result, steps: [], cloneChanges: [], savedCopies: [], findings: [] };
  try {
    if (!taken) row = { ...(await leave(root, { ...options, beforeWriting })), result };
  } catch (thrown) {
    return { ...row, result: 'skipped', findings: thrownFindings(thrown) };
  }
  if (!commit || options.dryRun) return row;
  try {
    // Until the commit is made, a run with no roots must still find the repo.
    rememberRepo(root, options.computer);
    const id = await asOnlyWriter(root, false, () => commitLeaving(root, row.steps, message, commit));
    forgetRepo(root, options.computer);
    return { ...row, commit: id };
  } catch (thrown) {
    const failure = error('not-committed', `The files are written but not committed: ${errorMessage(thrown)}`);
    return { ...row, findings: [...row.findings, failure] };
  }
}
