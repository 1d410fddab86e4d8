// Lets git carry some files in a repo that ignores an agent's whole folder. Everything else there stays ignored.
import { compareText, editText } from '../../core/text.ts';
import { tryGit } from '../../host/git/run.ts';

export const IGNORE_FILE = '.gitignore';
export const EXCEPTIONS_HEADING = "# Every clone needs the agents' shared rules";
/** A folder that is wholly Valox's is let through as one, so that later rules need no line. */
const OWN_FOLDER = /^(?:.*\/)?\.?valox\/|^[^/]+\/skills\/[^/]+\//;

const escaped = (path: string): string => `/${path.replace(/[\\*?[\] ]/g, '\\$&')}`;
const foldersAbove = (path: string): string[] =>
  [...path.matchAll(/\/(?=.)/g)].map(({ index }) => path.slice(0, index + 1));

export function ignoredAmong(root: string, paths: readonly string[], flags: readonly string[]): string[] {
  if (paths.length === 0) return [];
  const listed = tryGit(root, ['check-ignore', '--stdin', '-z', ...flags], { input: paths.join('\0') });
  return listed?.split('\0').filter(Boolean) ?? [];
}

/** The lines that let through those of `paths` that git ignores. */
export function exceptionLines(root: string, paths: readonly string[]): string[] {
  const places = new Set(ignoredAmong(root, paths, ['--no-index']).map((path) => OWN_FOLDER.exec(path)?.[0] ?? path));
  // Git does not look into an ignored folder, so the folder is let through and its content is ignored instead.
  const folders = new Set(ignoredAmong(root, [...new Set([...places].flatMap(foldersAbove))], ['--no-index']));
  return [...folders, ...places].sort(compareText).flatMap((place) => {
    const inside = folders.has(place) ? `${escaped(place)}*` : `!${escaped(place)}**`;
    return [`!${escaped(place)}`, ...(place.endsWith('/') ? [inside] : [])];
  });
}

export function withExceptions(ignoreFile: Uint8Array, lines: readonly string[]): Buffer {
  return editText(ignoreFile, (text) => {
    // A second `/.claude/*` would undo the exceptions that follow the first.
    const earlier = text.split(EXCEPTIONS_HEADING).slice(1).join('').split(/\r?\n/);
    const heading = earlier.length > 1 ? [] : ['', `${EXCEPTIONS_HEADING}.`];
    const fresh = lines.filter((line) => !earlier.includes(line));
    const added = [...(/[^\n]$/.test(text) ? [''] : []), ...heading, ...fresh, ''];
    return text + added.slice(text ? 0 : 1).join(text.includes('\r\n') ? '\r\n' : '\n');
  });
}
