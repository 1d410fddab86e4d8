// Lets git carry Valox's files in a repo that ignores an agent's whole folder. Everything else there stays ignored.
import { ValoxError } from '../../../core/findings.ts';
import { compareText, editText } from '../../../core/text.ts';
import { tryGit } from '../../../host/git/run.ts';
import type { RepoDisk } from '../../../wiring/repo/disk.ts';
import type { Cut } from './cut.ts';

const IGNORE_FILE = '.gitignore';
/** A folder that is wholly Valox's is let through as one, so that later rules need no line. */
const OWN_FOLDER = /^(?:.*\/)?\.?valox\/|^[^/]+\/skills\/[^/]+\//;

const escaped = (path: string): string => `/${path.replace(/[\\*?[\] ]/g, '\\$&')}`;
const foldersAbove = (path: string): string[] =>
  [...path.matchAll(/\/(?=.)/g)].map(({ index }) => path.slice(0, index + 1));

function ignoredAmong(root: string, paths: readonly string[], flags: readonly string[]): string[] {
  const listed = tryGit(root, ['check-ignore', '--stdin', '-z', ...flags], { input: paths.join('\0') });
  return listed?.split('\0').filter(Boolean) ?? [];
}

/** The repo's .gitignore with exceptions for those of `managed` that it hides. */
export function unignoringCut(disk: RepoDisk, managed: readonly string[]): Cut {
  const personal = ignoredAmong(disk.root, managed, []).find((path) => disk.read(path));
  if (personal)
    throw new ValoxError(
      `Git ignores your ${personal}, and a commit of Valox's part of it would publish yours.`,
      'Move it aside, or wire this clone alone with `valox install --private`.',
    );
  const places = new Set(
    ignoredAmong(disk.root, managed, ['--no-index']).map((path) => OWN_FOLDER.exec(path)?.[0] ?? path),
  );
  // Git does not look into an ignored folder, so the folder is let through and its content is ignored instead.
  const folders = new Set(ignoredAmong(disk.root, [...new Set([...places].flatMap(foldersAbove))], ['--no-index']));
  const lines = [...folders, ...places].sort(compareText).flatMap((place) => {
    const inside = folders.has(place) ? `${escaped(place)}*` : `!${escaped(place)}**`;
    return [`!${escaped(place)}`, ...(place.endsWith('/') ? [inside] : [])];
  });
  const after = editText(disk.read(IGNORE_FILE) ?? Buffer.alloc(0), (text) => {
    const added = [
      ...(/[^\n]$/.test(text) ? [''] : []),
      '',
      "# Every clone needs the agents' shared rules and hooks.",
      ...lines,
      '',
    ];
    return text + added.slice(text ? 0 : 1).join(text.includes('\r\n') ? '\r\n' : '\n');
  });
  return { path: IGNORE_FILE, after };
}
