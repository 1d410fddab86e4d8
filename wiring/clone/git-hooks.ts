// Valox's git hooks sit in .git/hooks, in front of any that were there. Where git looks elsewhere (core.hooksPath), or
// a hook cannot be renamed, they go in a folder of their own that forwards to the real one. Nothing outside the git
// folder is ever written.
import { basename, join, resolve } from 'node:path';
import { errorMessage, warning } from '../../core/findings.ts';
import type { Policy } from '../../guards/policy/model.ts';
import * as files from '../../host/files.ts';
import { findGitFolder } from '../../host/git/folder.ts';
import { git, tryGit } from '../../host/git/run.ts';
import type { CloneSetup } from './model.ts';
import * as scripts from './git-hook-scripts.ts';

/** One change to the git folder. An empty list of them means that all is as it should be. */
type Change = () => void;

interface HookPlaces {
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

function findHookPlaces(root: string): HookPlaces | undefined {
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

function placeScript(path: string, script: string): Change[] {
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
const chainedHooks = ({ usesLefthook }: HookPlaces): string[] => (usesLefthook ? CHAINED_HOOKS : scripts.CHECKED_HOOKS);

/** Other hook managers set Valox's script aside in turn. Left there, it would run twice or be in their way next time. */
const setAsideCopies = (path: string): string[] => [`${path}.old`, `${path}.legacy`].filter(isOwn);
const deletions = (paths: readonly string[]): Change[] => paths.map((path) => () => files.removeFile(path));

function removeChained({ hooks }: HookPlaces, names: readonly string[] = CHAINED_HOOKS): Change[] {
  if (isLinked(hooks)) return [];
  return names.flatMap((name) => {
    const [path, earlier] = [join(hooks, name), join(hooks, name + scripts.SET_ASIDE)];
    // A manager that put its own hook back leaves the one set aside as a mere copy.
    const isFree = isOwn(path) || !isPresent(path) || files.readText(path) === files.readText(earlier);
    const restore = isPresent(earlier) && isFree ? [() => files.rename(earlier, path)] : [];
    return [...deletions([...[path].filter(isOwn), ...setAsideCopies(path)]), ...restore];
  });
}

function addChained(places: HookPlaces): Change[] {
  const names = chainedHooks(places);
  const unwanted = CHAINED_HOOKS.filter((name) => !names.includes(name));
  const placed = names.flatMap((name) => placeScript(join(places.hooks, name), scripts.chainingScript(name)));
  return [...removeChained(places, unwanted), ...placed];
}

function removeInclude({ root, config }: HookPlaces): Change[] {
  if (!files.readText(config)?.includes(INCLUDE)) return [];
  return [() => git(root, ['config', '--file', config, '--unset-all', 'include.path', `${INCLUDE}$`])];
}

function removeForwarding(places: HookPlaces): Change[] {
  const { forwarding, hooks } = places;
  if (!files.isFolder(forwarding)) return removeInclude(places);
  const clear = (): void => {
    for (const name of namesIn(forwarding).sort().reverse()) {
      const path = join(forwarding, name);
      if (name === 'config' || isOwn(path)) files.removeFile(path);
      // Another tool took this folder for git's own, and installed a hook in it.
      else if (!isLinked(hooks)) move(path, join(hooks, name.replace(scripts.SET_ASIDE, '')));
    }
    files.removeIfEmpty(forwarding);
  };
  return [...removeInclude(places), clear];
}

/**
 * core.hooksPath is set in an included file, so the user's own value stays, and husky can set it again on each
 * install. The include's path is absolute: when the repo is moved it lapses, and the user's hooks still run.
 */
function addForwarding(places: HookPlaces): Change[] {
  const { forwarding, config, settings } = places;
  const changes = scripts
    .forwardedHooks(namesIn(places.original))
    .flatMap((name) => placeScript(join(forwarding, name), scripts.forwardingScript(name, places.usesLefthook)));
  if (settings.at(-1) === slashed(forwarding)) return changes;
  const included = join(forwarding, 'config');
  const include = (): void => {
    files.writeFile(included, `[core]\n\thooksPath = ${scripts.configValue(slashed(forwarding))}\n`);
    // By hand, as it must come last and git would add it to an earlier [include].
    const gap = files.readText(config)?.endsWith('\n') === false ? '\n' : '';
    files.appendFile(config, `${gap}[include]\n\tpath = ${scripts.configValue(slashed(included))}\n`);
  };
  return [...changes, ...removeInclude(places), include];
}

function mustForward(places: HookPlaces): boolean {
  const { hooks, original, settings, forwarding } = places;
  if (original !== hooks || isLinked(hooks) || settings.at(-1) === slashed(forwarding)) return true;
  return chainedHooks(places)
    .map((name) => join(hooks, name))
    .some((path) => !isOwn(path) && scripts.needsItsName(files.readText(path) ?? ''));
}

const removal = (places: HookPlaces): Change[] => [...removeChained(places), ...removeForwarding(places)];

function isWanted({ gitHooks = {} }: Policy): boolean {
  return [gitHooks.attribution, gitHooks.defaultBranch, gitHooks.secrets].some((on) => on !== false);
}

function changesFor(places: HookPlaces, policy: Policy): Change[] {
  if (!isWanted(policy)) return removal(places);
  if (mustForward(places)) return [...removeChained(places), ...addForwarding(places)];
  return [...removeForwarding(places), ...addChained(places)];
}

/** Puts back hooks that another tool has replaced. Tells whether git has just run that tool's pre-commit hook alone. */
export function restoreGitHooks(root: string, policy: Policy): { missedPreCommit: boolean } {
  const places = findHookPlaces(root);
  if (!places) return { missedPreCommit: false };
  const { settings, forwarding, hooks } = places;
  const missedPreCommit = !isOwn(join(settings.at(-1) === slashed(forwarding) ? forwarding : hooks, 'pre-commit'));
  for (const make of changesFor(places, policy)) make();
  return { missedPreCommit };
}

const NAMES = `git hooks (${scripts.CHECKED_HOOKS.join(', ')})`;

export const gitHooksSetup: CloneSetup = {
  apply(clone, dryRun) {
    try {
      const places = findHookPlaces(clone.root);
      const changes = places ? changesFor(places, clone.policy) : [];
      if (!dryRun) for (const make of changes) make();
      const summary = isWanted(clone.policy) ? NAMES : `${NAMES}: switched off in the policy`;
      return { changed: changes.length > 0 ? [summary] : [], findings: [] };
    } catch (thrown) {
      const fix = 'Make the git folder writable, then run `valox sync`.';
      return {
        changed: [],
        findings: [warning('git-hooks', `Could not set up the ${NAMES}: ${errorMessage(thrown)}.`, { fix })],
      };
    }
  },

  remove(root, _machine, dryRun) {
    const places = findHookPlaces(root);
    const changes = places ? removal(places) : [];
    if (!dryRun) for (const make of changes) make();
    return { changed: changes.length > 0 ? [NAMES] : [] };
  },

  inspect(clone, watch) {
    const places = isWanted(clone.policy) ? findHookPlaces(clone.root) : undefined;
    if (!places) return [];
    const { config, hooks, forwarding, original } = places;
    const scriptPaths = scripts.CHECKED_HOOKS.flatMap((name) => [join(hooks, name), join(forwarding, name)]);
    [config, join(clone.computer.home, '.gitconfig'), hooks, forwarding, original, ...scriptPaths].forEach((path) =>
      watch(path),
    );
    if (changesFor(places, clone.policy).length === 0) return [];
    const message = `Valox's ${NAMES} are not set up in this clone, so commits are not checked.`;
    return [warning('git-hooks', message, { fix: 'Run `valox sync`.' })];
  },
};
