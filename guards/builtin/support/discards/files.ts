// Work that is lost by deleting or overwriting files, with no git command that says so.
import { type Delete, type Effect, type Run, UNKNOWN, type Write } from '../../../effects/model.ts';
import { resolvePath } from '../../../effects/paths.ts';
import { isDisposable, madeByAgent } from '../disposable.ts';
import { parseGitRun } from '../git.ts';
import { earlier, type Scene } from '../guard.ts';
import { listedFiles } from './commands.ts';
import type { Stake } from './stakes.ts';

const HISTORY =
  /\/\.git(\/\*+)*$|\/\.git\/(\*\*\/\uFFFC$|(objects|refs|logs|modules|worktrees|lfs|packed-refs|HEAD|index)(\/|$))/i;
const GIT_LEFTOVER = /\.lock$|\/tmp_[^/]*$|\/\.git\/(logs\/)?refs\/(original|remotes)(\/|$)|\/objects\/info\//i;

export function isHistory(effect: Write | Delete, scene: Scene): boolean {
  const { path } = effect;
  if (!HISTORY.test(path) || GIT_LEFTOVER.test(path) || isDisposable(path, scene)) return false;
  const isClone = (step: Effect): boolean =>
    step.kind === 'write' && step.by?.args[0] === 'clone' && path.startsWith(`${step.path}/`);
  return !earlier(effect, scene).some(isClone) && !madeByAgent(path, effect, scene);
}

const gitRunsByScene = new WeakMap<Scene, Run[]>();

/** Found once, since every write of a call is held against them. */
function gitRunsIntoFiles(scene: Scene): Run[] {
  const isGit = (effect: Effect): effect is Run =>
    effect.kind === 'run' &&
    effect.program === 'git' &&
    (effect.output === 'file' || effect.pipedTo?.program.startsWith('tee') === true);
  if (!gitRunsByScene.has(scene)) gitRunsByScene.set(scene, scene.effects.filter(isGit));
  return gitRunsByScene.get(scene)!;
}

/** `git show HEAD:a.ts > a.ts` puts the committed file in place of the present one. */
export function overwrittenFromGit(write: Write, scene: Scene): Stake | undefined {
  if (write.how !== 'replace' || !write.by) return undefined;
  const isSameFile = (arg: string, folder: string): boolean =>
    arg.includes(':') && write.path === resolvePath(arg.slice(arg.lastIndexOf(':') + 1), scene.place, folder);
  const showsIt = (run: Run): boolean =>
    /^(show|cat-file)$/.test(parseGitRun(run)?.subcommand ?? '') &&
    run.args.some((arg) => isSameFile(arg, run.cwd) || isSameFile(arg, scene.root));
  const source = gitRunsIntoFiles(scene).find(showsIt);
  return source && { kind: 'changes', folder: source.cwd, paths: [write.path] };
}

/** A filter such as `grep '\.orig$'`, which picks one kind of file out of a list. */
function picksByName(filter: Run | undefined): boolean {
  if (!filter || /^(xargs|rm|remove-item|foreach-object|read)$/.test(filter.program)) return false;
  const picks = !filter.args.includes('-v') && filter.args.some((arg) => /\.[\w(|)]+\$?$/.test(arg));
  return picks || picksByName(filter.pipedTo);
}

/** `git ls-files -o | xargs rm` is `git clean` by another name. */
export function deletedFromList(effect: Delete, scene: Scene): Stake | undefined {
  if (!effect.path.endsWith(UNKNOWN) || effect.movedTo !== undefined || isDisposable(effect.path, scene))
    return undefined;
  const lister = earlier(effect, scene).findLast((step) => listedFiles(step) !== undefined);
  if (lister?.kind !== 'run' || picksByName(lister.pipedTo)) return undefined;
  const { cwd: folder, args } = lister;
  if (listedFiles(lister) !== 'untracked' || args.includes('status'))
    return args.includes('--deleted') || args.includes('-d')
      ? undefined
      : { kind: 'changes', folder, andUntracked: args.includes('status') };
  const ignoredToo = !args.includes('--exclude-standard') || args.some((arg) => /^(-\w*i\w*|--ignored)$/.test(arg));
  return { kind: 'untracked', folder, options: ignoredToo ? ['-d', '-x'] : ['-d'], paths: [] };
}
