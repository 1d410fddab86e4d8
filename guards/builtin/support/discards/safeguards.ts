// Work that the same call has saved before it discards it.
import { stepOutcome } from '../../../effects/conditions.ts';
import type { Effect, Run } from '../../../effects/model.ts';
import { resolvePath } from '../../../effects/paths.ts';
import type { Git } from '../git.ts';
import { earlier, type Scene } from '../guard.ts';
import type { Stake } from './stakes.ts';
import { bringsWork, type GitStep, gitSteps, stashVerb, writesAfter } from './steps.ts';

/** Whether a step keeps a copy of all the files at stake. */
function savesFiles(step: GitStep, stake: Extract<Stake, { kind: 'changes' | 'untracked' }>): boolean {
  const { subcommand, options, run } = step;
  const verb = stashVerb(step);
  if (verb === 'push' || verb === 'save') {
    const paths = verb === 'save' ? [] : options.operands.filter((operand, at) => at > 0 || operand !== 'push');
    const coversAll =
      paths.length === 0 || (Boolean(stake.paths?.length) && stake.paths!.every((path) => paths.includes(path)));
    if (!coversAll || options.has('-p', '--patch', '-S', '--staged')) return false;
    if (stake.kind === 'changes' && !stake.andUntracked) return true;
    const ignoredToo = stake.kind === 'untracked' && stake.options.some((option) => /^-x$/i.test(option));
    return options.has('-a', '--all') || (!ignoredToo && options.has('-u', '--include-untracked'));
  }
  if (stake.kind === 'untracked' || stake.andUntracked) return false;
  if (subcommand === 'commit') return options.has('-a', '--all');
  const isWhole = options.operands.join() === 'HEAD' || (stake.unstagedOnly === true && options.operands.length === 0);
  const isPatch = options.given.every(({ name }) => name === '--binary');
  return subcommand === 'diff' && run.output === 'file' && isWhole && isPatch;
}

/** The branch that a step creates. */
function createdBranch({ subcommand, options }: Git): string | undefined {
  if (subcommand === 'branch') return options.given.length === 0 ? options.operands[0] : undefined;
  return /^(checkout|switch|worktree)$/.test(subcommand) ? options.value('-b', '-c', '--create') : undefined;
}

function savesCommits({ branches }: Extract<Stake, { kind: 'commits' }>, steps: GitStep[], user: Run): boolean {
  const since = (at: number): GitStep[] | undefined => (at < 0 ? undefined : steps.slice(at + 1));
  const commitsNothing = (later?: GitStep[]): boolean =>
    later?.every(({ subcommand }) => subcommand !== 'commit') ?? false;
  const keeps = ({ subcommand, options, run }: GitStep, branch: string | undefined): boolean => {
    if (stepOutcome(run.step, user) !== 'succeeded' && subcommand !== 'branch' && subcommand !== 'tag') return false;
    const { operands } = options;
    if (subcommand === 'merge') return operands[0] === branch && !options.has('--no-commit');
    if (subcommand === 'push')
      return branch !== undefined && operands[1] === branch && !options.has('-d', '--delete', '-n', '--dry-run');
    const names =
      /^(branch|tag)$/.test(subcommand) && operands.length > 0 && options.given.every(({ name }) => name === '-f');
    return names && (operands[1] ?? 'HEAD') === (branch ?? 'HEAD') && !branches.includes(operands[0]!);
  };
  return (branches.length > 0 ? branches : [undefined]).every((branch) =>
    commitsNothing(
      since(
        steps.findLastIndex((step) => keeps(step, branch) || (branch !== undefined && createdBranch(step) === branch)),
      ),
    ),
  );
}

/** Whether the same call has saved what is at stake, or has only just made it. */
export function savedInCall(stake: Stake, user: Effect, scene: Scene): boolean {
  const steps = gitSteps(user, stake.folder, scene);
  if (stake.kind === 'changes' || stake.kind === 'untracked') {
    const at = steps.findLastIndex((step) => savesFiles(step, stake));
    const isCopied = (path: string): boolean =>
      earlier(user, scene).some(
        (copy) => copy.kind === 'write' && copy.from === resolvePath(path, scene.place, stake.folder),
      );
    if (stake.paths?.length && stake.paths.every(isCopied)) return true;
    return (
      at >= 0 &&
      !steps.slice(at + 1).some((step) => bringsWork(step) || step.subcommand === 'add') &&
      !writesAfter(steps[at]!.run.step, stake, user, scene)
    );
  }
  if (user.kind !== 'run' || stake.kind === 'history') return false;
  if (stake.kind === 'commits') return savesCommits(stake, steps, user);
  const last = steps.findLast(
    (step) => !/^(status|diff|log|show)$/.test(step.subcommand) && !/^(list|show)$/.test(stashVerb(step) ?? ''),
  );
  const index = (entry: string = '0'): string => entry.replace(/\D/g, '');
  if (!last || stake.entry === undefined || stashVerb(last) !== 'apply') return false;
  return index(last.options.operands[1]) === index(stake.entry) && stepOutcome(last.run.step, user) === 'succeeded';
}
