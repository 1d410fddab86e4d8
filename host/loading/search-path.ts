// The folders that programs are taken from. A repo may be a stranger's, so none of them is in one. The launchers use
// this before the runtime is loaded, so it needs only Node.
import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, posix, resolve, win32 } from 'node:path';
import type { Computer } from '../../core/computer.ts';

export type SearchEnvironment = Pick<Computer, 'os' | 'env'>;

export const THIS_OS = process.platform === 'win32' ? 'windows' : 'posix';

/** What the system searches where PATH is not set. */
export const DEFAULT_PATH = '/usr/bin:/bin';

const workFolders = new Set<string>();
const repos = new Set<string>();
const realPaths = new Map<string, string>();

/** With links, short names and case resolved. */
function realFolder(folder: string): string {
  try {
    if (!realPaths.has(folder)) realPaths.set(folder, realpathSync.native(folder));
  } catch {
    realPaths.set(folder, folder); // It is not there, or on a RAM disk or shared drive that cannot say.
  }
  return realPaths.get(folder)!;
}

function isWithin(folder: string, root: string): boolean {
  return join(folder, '/').toLowerCase().startsWith(join(root, '/').toLowerCase());
}

/** From now on no program is taken from a repo that holds `folder`. It costs nothing until one is looked for. */
export function keepOutOfSearch(folder: string): void {
  workFolders.add(resolve(folder));
}

function isInRepo(folder: string): boolean {
  const home = process.env[THIS_OS === 'windows' ? 'USERPROFILE' : 'HOME'];
  for (const start of workFolders) {
    workFolders.delete(start);
    for (let at = realFolder(start); at !== dirname(at); at = dirname(at)) {
      if (!existsSync(join(at, '.git'))) continue;
      // A home that is a repo, as for dotfiles, also holds the person's own programs.
      repos.add(home && isWithin(realFolder(home), at) ? join(at, 'node_modules') : at);
    }
  }
  return [...repos].some((repo) => isWithin(folder, repo) || isWithin(realFolder(folder), repo));
}

/** Windows ignores the case of a variable's name, and usually spells this one `Path`. */
export function searchPath({ os, env }: SearchEnvironment): string[] {
  if (os === 'posix') return (env.PATH ?? '').split(':').filter(Boolean);
  const value = Object.entries(env).findLast(([name]) => name.toUpperCase() === 'PATH')?.[1] ?? '';
  return value.replaceAll('"', '').split(';').filter(Boolean);
}

/** PATH without what is relative to the working folder, or inside a repo that this process works in. */
export function programFolders(place: SearchEnvironment): string[] {
  const isAbsolute = (folder: string): boolean =>
    place.os === 'windows' ? win32.parse(folder).root.length > 2 : posix.isAbsolute(folder);
  return searchPath(place).filter((folder) => isAbsolute(folder) && !isInRepo(folder));
}

export function isRunnable(path: string): boolean {
  try {
    const found = statSync(path, { throwIfNoEntry: false });
    return found !== undefined && found.isFile() && (THIS_OS === 'windows' || (found.mode & 0o111) !== 0);
  } catch {
    return false; // A folder on PATH that we may not enter.
  }
}

/** The git to run in `cwd`. Never a batch file, through which cmd.exe would parse the arguments. */
export function findGit(cwd: string): string | undefined {
  keepOutOfSearch(cwd);
  return programFolders({ os: THIS_OS, env: { PATH: process.env.PATH ?? DEFAULT_PATH } })
    .map((folder) => join(folder, THIS_OS === 'windows' ? 'git.exe' : 'git'))
    .find(isRunnable);
}
