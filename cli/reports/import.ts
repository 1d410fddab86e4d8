import { basename } from 'node:path';
import { absolutePath, fromRoot, isInside } from '../../authoring/import/find.ts';
import type { ImportPlan } from '../../authoring/import/index.ts';
import type { Entry } from '../../authoring/import/plan.ts';
import type { Reading } from '../../authoring/import/read.ts';
import type { Removal } from '../../authoring/import/remove.ts';
import { describeWhenLoaded } from '../../core/sources/kinds/rules.ts';
import { count } from '../../core/text.ts';

const SKIPPED: Record<NonNullable<Reading['skipped']>, string> = {
  'own-output': "Valox's own output",
  generated: 'generated from the rulesync or ruler sources',
  link: 'only a link to another file',
  pointer: 'only an import of another file',
  empty: 'it has no text',
  private: 'marked as private',
};

/** A path as short as it can be from `cwd`. */
export function shownFrom(cwd: string, path: string): string {
  return isInside(cwd, path) ? fromRoot(cwd, path) || basename(path) : path;
}

function entryLine({ status, source }: Entry): string {
  const what = source.rule ? describeWhenLoaded(source.rule) : 'skill';
  if (status === 'edited') return `  imported before as ${source.fullPath}, which has been edited since`;
  return status === 'present' ? `  already in ${source.fullPath}` : `  -> ${source.fullPath} (${what})`;
}

export function importLines({ readings, entries }: ImportPlan, cwd: string): string[] {
  const ownOutput = readings.filter(({ skipped }) => skipped === 'own-output').length;
  return [
    ...readings.flatMap(({ original, skipped }) => {
      const path = shownFrom(cwd, absolutePath(original));
      if (skipped) return skipped === 'own-output' ? [] : [`${path}  skipped: ${SKIPPED[skipped]}`];
      const lines = entries.filter((entry) => entry.original === original).map(entryLine);
      return lines.length > 1 ? [path, ...lines] : lines.map((line) => path + line);
    }),
    ...(ownOutput > 0 ? [`Skipped ${count(ownOutput, 'file')} of ${SKIPPED['own-output']}.`] : []),
  ];
}

export function removalLines(removals: readonly Removal[], cwd: string, dryRun: boolean): string[] {
  return removals
    .filter(({ removed }) => removed.length > 0)
    .flatMap(({ repo, removed, savedCopies }) => {
      const [first = '', copy] = [removed[0], savedCopies[0]];
      return [
        '',
        `${dryRun ? 'Would remove' : 'Removed'} from ${shownFrom(cwd, repo)}, as its pin delivers them:`,
        ...removed.map((path) => `  ${path}`),
        ...(copy
          ? [`Copies are in ${copy.slice(0, -first.length - 1)}. The repo is synced; review and commit it.`]
          : []),
      ];
    });
}

export function importData({ readings, entries, proposals }: ImportPlan): object {
  return {
    imported: entries.map(({ original, source, status }) => ({
      from: absolutePath(original),
      to: source.fullPath,
      status,
      kind: source.kind,
      name: source.name,
      mode: source.rule?.mode,
      globs: source.rule?.globs,
    })),
    skipped: readings.flatMap(({ original, skipped }) =>
      skipped ? [{ from: absolutePath(original), reason: skipped }] : [],
    ),
    proposals,
  };
}
