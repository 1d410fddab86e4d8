import type { Effect } from '../../effects/model.ts';
import type { Stake } from './discards/stakes.ts';
import { inFreshRepo, parseGitRun, pointsElsewhere } from './git.ts';
import { earlier, type Scene } from './guard.ts';
import { inProject, isInside, isTemporary } from './places.ts';
import { cdSucceeds } from './victims.ts';

/**
 * Whether the work is in a throwaway repository or worktree: one in the temporary folder, one that this call made,
 * or one that the session made and that is on no branch.
 * A worktree's files are its own, but its branches and stashes are those of the repository that it belongs to.
 */
export function isScratchRepo({ kind, folder }: Pick<Stake, 'kind' | 'folder'>, user: Effect, scene: Scene): boolean {
  const run = user.kind === 'run' ? user : user.by;
  if (run && pointsElsewhere(run)) return false;
  if (run?.cwd === folder && inFreshRepo(run, scene)) return true;
  const maker = earlier(user, scene).findLast(
    (made) =>
      made.kind === 'write' &&
      made.how === 'create' &&
      made.by?.program === 'git' &&
      isInside(made.path, folder, scene.place),
  )?.by;
  const madeBy = maker && parseGitRun(maker)?.subcommand;
  // `git init` also succeeds in a repository that is already there. A worktree with a branch is for lasting work.
  const isOwnWorkTree = (): boolean => scene.disk?.exists(`${folder}/.git`) ?? !inProject(folder, scene);
  const isTrial = (): boolean =>
    folder !== scene.root && scene.madeInSession(folder) && isOwnWorkTree() && !scene.currentBranch(folder);
  if (!isTemporary(folder, scene) && (!madeBy || madeBy === 'init') && !isTrial()) return false;
  const cd = run?.cwd === folder ? run.unsureCd : undefined;
  if (cd && inProject(cd.from, scene) && !cdSucceeds(cd, user, scene)) return false;
  if (kind === 'changes' || kind === 'untracked') return true;
  const repository = madeBy ? undefined : scene.git?.repositoryFolder(folder);
  return madeBy !== 'worktree' && (repository === undefined || isTemporary(repository, scene));
}
