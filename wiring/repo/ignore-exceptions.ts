// Lets git carry some files in a repo that ignores an agent's whole folder. Everything else there stays ignored.
import { editText } from '../../core/text.ts';
import { tryGit } from '../../host/git/run.ts';
import { foldersAbove, unignoreLines } from '../../renderers/guest/git.ts';

export const IGNORE_FILE = '.gitignore';
export const EXCEPTIONS_HEADING = "# Every clone needs the agents' shared rules";
/** A folder that is wholly Valox's is let through as one, so that later rules need no line. */
const OWN_FOLDER = /^(?:.*\/)?\.?valox\/|^[^/]+\/skills\/[^/]+\//;

export function ignoredAmong(root: string, paths: readonly string[], flags: readonly string[]): string[] {
  if (paths.length === 0) return [];
  const listed = tryGit(root, ['check-ignore', '--stdin', '-z', ...flags], { input: paths.join('\0') });
  return listed?.split('\0').filter(Boolean) ?? [];
}

/** The lines that let through those of `paths` that git ignores. */
export function exceptionLines(root: string, paths: readonly string[]): string[] {
  const places = new Set(ignoredAmong(root, paths, ['--no-index']).map((path) => OWN_FOLDER.exec(path)?.[0] ?? path));
  const above = new Set([...places].flatMap(foldersAbove));
  return unignoreLines([...places], ignoredAmong(root, [...above], ['--no-index']));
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
