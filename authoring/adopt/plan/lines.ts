// Compares two copies of a rule line by line.
import type { Nodes } from 'mdast';
import { cached } from '../../../core/cached.ts';
import { descendants, parseMarkdown } from '../../../core/formats/markdown.ts';

/** A paste often changes trailing spaces and the level of headings, and neither changes what is said. */
const comparable = (line: string): string => line.trimEnd().replace(/^#{1,6}(?= )/, '#');

export function comparableLines(text: string): string[] {
  return text.split('\n').map(comparable).filter(Boolean);
}

/** The numbers of the lines that `copy` adds to `base`. Undefined when it changes, drops or moves one. */
export function addedLines(base: string, copy: string): number[] | undefined {
  const wanted = comparableLines(base);
  const added: number[] = [];
  let found = 0;
  copy.split('\n').forEach((line, number) => {
    if (comparable(line) === wanted[found]) found++;
    else if (line.trim()) added.push(number);
  });
  return found === wanted.length ? added : undefined;
}

/** The lines without which a line inside `node` would be read as something else. */
function frameLines(node: Nodes, first: number, last: number): number[] {
  if (node.type === 'code') return node.position?.start.column === 1 || node.lang ? [first, last] : [first];
  if (node.type === 'table') return [first, first + 1];
  return node.type === 'listItem' ? [first] : [];
}

const blocksIn = cached((text: string) =>
  [...descendants(parseMarkdown(text))].map((node) => ({
    node,
    first: (node.position?.start.line ?? 1) - 1,
    last: (node.position?.end.line ?? 1) - 1,
  })),
);

/** `added`, with the headings, fences, table headers and list items that they sit under, and blank lines between them. */
export function withContext(text: string, added: readonly number[]): number[] {
  if (added.length === 0) return [];
  const blocks = blocksIn(text);
  const kept = new Set(added);
  for (const line of added) {
    let depth = Infinity;
    for (const { node, first, last } of blocks.toReversed()) {
      if (first > line) continue;
      if (node.type === 'heading' && node.depth < depth) {
        depth = node.depth;
        kept.add(first).add(last);
      } else if (line <= last) for (const each of frameLines(node, first, last)) kept.add(each);
    }
  }
  const lines = text.split('\n');
  const end = Math.max(...kept);
  const result: number[] = [];
  for (let number = 0; number <= end; number++) {
    const isGap = !lines[number]?.trim() && Boolean(lines[result.at(-1) ?? -1]?.trim());
    if (kept.has(number) || isGap) result.push(number);
  }
  return result;
}
