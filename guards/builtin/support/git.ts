import type { Effect, Run } from '../../effects/model.ts';
import { type Options, parseGit, parseOptions } from '../../effects/options.ts';
import { earlier, type Scene } from './guard.ts';
import { isTemporary } from './places.ts';

/** The options that take a value, and those that a guard must recognise when they are abbreviated. */
const SPECS: Readonly<Record<string, string>> = {
  push: '-o= --push-option= --repo= --receive-pack= --exec= --force --force-with-lease --force-if-includes --mirror --all --branches --tags --delete --prune --dry-run --no-verify',
  commit:
    '-m= --message= -F= --file= -C= -c= -t= -u? -S? --template= --author= --date= --trailer= --fixup= --squash= --cleanup= --reuse-message= --reedit-message= --no-verify --no-verbose --dry-run',
  merge: '-m= -F= -s= -X= -S? --message= --file= --no-verify --no-verify-signatures',
  rebase: '-x= -s= -X= --exec= --onto= --no-verify',
  add: '--all --update --patch --interactive --dry-run --intent-to-add --chmod= --pathspec-from-file=',
  checkout: '-b= -B= --orphan= --force --patch --ours --theirs --detach --track --conflict= --pathspec-from-file=',
  worktree: '-b= -B= --force',
  switch: '-c= -C= --create= --force-create= --orphan= --force --discard-changes --detach --track',
  restore: '-s= --source= --staged --worktree --patch --ours --theirs',
  reset: '--hard',
  init: '-b= --initial-branch=',
  clean: '-e= --exclude= --force --dry-run --interactive',
  branch: '--delete --force --move --remotes',
  stash: '-m= --message= --include-untracked --all',
  tag: '-m= -F= --message= --delete',
  config: '-f= --file= --type= --global --system --unset --unset-all',
};

export interface Git {
  subcommand: string;
  options: Options;
  config: Map<string, string>;
}

const parsed = new WeakMap<Run, Git>();

/** The git command that a run is; undefined for another program, or where it only shows its help. */
export function parseGitRun(run: Run): Git | undefined {
  if (run.program !== 'git' && run.program !== 'hub') return undefined;
  let git = parsed.get(run);
  if (!git) {
    const { subcommand: typed, args, config } = parseGit(run.args);
    const subcommand = typed === 'stage' ? 'add' : typed;
    const options = parseOptions(args, Object.hasOwn(SPECS, subcommand) ? SPECS[subcommand] : '');
    parsed.set(run, (git = { subcommand, options, config }));
  }
  return git.options.has('-h', '--help') ? undefined : git;
}

/** Whether git is told to work on another repository or work tree than its folder's. */
export function pointsElsewhere({ env, args }: Run): boolean {
  return 'GIT_DIR' in env || 'GIT_WORK_TREE' in env || args.some((arg) => /^--(git-dir|work-tree)/.test(arg));
}

/** In a repository that this same call started in the temporary folder, as for reproducing a bug. */
export function inFreshRepo(run: Run, scene: Scene): boolean {
  const startsIt = (effect: Effect): boolean =>
    effect.kind === 'run'
      ? effect.cwd === run.cwd &&
        parseGitRun(effect)?.subcommand === 'init' &&
        parseGitRun(effect)?.options.operands.length === 0
      : effect.kind === 'write' &&
        effect.path === run.cwd &&
        effect.by?.program === 'git' &&
        effect.by.args[0] === 'init';
  return !pointsElsewhere(run) && isTemporary(run.cwd, scene) && earlier(run, scene).some(startsIt);
}

/** The options of a `git push` that would really push. */
export function parsePush(run: Run): Options | undefined {
  const git = parseGitRun(run);
  return git?.subcommand === 'push' && !git.options.has('-n', '--dry-run') ? git.options : undefined;
}

export function pushedRefspecs(push: Options): string[] {
  return push.operands.slice(1);
}

/** The key, in lower case, that a `git config` sets or removes. */
export function configChange({ subcommand, options }: Git): string | undefined {
  if (subcommand !== 'config' || options.given.some(({ name }) => /^(--get|--list|-l$)/.test(name))) return undefined;
  const [first, second] = options.operands;
  if (first === 'get' || first === 'list') return undefined;
  if (first === 'set' || first === 'unset' || first === 'remove-section') return second?.toLowerCase();
  const changes = second !== undefined || options.has('--unset', '--unset-all', '--remove-section');
  return changes ? first?.toLowerCase() : undefined;
}
