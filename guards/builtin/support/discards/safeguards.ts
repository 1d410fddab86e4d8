// What the earlier steps of a call have done about the work at stake: saved it, or changed it since git was asked.
import { stepOutcome } from '../../../effects/conditions.ts';
import { type Effect, type Run, UNKNOWN } from '../../../effects/model.ts';
import { resolvePath } from '../../../effects/paths.ts';
import { type Git, parseGitRun } from '../git.ts';
import { earlier, type Scene } from '../guard.ts';
import { isInside, isTemporary } from '../places.ts';
import type { Stake } from './stakes.ts';

type GitStep = Git & { run: Run };

/** The git commands that have run in the folder before this step. */
function gitSteps(user: Effect, folder: string, scene: Scene): GitStep[] {
  const later = (user.kind === 'run' ? user : user.by) ?? {};
  return earlier(user, scene).flatMap((run) => {
    if (run.kind !== 'run' || run === later || stepOutcome(run.step, later) === 'failed') return [];
    const git = (isInside(run.cwd, folder, scene.place) || isInside(folder, run.cwd, scene.place)) && parseGitRun(run);
    return git ? [{ ...git, run }] : [];
  });
}

const stashVerb = ({ subcommand, options }: Git): string | undefined =>
  subcommand !== 'stash'
    ? undefined
    : options.operands.length > (options.afterDashes?.length ?? 0)
      ? options.operands[0]
      : 'push';

/** Whether a step leaves uncommitted work that was not there before. */
function bringsWork(git: Git): boolean {
  const { subcommand, options } = git;
  if (subcommand === 'reset') return !options.has('--hard');
  if (subcommand === 'rm') return options.has('--cached');
  return /^(pop|apply|branch|drop|clear)$/.test(stashVerb(git) ?? '') || /^(apply|add|mv)$/.test(subcommand);
}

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
    return at >= 0 && !steps.slice(at + 1).some(bringsWork) && !writesAfter(steps[at]!.run.step, stake, user, scene);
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

function writesAfter(step: number, { folder }: Stake, user: Effect, scene: Scene): boolean {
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

/** Git is asked before the call runs, so its answer does not hold once an earlier step has changed what is at stake. */
export function changedInCall(stake: Stake, user: Effect, scene: Scene): boolean {
  const steps = gitSteps(user, stake.folder, scene);
  if (stake.kind === 'changes' || stake.kind === 'untracked')
    return steps.some(bringsWork) || writesAfter(-1, stake, user, scene);
  const movesHead = stake.kind === 'stash' || (stake.kind === 'commits' && stake.branches.length === 0);
  return steps.some(({ subcommand, options }) => {
    if (/^(checkout|switch|restore|clean)$/.test(subcommand)) return movesHead || options.has('-B', '-C');
    if (subcommand === 'stash') return stake.kind === 'stash' && !/^(list|show)$/.test(options.operands[0] ?? '');
    if (subcommand === 'branch') return options.has('-d', '-D', '-f', '-m', '-M', '--delete', '--force');
    if (subcommand === 'push') return options.has('-d', '--delete') || options.operands.some((ref) => ref[0] === ':');
    return /^(commit|reset|rebase|cherry-pick|am|update-ref)$/.test(subcommand);
  });
}
