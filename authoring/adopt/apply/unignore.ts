// Lets git carry Valox's files in a repo that ignores an agent's whole folder. Everything else there stays ignored.
import { ValoxError } from '../../../core/findings.ts';
import type { RepoDisk } from '../../../wiring/repo/disk.ts';
import { exceptionLines, IGNORE_FILE, ignoredAmong, withExceptions } from '../../../wiring/repo/ignore-exceptions.ts';
import type { Cut } from './cut.ts';

/** The repo's .gitignore with exceptions for those of `managed` that it hides. */
export function unignoringCut(disk: RepoDisk, managed: readonly string[]): Cut {
  const personal = ignoredAmong(disk.root, managed, []).find((path) => disk.read(path));
  if (personal)
    throw new ValoxError(
      `Git ignores your ${personal}, and a commit of Valox's part of it would publish yours.`,
      'Move it aside, or wire this clone alone with `valox install --private`.',
    );
  const after = withExceptions(disk.read(IGNORE_FILE) ?? Buffer.alloc(0), exceptionLines(disk.root, managed));
  return { path: IGNORE_FILE, after };
}
