import { structuredPatch } from 'diff';

const MOST_LINES = 40;
const LONGEST_LINE = 200;

/** A unified diff short enough for a terminal. */
export function shortDiff(before: string, after: string, labels: [before: string, after: string]): string {
  const patch = structuredPatch('', '', before, after, '', '', { context: 2, maxEditLength: 2000 });
  if (!patch) return '(too different to show)';
  const lines = patch.hunks.flatMap((hunk) => [
    `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`,
    ...hunk.lines.map((line) => (line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}...` : line)),
  ]);
  const rest = lines.length > MOST_LINES ? [`... and ${lines.length - MOST_LINES} more lines`] : [];
  return [`--- ${labels[0]}`, `+++ ${labels[1]}`, ...lines.slice(0, MOST_LINES), ...rest].join('\n');
}
