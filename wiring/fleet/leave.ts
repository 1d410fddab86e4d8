// Ejects or uninstalls one repo of a fleet, and commits that.
import type { Computer } from '../../core/computer.ts';
import { error, errorMessage } from '../../core/findings.ts';
import type { Step } from '../../core/plan/step.ts';
import { rememberedRepos } from '../platform/registry.ts';
import { isPrivateInstall } from '../repo/config.ts';
import type { WriteOptions } from '../repo/converge.ts';
import { openDisk } from '../repo/disk.ts';
import { ejectRepo } from '../repo/eject/index.ts';
import { uninstallRepo, type Left } from '../repo/uninstall.ts';
import { asOnlyWriter, interruptedRoot } from '../transaction.ts';
import { commitPaths, refuseMidMerge, refuseUncommittable, type CommitOptions } from './commit.ts';
import { findGitRepos, findWiredRepos, isWired } from './find.ts';
import { thrownFindings } from './jobs.ts';

const WAYS_OUT = {
  eject: { leave: ejectRepo, result: 'ejected', message: "Remove Valox, and keep the agents' rules as plain files" },
  uninstall: { leave: uninstallRepo, result: 'uninstalled', message: 'Remove Valox and the rules that it delivered' },
} as const;

export type WayOut = keyof typeof WAYS_OUT;

export interface LeftRow extends Left {
  result: 'ejected' | 'uninstalled' | 'skipped';
  commit?: string;
}

/** The wired repos, and those that a killed run left half way out. */
export function findReposToLeave(roots: readonly string[], computer: Computer): string[] {
  const all = roots.length > 0 ? findGitRepos(roots) : rememberedRepos(computer);
  const halfOut = all.filter((root) => !isWired(root) && interruptedRoot(root));
  return halfOut.length > 0 ? [...all.filter(isWired), ...halfOut] : findWiredRepos(roots, computer);
}

/** Never throws: one repo's trouble must not stop the rest. */
export async function leaveAndCommit(
  root: string,
  way: WayOut,
  options: WriteOptions,
  asked?: CommitOptions,
): Promise<LeftRow> {
  const commit = isPrivateInstall(root) ? undefined : asked;
  const { leave, result, message } = WAYS_OUT[way];
  const beforeWriting = (steps: readonly Step[]): void => {
    refuseMidMerge(root);
    // Eject carries a hand edit along, so whole files can hold the user's work too.
    const touched = steps.map((step): Step => (way === 'eject' ? { ...step, subject: 'block' } : step));
    if (commit) refuseUncommittable(root, touched, { ours: [], edited: [] }, commit);
  };
  let row: LeftRow;
  try {
    row = { ...(await leave(root, { ...options, beforeWriting })), result };
  } catch (thrown) {
    return { root, result: 'skipped', steps: [], cloneChanges: [], savedCopies: [], findings: thrownFindings(thrown) };
  }
  if (!commit || options.dryRun) return row;
  try {
    const disk = openDisk(root);
    const paths = row.steps.map(({ path }) => disk.realPathOf(path));
    return { ...row, commit: await asOnlyWriter(root, false, () => commitPaths(root, paths, message, commit)) };
  } catch (thrown) {
    const failure = error('not-committed', `The files are written but not committed: ${errorMessage(thrown)}`);
    return { ...row, findings: [...row.findings, failure] };
  }
}
