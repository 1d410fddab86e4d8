import type { Effect } from '../../effects/model.ts';
import type { Stake } from './discards/stakes.ts';
import { parseGitRun, pointsElsewhere } from './git.ts';
import { earlier, type Scene } from './guard.ts';
import { inProject, isInside, isTemporary } from './places.ts';
import { cdSucceeds } from './victims.ts';

/**
 * Whether the work is in a throwaway repository or worktree: one in the temporary folder, or one that this call made.
 * A worktree's files are its own, but its branches and stashes are those of the repository that it belongs to.
 */
export function isScratchRepo({ kind, folder }: Pick<Stake, 'kind' | 'folder'>, user: Effect, scene: Scene): boolean {
  const run = user.kind === 'run' ? user : user.by;
  if (run && pointsElsewhere(run)) return false;
  const maker = earlier(user, scene).findLast(
    (made) =>
      made.kind === 'write' &&
      made.how === 'create' &&
      made.by?.program === 'git' &&
      isInside(made.path, folder, scene.place),
  )?.by;
  const madeBy = maker && parseGitRun(maker)?.subcommand;
  // `git init` also succeeds in a repository that is already there.
  if (!isTemporary(folder, scene) && (!madeBy || madeBy === 'init')) return false;
  const cd = run?.cwd === folder ? run.unsureCd : undefined;
  if (cd && inProject(cd.from, scene) && !cdSucceeds(cd, user, scene)) return false;
  if (kind === 'changes' || kind === 'untracked') return true;
  const repository = madeBy ? undefined : scene.git?.repositoryFolder(folder);
  return madeBy !== 'worktree' && (repository === undefined || isTemporary(repository, scene));
}
