// Where a clone's git hooks are, and where git would look for them without Valox.
import { basename, join, resolve } from 'node:path';
import { listFolder, realPath } from '../../../host/files.ts';
import { findGitFolder } from '../../../host/git/folder.ts';
import { tryGit } from '../../../host/git/run.ts';
import { FORWARDING_FOLDER, WATCHING_HOOKS } from './scripts.ts';
import { LEFTHOOK_SETTINGS, LFS_HOOKS } from './other-tools.ts';

export interface HookPlaces {
  config: string;
  hooks: string;
  forwarding: string;
  /** Where git looks now. */
  active: string;
  /** Where git would look without Valox. */
  original: string;
  /** The hooks that put Valox's back after lefthook has replaced them. */
  watchers: string[];
}

export const namesIn = (folder: string): string[] => listFolder(folder).map(({ name }) => name);

function watchersFor(root: string): string[] {
  if (![root, join(root, '.config')].flatMap(namesIn).some((name) => LEFTHOOK_SETTINGS.test(name))) return [];
  const hasLfs = tryGit(root, ['lfs', 'version']) !== undefined;
  return WATCHING_HOOKS.filter((name) => !hasLfs || !LFS_HOOKS.includes(name));
}

export function findHookPlaces(root: string): HookPlaces | undefined {
  const found = findGitFolder(root);
  if (found?.workTree !== root) return undefined;
  const common = realPath(found.common) ?? found.common;
  const settings = tryGit(root, ['config', '--path', '--get-all', 'core.hooksPath'])?.split('\n') ?? [];
  const hooks = join(common, 'hooks');
  const folder = (setting: string | undefined): string => (setting ? resolve(root, setting) : hooks);
  return {
    config: realPath(join(common, 'config')) ?? join(common, 'config'),
    hooks,
    forwarding: join(common, FORWARDING_FOLDER),
    active: folder(settings.at(-1)),
    original: folder(settings.findLast((value) => basename(value) !== FORWARDING_FOLDER)),
    watchers: watchersFor(root),
  };
}
