// Where .gitignore let Valox's files through, it must let through what they become.
import { viewAfter } from '../../../core/plan/plan.ts';
import type { Step } from '../../../core/plan/step.ts';
import type { Manifest } from '../../../core/repo/manifest.ts';
import { editBytes } from '../../../core/repo/plain-paths.ts';
import { unignoreLines } from '../../../renderers/guest/git.ts';
import type { PlainFile } from '../../../renderers/plain/files.ts';
import type { RepoDisk } from '../disk.ts';
import { EXCEPTIONS_HEADING, exceptionLines, IGNORE_FILE, ignoredAmong, withExceptions } from '../ignore-exceptions.ts';

/** The exceptions that `adopt` made for paths that go. */
const FOR_VALOX = /^!\/(?!.*valox-verifier)(.*\/)?\.?valox[/.].*\r?\n?/gm;

export function withIgnoreExceptions(
  disk: RepoDisk,
  { unignored = [] }: Manifest,
  steps: readonly Step[],
  files: readonly PlainFile[],
): Step[] {
  const view = viewAfter(disk, steps);
  const found = view.read(IGNORE_FILE);
  if (!found) return [...steps];
  const moved = files.filter(({ from, path }) => from !== path);
  const hidden = ignoredAmong(
    disk.root,
    moved.map(({ from }) => disk.realPathOf(from)),
    [],
  );
  const carried = moved.filter(({ from }) => !hidden.includes(disk.realPathOf(from)));
  const lines = [
    ...exceptionLines(
      disk.root,
      carried.map(({ path }) => disk.realPathOf(path)),
    ),
    // These were in Valox's block, which goes.
    ...unignoreLines(unignored.filter((path) => view.read(path))),
  ];
  const pruned = editBytes(found, (text) => {
    const at = text.indexOf(EXCEPTIONS_HEADING);
    return at < 0 ? text : text.slice(0, at) + text.slice(at).replace(FOR_VALOX, '');
  });
  const after = lines.length > 0 ? withExceptions(pruned, lines) : pruned;
  if (Buffer.compare(after, found) === 0) return [...steps];
  const step: Step = { path: IGNORE_FILE, drift: 'stale', subject: 'block', before: disk.read(IGNORE_FILE), after };
  return [...steps.filter(({ path }) => path !== IGNORE_FILE), step];
}
