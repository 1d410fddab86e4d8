// Git is asked before the call runs, so the question has to allow for the steps that come first.
import { type Effect, UNKNOWN } from '../../../effects/model.ts';
import type { CountableStake } from '../../../policy/situation.ts';
import { earlier, type Scene } from '../guard.ts';
import { bringsWork, type GitStep, gitSteps, stashVerb, writesAfter } from './steps.ts';

type StakeIn<Kind> = Extract<CountableStake, { kind: Kind }>;

function files(
  stake: StakeIn<'changes' | 'untracked'>,
  steps: GitStep[],
  user: Effect,
  scene: Scene,
): CountableStake | undefined {
  const moves = earlier(user, scene).some((effect) => effect.kind === 'delete' && effect.movedTo !== undefined);
  // Editing a file for a trial and then restoring it by name loses only that edit.
  const restoresByName = stake.kind === 'changes' && stake.paths?.every((path) => !/^\.?\/?$|\*/.test(path)) && !moves;
  if (steps.some(bringsWork) || (!restoresByName && writesAfter(-1, stake, user, scene))) return undefined;
  const paths = stake.paths?.some((path) => path.includes(UNKNOWN)) ? [] : (stake.paths ?? []);
  if (stake.kind === 'untracked') return { ...stake, paths };
  return { ...stake, paths, andUntracked: stake.andUntracked || steps.some(({ subcommand }) => subcommand === 'add') };
}

function commits(stake: StakeIn<'commits'>, steps: GitStep[]): CountableStake | undefined {
  const deleted: string[] = [];
  let current: string[] = [];
  for (const { subcommand, options } of steps) {
    const { operands } = options;
    const movesBranch =
      /^(commit|reset|rebase|cherry-pick|am|update-ref)$/.test(subcommand) ||
      (/^(branch|checkout|switch)$/.test(subcommand) && options.has('-B', '-C', '-m', '-M')) ||
      (subcommand === 'push' && (options.has('-d', '--delete') || operands.some((ref) => ref[0] === ':')));
    if (movesBranch) return undefined;
    if (subcommand === 'branch' && options.has('-d', '-D', '--delete')) deleted.push(...operands);
    else if (subcommand === 'branch' && options.has('-f', '--force')) deleted.push(operands[0] ?? UNKNOWN);
    else if (/^(checkout|switch)$/.test(subcommand) && !options.afterDashes)
      current = [operands.length === 1 && options.given.every(({ name }) => name === '-q') ? operands[0]! : UNKNOWN];
  }
  const branches = stake.branches.length > 0 ? stake.branches : current;
  return branches.length === 0 && deleted.length > 0 ? undefined : { ...stake, branches: [...branches, ...deleted] };
}

/** A stake in the repo as it is now that covers this one. Undefined where the earlier steps make that impossible. */
export function beforeCall(stake: CountableStake, user: Effect, scene: Scene): CountableStake | undefined {
  const steps = gitSteps(user, stake.folder, scene);
  if (stake.kind === 'commits') return commits(stake, steps);
  if (stake.kind !== 'stash') return files(stake, steps, user, scene);
  const onlyLooks = (step: GitStep): boolean =>
    /^(status|diff|log|show|list)$/.test(stashVerb(step) ?? step.subcommand);
  return steps.every(onlyLooks) && !writesAfter(-1, stake, user, scene) ? stake : undefined;
}
