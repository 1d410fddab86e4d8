// The earlier steps of a call, as they bear on the work at stake.
import { stepOutcome } from '../../../effects/conditions.ts';
import { type Effect, type Run, UNKNOWN } from '../../../effects/model.ts';
import { type Git, parseGitRun } from '../git.ts';
import { earlier, type Scene } from '../guard.ts';
import { isInside, isTemporary } from '../places.ts';
import type { Stake } from './stakes.ts';

export type GitStep = Git & { run: Run };

/** The git commands that have run in the folder before this step. */
export function gitSteps(user: Effect, folder: string, scene: Scene): GitStep[] {
  const later = (user.kind === 'run' ? user : user.by) ?? {};
  return earlier(user, scene).flatMap((run) => {
    if (run.kind !== 'run' || run === later || stepOutcome(run.step, later) === 'failed') return [];
    const git = (isInside(run.cwd, folder, scene.place) || isInside(folder, run.cwd, scene.place)) && parseGitRun(run);
    return git ? [{ ...git, run }] : [];
  });
}

export const stashVerb = ({ subcommand, options }: Git): string | undefined =>
  subcommand !== 'stash'
    ? undefined
    : options.operands.length > (options.afterDashes?.length ?? 0)
      ? options.operands[0]
      : 'push';

/** Whether a step leaves uncommitted work that was not there before. */
export function bringsWork(git: Git): boolean {
  const { subcommand, options } = git;
  if (subcommand === 'reset') return !options.has('--hard');
  if (subcommand === 'rm') return options.has('--cached');
  return /^(pop|apply|branch|drop|clear)$/.test(stashVerb(git) ?? '') || subcommand === 'apply';
}

/** Whether a step after `step` writes in the work tree. */
export function writesAfter(step: number, { folder }: Stake, user: Effect, scene: Scene): boolean {
  const top = isInside(scene.root, folder, scene.place) ? scene.root : folder;
  return earlier(user, scene).some(
    (write) =>
      write.kind === 'write' &&
      write.step > step &&
      write.step < user.step &&
      !isTemporary(write.path, scene) &&
      (write.path.startsWith(UNKNOWN) || isInside(top, write.path, scene.place)),
  );
}
