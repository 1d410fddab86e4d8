import type { Run } from '../effects/model.ts';
import { resolvePath } from '../effects/paths.ts';
import { runsGit } from './support/areas.ts';
import { matchesCommandTable, named } from './support/commands.ts';
import { type Git, parseGitRun, inScratchRepo } from './support/git.ts';
import { defineGuard, type Scene } from './support/guard.ts';
import { isTemporary } from './support/places.ts';

const OTHER_SYSTEMS = ['hg revert|purge|strip', 'hg update|up -C|--clean', 'svn revert'];

/** No branch can be named like the first kind; a file's extension is a guess, used where there is no disk to ask. */
function namesFiles(operand: string, run: Run, { disk, place }: Scene): boolean {
  if (/^\.|^:|^\/|[*\\]|\/$|\/\./.test(operand)) return true;
  if (/^(feat(ure)?|(bug|hot)?fix|chore|release|dependabot|renovate|origin)\//.test(operand) && !disk) return false;
  if (!disk && /^(README|LICENSE|CHANGELOG)$/.test(operand)) return true;
  if (!disk) return /\.(?!x$)[a-z][a-z\d]{0,6}$|^((Make|Docker|Gem|Rake|Proc)file|lib)$|^src(\/|$)/i.test(operand);
  const isBranch = (): boolean => disk.exists(resolvePath(`.git/refs/heads/${operand}`, place, run.cwd));
  return disk.exists(resolvePath(operand, place, run.cwd)) && !isBranch();
}

function checkoutDiscards({ options }: Git, run: Run, scene: Scene): boolean {
  if (options.has('-f', '--force')) return true;
  if (options.has('--ours', '--theirs', '-b', '-B', '--orphan', '-t', '--track', '--detach')) return false;
  const [first, second] = options.operands;
  if (options.afterDashes?.length || second !== undefined || options.has('-p', '--patch')) return true;
  return first !== undefined && namesFiles(first, run, scene);
}

function loss(git: Git, run: Run, scene: Scene): string | false {
  const { subcommand, options } = git;
  const [verb] = options.operands;
  const forced = options.has('-f', '--force');
  switch (subcommand) {
    case 'reset':
      return options.has('--hard') && 'uncommitted changes';
    case 'checkout':
      return checkoutDiscards(git, run, scene) && 'uncommitted changes';
    case 'switch':
    case 'checkout-index':
      return (forced || options.has('--discard-changes')) && 'uncommitted changes';
    case 'restore': {
      const onlyUnstages = options.has('-S', '--staged') && !options.has('-W', '--worktree');
      return !onlyUnstages && !options.has('--ours', '--theirs') && 'uncommitted changes';
    }
    case 'read-tree':
      return options.has('--reset') && options.has('-u') && 'uncommitted changes';
    case 'worktree':
    case 'submodule':
      return (verb === 'remove' || verb === 'deinit') && forced && 'uncommitted changes';
    case 'clean':
      return !options.has('-n', '--dry-run') && 'untracked files';
    case 'stash':
      return (verb === 'drop' || verb === 'clear') && 'stashed work';
    case 'branch':
      return (options.has('-D') || (forced && options.has('-d', '--delete'))) && 'a branch that may not be merged';
    case 'update-ref':
      return options.has('-d') && 'a branch that may not be merged';
    case 'reflog':
      return (
        (verb === 'expire' || verb === 'delete') && !options.has('-n', '--dry-run') && 'the way back to lost commits'
      );
    case 'prune':
      return !options.has('-n', '--dry-run') && 'the way back to lost commits';
    case 'gc':
      return /^(now|all)$/.test(options.value('--prune') ?? '') && 'the way back to lost commits';
    case 'filter-branch':
    case 'filter-repo':
      return !options.has('--analyze', '--dry-run') && 'the present history';
    default:
      return false;
  }
}

export default defineGuard({
  id: 'discard-work',
  standard: 'ask',
  rank: 170,
  area: runsGit('reset', 'checkout', 'restore', 'clean', 'stash', 'switch'),
  advice: 'To keep a way back, commit or `git stash -u` first.',
  run(run, scene) {
    const git = parseGitRun(run);
    const lost = git ? loss(git, run, scene) : matchesCommandTable(run, OTHER_SYSTEMS) && 'uncommitted changes';
    return (
      lost && !inScratchRepo(run, scene) && `discards ${lost} with ${git ? `\`git ${git.subcommand}\`` : named(run)}`
    );
  },
  delete: ({ path }, scene) =>
    /\/\.git(\/(objects|refs|\*))?$/.test(path) && !isTemporary(path, scene) && "deletes a repository's history",
});
