import { type Place, UNKNOWN } from '../../effects/model.ts';
import { baseName, tempFolder } from '../../effects/paths.ts';
import type { Situation } from '../../policy/situation.ts';

/** The path from `folder`: empty for the folder itself, undefined for anything outside it. */
export function relativeTo(folder: string, path: string, { os }: Pick<Place, 'os'>): string | undefined {
  const base = folder.endsWith('/') ? folder.slice(0, -1) : folder;
  const start = path.slice(0, base.length);
  if (os === 'windows' ? start.toLowerCase() !== base.toLowerCase() : start !== base) return undefined;
  return path.length === base.length || path[base.length] === '/' ? path.slice(base.length + 1) : undefined;
}

/** The same for any two spellings of one path. */
export function folded(path: string, { os }: Pick<Place, 'os'>): string {
  return os === 'windows' ? path.toLowerCase() : path;
}

export function isInside(folder: string, path: string, place: Place): boolean {
  return relativeTo(folder, path, place) !== undefined;
}

export function inProject(path: string, { root, place }: Situation): boolean {
  return isInside(root, path, place);
}

const ANY_HOME = /^(?:\/root|(?:\/home|\/users|(?:[a-z]:|\/mnt\/[a-z])\/users)\/[^/]+)(?:\/|$)/i;

/** The path from this or another user's home folder, in lower case. */
export function fromHome(path: string, { place }: Situation): string | undefined {
  const below = relativeTo(place.home, path, place) ?? (ANY_HOME.test(path) ? path.replace(ANY_HOME, '') : undefined);
  return below?.toLowerCase();
}

/** In a temporary folder, and not in the part of it that holds the project or the home folder. */
export function isTemporary(path: string, { place, root, temp }: Situation): boolean {
  const folders = [
    tempFolder(place),
    '/var/tmp',
    '/private/tmp',
    '/var/folders',
    '/private/var/folders',
    '/private/var/tmp',
    '/dev/shm',
    'C:/Windows/Temp',
  ];
  return (temp ? [temp, ...folders] : folders).some((folder) => {
    const top = (inner: string): string | undefined => relativeTo(folder, folded(inner, place), place)?.split('/')[0];
    return top(path) !== undefined && top(path) !== top(root) && top(path) !== top(place.home);
  });
}

export function couldBeAnywhere(path: string): boolean {
  return path.startsWith(UNKNOWN);
}

/** Test data that only looks like the real thing. */
export function isFixture(path: string, { root, place }: Situation): boolean {
  return /(^|\/)(_*fixtures?_*|test-?data|__mocks__)\//i.test(relativeTo(root, path, place) ?? '');
}

/** A path as a message shows it. */
export function shown(path: string, { root, place }: Situation): string {
  const inHome = relativeTo(place.home, path, place);
  const short = relativeTo(root, path, place) || (inHome ? `~/${inHome}` : path);
  const at = short.indexOf(UNKNOWN);
  if (at < 0) return short.replace(/^(.+)\/\*\*$/, 'what is in $1');
  const name = baseName(short);
  if (at === 0 && !/[\uFFFC*]/.test(name)) return `${name} in a folder that is chosen as it runs`;
  const folder = short.slice(0, short.lastIndexOf('/', at) + 1).replace(/(.)\/(\*\*\/)?$/, '$1');
  return folder && folder !== '**/' ? `files in ${folder}` : 'files that are chosen as it runs';
}
