import { type Place, UNKNOWN } from './model.ts';
import { longName } from './short-names.ts';

/** The folder that `$TMPDIR`, `%TEMP%` and `mktemp` stand for in effects. */
export function tempFolder(place: Place): string {
  return place.os === 'windows' ? resolvePath('AppData/Local/Temp', place, place.home) : '/tmp';
}

/** The Windows spelling of `\\?\C:\x`, `\\localhost\C$\x`, Git Bash's `/c/x`, WSL's `/mnt/c/x` and Cygwin's `/cygdrive/c/x`. */
function withDrive(path: string): string {
  return path
    .replaceAll('\\', '/')
    .replace(/^\/[/?][?.]\/(?=[a-z]:)/i, '')
    .replace(/^\/[/?][?.]\/UNC\//i, '//')
    .replace(/^\/\/(?:localhost|127\.0\.0\.1)\/([a-z])\$(?:\/|$)/i, '$1:/')
    .replace(/^(?:\/mnt|\/cygdrive)?\/([a-z])(?:\/|$)/i, '$1:/');
}

/** Windows ignores dots and spaces at the end of a name, and these streams are the file or folder itself. */
function plainName(part: string): string {
  return part.replace(/::\$data$|:(\$i30)?:\$index_allocation$/i, '').replace(/(?<=[^. ])[. ]+$/, '');
}

/** Short names are looked up this far down, so that a hostile path stays cheap. */
const DEEPEST = 64;

/** A path in the form that effects use (see Read). A leading `~` is the home folder. */
export function resolvePath(written: string, place: Place, cwd: string = place.cwd): string {
  const windows = place.os === 'windows';
  if (!windows && written[0] !== '~' && written[0] !== UNKNOWN) {
    const joined = written[0] === '/' ? written : written === '.' ? cwd : `${cwd}/${written}`;
    if (joined[0] === '/' && !/\/\.{0,2}(?:\/|$)/.test(joined)) return joined;
  }
  const spell = (text: string): string => (windows ? withDrive(text) : text);
  let path = spell(written).replace(/^~(?=\/|$)/, () => spell(place.home));
  if (windows) {
    const here = spell(cwd);
    path = path.replace(/^\/tmp(?=\/|$)/, () => tempFolder(place));
    // `C:x` is relative to the current folder of that drive.
    const drive = /^[a-z]:(?=[^/])/i.exec(path)?.[0];
    if (drive) path = `${here.toUpperCase().startsWith(drive.toUpperCase()) ? here : drive}/${path.slice(2)}`;
    // `\x` is on the current drive. `/x` is left alone: to Git Bash and WSL it is a root of their own.
    else if (/^\\(?!\\|\?\?\\)/.test(written) && /^[a-z]:/i.test(here))
      path = here.slice(0, 2) + written.replaceAll('\\', '/');
  }
  const rootPattern = windows ? /^([a-z]:|\/\/[^/]+|(?=\/))/i : /^(?=\/)/;
  if (!rootPattern.test(path) && path[0] !== UNKNOWN) path = `${spell(cwd)}/${path}`;
  const root = rootPattern.exec(path)?.[0];
  const parts: string[] = [];
  for (const part of path.slice(root?.length).split('/')) {
    if (part === '' || part === '.') continue;
    if (part !== '..') parts.push(windows && part.length < 256 ? plainName(part) : part);
    else if (!parts.at(-1)?.includes(UNKNOWN)) parts.pop();
  }
  if (windows && path.includes('~'))
    for (const [at, part] of parts.slice(0, DEEPEST).entries())
      parts[at] = longName([root ?? '', ...parts.slice(0, at)].join('/'), part, place);
  if (root === undefined) return parts.join('/');
  return `${root.length === 2 ? root.toUpperCase() : root}/${parts.join('/')}`;
}

export function baseName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
}

/** Guards compare paths as text, so they need a place's folders in the form of effects, not with backslashes. */
export function comparablePlace(place: Place): Place {
  if (place.os !== 'windows') return place;
  return { ...place, cwd: resolvePath(place.cwd, place), home: resolvePath(place.home, place) };
}
