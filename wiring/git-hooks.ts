// Valox's git hooks sit in .git/hooks, in front of any that were there. Where git looks elsewhere (core.hooksPath), or
// a hook cannot be renamed, they go in a folder of their own that forwards to the real one. Nothing outside the git
// folder is ever written.
import { basename, join, resolve } from 'node:path';
import { messageOf, warning } from '../core/findings.ts';
import type { Policy } from '../guards/policy/model.ts';
import * as files from '../host/files.ts';
import { findGitFolder } from '../host/git-folder.ts';
import { git, tryGit } from '../host/git.ts';
import type { CloneSetup } from './clone-setup.ts';
import * as scripts from './git-hook-scripts.ts';

/** One change to the git folder. An empty list of them means that all is as it should be. */
type Step = () => void;

interface Layout {
  root: string;
  config: string;
  hooks: string;
  forwarding: string;
  /** Every value of core.hooksPath, of which git uses the last. */
  settings: string[];
  /** Where git would look for hooks without Valox. */
  original: string;
  usesLefthook: boolean;
}

const INCLUDE = `/${scripts.FORWARDING_FOLDER}/config`;
const slashed = (path: string): string => (process.platform === 'win32' ? path.replaceAll('\\', '/') : path);
const namesIn = (folder: string): string[] => files.listFolder(folder).map(({ name }) => name);
const isPresent = (path: string): boolean => files.linkStat(path) !== undefined;
const isOwn = (path: string): boolean => scripts.isOwnScript(files.readText(path));

function layoutOf(root: string): Layout | undefined {
  const found = findGitFolder(root);
  if (found?.workTree !== root) return undefined;
  const common = files.realPath(found.common) ?? found.common;
  const settings = tryGit(root, ['config', '--path', '--get-all', 'core.hooksPath'])?.split('\n') ?? [];
  const hooks = join(common, 'hooks');
  const setting = settings.findLast((value) => basename(value) !== scripts.FORWARDING_FOLDER);
  const original = setting ? resolve(root, setting) : hooks;
  return {
    root,
    config: join(common, 'config'),
    hooks,
    forwarding: join(common, scripts.FORWARDING_FOLDER),
    settings,
    original,
    usesLefthook: [root, join(root, '.config')].flatMap(namesIn).some((name) => scripts.LEFTHOOK_SETTINGS.test(name)),
  };
}

/** Renames without ever replacing: a different file that is in the way is kept under a numbered name. */
function move(from: string, to: string): void {
  if (isPresent(to) && files.readText(to) !== files.readText(from)) {
    let number = 1;
    while (isPresent(`${to}.${number}`)) number += 1;
    files.rename(to, `${to}.${number}`);
  }
  files.rename(from, to);
}

function place(path: string, script: string): Step[] {
  const runnable = process.platform === 'win32' || ((files.stat(path)?.mode ?? 0) & 0o100) !== 0;
  if (runnable && files.readText(path) === script) return [];
  return [
    ...deletions(setAsideCopies(path)),
    () => {
      if (isPresent(path) && !isOwn(path)) move(path, path + scripts.SET_ASIDE);
      files.writeFile(path, script, 0o755);
    },
  ];
}

/** A linked hooks folder leads into the work tree, or out of the repo. */
const isLinked = (hooks: string): boolean => files.linkStat(hooks)?.isSymbolicLink() ?? false;

const CHAINED_HOOKS = [...scripts.CHECKED_HOOKS, ...scripts.WATCHING_HOOKS];
const chainedHooks = ({ usesLefthook }: Layout): string[] => (usesLefthook ? CHAINED_HOOKS : scripts.CHECKED_HOOKS);

/** Other hook managers set Valox's script aside in turn. Left there, it would run twice or be in their way next time. */
const setAsideCopies = (path: string): string[] => [`${path}.old`, `${path}.legacy`].filter(isOwn);
const deletions = (paths: readonly string[]): Step[] => paths.map((path) => () => files.removeFile(path));

function removeChained({ hooks }: Layout, names: readonly string[] = CHAINED_HOOKS): Step[] {
  if (isLinked(hooks)) return [];
  return names.flatMap((name) => {
    const [path, earlier] = [join(hooks, name), join(hooks, name + scripts.SET_ASIDE)];
    // A manager that put its own hook back leaves the one set aside as a mere copy.
    const isFree = isOwn(path) || !isPresent(path) || files.readText(path) === files.readText(earlier);
    const restore = isPresent(earlier) && isFree ? [() => files.rename(earlier, path)] : [];
    return [...deletions([...[path].filter(isOwn), ...setAsideCopies(path)]), ...restore];
  });
}

function addChained(layout: Layout): Step[] {
  const names = chainedHooks(layout);
  const unwanted = CHAINED_HOOKS.filter((name) => !names.includes(name));
  const placed = names.flatMap((name) => place(join(layout.hooks, name), scripts.chainingScript(name)));
  return [...removeChained(layout, unwanted), ...placed];
}

function removeInclude({ root, config }: Layout): Step[] {
  if (!files.readText(config)?.includes(INCLUDE)) return [];
  return [() => git(root, ['config', '--file', config, '--unset-all', 'include.path', `${INCLUDE}$`])];
}

