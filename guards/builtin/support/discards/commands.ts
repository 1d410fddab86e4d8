// What each git command puts at stake.
import { type Effect, type Run, UNKNOWN } from '../../../effects/model.ts';
import { resolvePath } from '../../../effects/paths.ts';
import { type Git, parseGitRun } from '../git.ts';
import { earlier, others, type Scene } from '../guard.ts';
import type { Stake } from './stakes.ts';

/** No branch can be named like the first kind; a file's extension is a guess, used where there is no disk to ask. */
function namesFiles(operand: string, run: Run, scene: Scene): boolean {
  const { disk, place } = scene;
  if (/^\.|^:|^\/|[*\\]|\/$|\/\./.test(operand)) return true;
  if (operand.includes(UNKNOWN)) return earlier(run, scene).some((step) => listedFiles(step) !== undefined);
  if (/^(feat(ure)?|(bug|hot)?fix|chore|release|dependabot|renovate|origin)\//.test(operand) && !disk) return false;
  if (!disk && /^(README|LICENSE|CHANGELOG)$/.test(operand)) return true;
  if (!disk) return /\.(?!x$)[a-z][a-z\d]{0,6}$|^((Make|Docker|Gem|Rake|Proc)file|lib)$|^src(\/|$)/i.test(operand);
  const isBranch = (): boolean => disk.exists(resolvePath(`.git/refs/heads/${operand}`, place, run.cwd));
  return disk.exists(resolvePath(operand, place, run.cwd)) && !isBranch();
}

/** Which files a step lists for another command to act on. */
export function listedFiles(step: Effect): 'untracked' | 'changed' | 'tracked' | undefined {
  const git = step.kind === 'run' && (step.output !== 'transcript' || step.pipedTo) && parseGitRun(step);
  if (!git) return undefined;
  const { subcommand, options } = git;
  if (subcommand === 'status' || (subcommand === 'ls-files' && options.has('-o', '--others'))) return 'untracked';
  if (subcommand === 'ls-files') return options.has('-m', '--modified') ? 'changed' : 'tracked';
  return subcommand.startsWith('diff') && options.has('--name-only') ? 'changed' : undefined;
}

function checkout({ options }: Git, run: Run, scene: Scene): Stake[] {
  const { operands, afterDashes } = options;
  const [first] = operands;
  const whole: Stake[] = [{ kind: 'changes', folder: run.cwd }];
  if (options.has('--pathspec-from-file')) return whole;
  if (options.has('-f', '--force') && !afterDashes?.length) return whole;
  if (options.has('--ours', '--theirs', '-b', '-B', '--orphan', '-t', '--track', '--detach')) return [];
  if (options.has('-p', '--patch')) return whole;
  if (first === undefined || (!afterDashes?.length && operands.length === 1 && !namesFiles(first, run, scene)))
    return [];
  // The first of several operands may be a commit. As a path it then matches nothing.
  const paths = afterDashes?.length ? afterDashes : operands;
  const fromIndex = afterDashes?.length ? operands.length === afterDashes.length : operands.length === 1;
  return [{ kind: 'changes', folder: run.cwd, paths, unstagedOnly: fromIndex }];
}

/** A diff of the work tree, as opposed to one between commits. */
function showsOwnChanges(step: Effect): boolean {
  const git = step.kind === 'run' && step.output !== 'file' && parseGitRun(step);
  if (!git || git.subcommand !== 'diff') return false;
  const { operands, afterDashes = [] } = git.options;
  const commits = operands
    .slice(0, operands.length - afterDashes.length)
    .filter((name) => !/\.\w+$|^\.$|\/$/.test(name));
  return commits.length < 2 && !operands.some((name) => /\w\.\.\.?\w/.test(name));
}

/** `git diff | git apply -R` and its kin. A patch that is in a file can be applied again. */
export function reversesOwnChanges(run: Run, scene: Scene): boolean {
  const applies = run.program === 'patch' || parseGitRun(run)?.subcommand === 'apply';
  if (!applies || run.args.some((arg) => /^--(check|cached|stat|dry-run)$/.test(arg))) return false;
  const reverses = ({ args }: Run): boolean => args.some((arg) => /^(-[a-z\d]*R[a-z\d]*|--reverse)$/.test(arg));
  const feeds = (diff: Run): boolean => diff.pipedTo === run || run.args.some((arg) => arg.startsWith('/dev/fd/'));
  return others(scene).some(
    (diff) => diff.kind === 'run' && showsOwnChanges(diff) && feeds(diff) && reverses(diff) !== reverses(run),
  );
}

export function gitStakes(git: Git, run: Run, scene: Scene): Stake[] {
  const { subcommand, options } = git;
  const { operands } = options;
  const [verb, object] = operands;
  const folder = run.cwd;
  const forced = options.has('-f', '--force');
  const pretends = options.has('-n', '--dry-run');
  const when = (condition: boolean, ...stakes: Stake[]): Stake[] => (condition ? stakes : []);
  const changes: Stake = { kind: 'changes', folder };
  const lostCommits: Stake = { kind: 'history', folder, what: 'the way back to lost commits' };
  switch (subcommand) {
    case 'reset':
      return when(
        options.has('--hard'),
        changes,
        ...when(verb !== undefined && verb !== 'HEAD', {
          kind: 'commits',
          folder,
          branches: [],
          kept: verb,
          seldom: true,
        }),
      );
    case 'checkout':
      return checkout(git, run, scene);
    case 'switch':
    case 'checkout-index':
      return when(forced || options.has('--discard-changes'), changes);
    case 'restore': {
      const unstages = options.has('-S', '--staged');
      if ((unstages && !options.has('-W', '--worktree')) || options.has('--ours', '--theirs')) return [];
      const unstagedOnly = !unstages && !options.has('-s', '--source');
      return [{ ...changes, paths: operands.length > 0 ? operands : undefined, unstagedOnly }];
    }
    case 'rm':
      return when(forced && !pretends && !options.has('--cached'), { ...changes, paths: operands, seldom: true });
    case 'read-tree':
      return when(options.has('--reset') && options.has('-u'), changes);
    case 'worktree':
    case 'submodule':
      return when((verb === 'remove' || verb === 'deinit') && forced, {
        kind: 'changes',
        folder: resolvePath(object ?? '.', scene.place, folder),
        andUntracked: true,
      });
    case 'clean': {
      const scope = options.given.flatMap(({ name, value }) =>
        /^-[dxXf]$/.test(name) ? [name] : /^(-e|--exclude)$/.test(name) ? [`--exclude=${value}`] : [],
      );
      return when(!pretends, { kind: 'untracked', folder, options: scope, paths: operands });
    }
    case 'stash':
      return when(verb === 'drop' || verb === 'clear', {
        kind: 'stash',
        folder,
        entry: verb === 'drop' ? (object ?? '0') : undefined,
      });
    case 'branch': {
      const deletes = options.has('-D') || (forced && options.has('-d', '--delete'));
      return when(deletes && !options.has('-r', '--remotes') && verb !== undefined, {
        kind: 'commits',
        folder,
        branches: operands,
      });
    }
    case 'update-ref':
      return when(options.has('-d'), {
        kind: 'commits',
        folder,
        branches: [(verb ?? UNKNOWN).replace('refs/heads/', '')],
      });
    case 'reflog':
      return when((verb === 'expire' || verb === 'delete') && !pretends, lostCommits);
    case 'prune':
      return when(!pretends, lostCommits);
    case 'gc':
      return when(/^(now|all)$/.test(options.value('--prune') ?? ''), lostCommits);
    case 'filter-branch':
    case 'filter-repo':
      return when(!options.has('--analyze', '--dry-run'), { kind: 'history', folder, what: 'the present history' });
    default:
      return [];
  }
}
