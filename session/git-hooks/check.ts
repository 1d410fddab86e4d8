import { join, resolve } from 'node:path';
import { warning, type Finding } from '../../core/findings.ts';
import type { Computer } from '../../core/computer.ts';
import { gitChecks } from '../../guards/policy/git-checks.ts';
import type { Policy } from '../../guards/policy/model.ts';
import { writeFile } from '../../host/files.ts';
import { findGitFolder } from '../../host/git/folder.ts';
import { WATCHING_HOOKS } from '../../wiring/clone/git-hooks/scripts.ts';
import { forwardNewHooks, restoreGitHooks } from '../../wiring/clone/git-hooks.ts';
import { defaultBranchFindings } from './default-branch.ts';
import { stagedDraftFindings } from './draft.ts';
import { messageFindings } from './message.ts';
import { secretFindings } from './secrets.ts';
import { stagedFiles } from './staged.ts';
import { policyInForce } from '../state/policy-in-force.ts';
import { claimOnce } from '../state/folder.ts';
import { whereabouts } from '../call/whereabouts.ts';

/** In the git folder: commit-msg is to make up for a pre-commit hook that was missed. `--no-verify` skips both alike. */
const OVERDUE = 'valox-pre-commit-overdue';

async function commitFindings(root: string, policy: Policy): Promise<Finding[]> {
  const staged = stagedFiles(root);
  return [
    ...stagedDraftFindings(root, staged),
    ...(gitChecks(policy).defaultBranch ? defaultBranchFindings(root, staged, policy) : []),
    ...(gitChecks(policy).secrets ? await secretFindings(root, staged, policy) : []),
  ];
}

/** What one of git's hooks finds. With a damaged policy the defaults hold, so that its repair can be committed. */
export async function checkGitHook(
  name: string,
  args: readonly string[],
  root: string,
  computer: Computer,
): Promise<Finding[]> {
  const { policy } = await policyInForce(whereabouts(computer, root, root, root));
  if (name === 'pre-commit') return commitFindings(root, policy);
  const overdue = join(findGitFolder(root)?.own ?? root, OVERDUE);
  if (name === 'commit-msg') {
    const message = gitChecks(policy).attribution ? args[0] : undefined;
    // The doctor reports what cannot be mended here.
    await forwardNewHooks(root).catch(() => {});
    const missed = claimOnce(overdue) === undefined ? [] : await commitFindings(root, policy);
    return [...missed, ...(message ? messageFindings(resolve(message), computer) : [])];
  }
  if (!WATCHING_HOOKS.includes(name)) return [];
  const { missedPreCommit } = await restoreGitHooks(root, policy);
  if (name === 'post-commit')
    return [
      warning(
        'git-hooks',
        "Valox's checks were NOT RUN on this commit: another tool had replaced its git hooks. They are back now.",
      ),
    ];
  if (missedPreCommit) writeFile(overdue, '');
  return [];
}