function removeForwarding(layout: Layout): Step[] {
  const { forwarding, hooks } = layout;
  if (!files.isFolder(forwarding)) return removeInclude(layout);
  const clear = (): void => {
    for (const name of namesIn(forwarding).sort().reverse()) {
      const path = join(forwarding, name);
      if (name === 'config' || isOwn(path)) files.removeFile(path);
      // Another tool took this folder for git's own, and installed a hook in it.
      else if (!isLinked(hooks)) move(path, join(hooks, name.replace(scripts.SET_ASIDE, '')));
    }
    files.removeIfEmpty(forwarding);
  };
  return [...removeInclude(layout), clear];
}

/**
 * core.hooksPath is set in an included file, so the user's own value stays, and husky can set it again on each
 * install. The include's path is absolute: when the repo is moved it lapses, and the user's hooks still run.
 */
function addForwarding(layout: Layout): Step[] {
  const { forwarding, config, settings } = layout;
  const steps = scripts
    .forwardedHooks(namesIn(layout.original))
    .flatMap((name) => place(join(forwarding, name), scripts.forwardingScript(name, layout.usesLefthook)));
  if (settings.at(-1) === slashed(forwarding)) return steps;
  const included = join(forwarding, 'config');
  const include = (): void => {
    files.writeFile(included, `[core]\n\thooksPath = ${scripts.configValue(slashed(forwarding))}\n`);
    // By hand, as it must come last and git would add it to an earlier [include].
    const gap = files.readText(config)?.endsWith('\n') === false ? '\n' : '';
    files.appendFile(config, `${gap}[include]\n\tpath = ${scripts.configValue(slashed(included))}\n`);
  };
  return [...steps, ...removeInclude(layout), include];
}

function mustForward(layout: Layout): boolean {
  const { hooks, original, settings, forwarding } = layout;
  if (original !== hooks || isLinked(hooks) || settings.at(-1) === slashed(forwarding)) return true;
  return chainedHooks(layout)
    .map((name) => join(hooks, name))
    .some((path) => !isOwn(path) && scripts.needsItsName(files.readText(path) ?? ''));
}

const removal = (layout: Layout): Step[] => [...removeChained(layout), ...removeForwarding(layout)];

function isWanted({ gitHooks = {} }: Policy): boolean {
  return [gitHooks.attribution, gitHooks.defaultBranch, gitHooks.secrets].some((on) => on !== false);
}

function stepsFor(layout: Layout, policy: Policy): Step[] {
  if (!isWanted(policy)) return removal(layout);
  if (mustForward(layout)) return [...removeChained(layout), ...addForwarding(layout)];
  return [...removeForwarding(layout), ...addChained(layout)];
}

/** Puts back hooks that another tool has replaced. Tells whether git has just run that tool's pre-commit hook alone. */
export function restoreGitHooks(root: string, policy: Policy): { missedPreCommit: boolean } {
  const layout = layoutOf(root);
  if (!layout) return { missedPreCommit: false };
  const { settings, forwarding, hooks } = layout;
  const missedPreCommit = !isOwn(join(settings.at(-1) === slashed(forwarding) ? forwarding : hooks, 'pre-commit'));
  for (const step of stepsFor(layout, policy)) step();
  return { missedPreCommit };
}

const NAMES = `git hooks (${scripts.CHECKED_HOOKS.join(', ')})`;

export const gitHooksSetup: CloneSetup = {
  apply(clone, dryRun) {
    try {
      const layout = layoutOf(clone.root);
      const steps = layout ? stepsFor(layout, clone.policy) : [];
      if (!dryRun) for (const step of steps) step();
      const change = isWanted(clone.policy) ? NAMES : `${NAMES}: switched off in the policy`;
      return { changed: steps.length > 0 ? [change] : [], findings: [] };
    } catch (thrown) {
      const fix = 'Make the git folder writable, then run `valox sync`.';
      return {
        changed: [],
        findings: [warning('git-hooks', `Could not set up the ${NAMES}: ${messageOf(thrown)}.`, { fix })],
      };
    }
  },

  remove(root, _machine, dryRun) {
    const layout = layoutOf(root);
    const steps = layout ? removal(layout) : [];
    if (!dryRun) for (const step of steps) step();
    return { changed: steps.length > 0 ? [NAMES] : [] };
  },

  inspect(clone, watch) {
    const layout = isWanted(clone.policy) ? layoutOf(clone.root) : undefined;
    if (!layout) return [];
    const { config, hooks, forwarding, original } = layout;
    const scriptPaths = scripts.CHECKED_HOOKS.flatMap((name) => [join(hooks, name), join(forwarding, name)]);
    [config, join(clone.machine.home, '.gitconfig'), hooks, forwarding, original, ...scriptPaths].forEach((path) =>
      watch(path),
    );
    if (stepsFor(layout, clone.policy).length === 0) return [];
    const message = `Valox's ${NAMES} are not set up in this clone, so commits are not checked.`;
    return [warning('git-hooks', message, { fix: 'Run `valox sync`.' })];
  },
};
