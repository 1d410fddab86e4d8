import type { Nodes, Root } from 'mdast';
import { gfmTableFromMarkdown } from 'mdast-util-gfm-table';
import { gfmTable } from 'micromark-extension-gfm-table';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { LIMITS } from '../limits.ts';
import { formatBytes } from '../text.ts';

/** CommonMark with GitHub's tables. Every node has its position in `text`. */
export function parseMarkdown(text: string): Root {
  return unified()
    .data({ micromarkExtensions: [gfmTable()], fromMarkdownExtensions: [gfmTableFromMarkdown()] })
    .use(remarkParse)
    .parse(text);
}

/** A node and everything below it, in document order. It does not recurse, so no depth overflows the stack. */
export function* descendants(node: Nodes): Generator<Nodes> {
  const pending = [node];
  for (let next = pending.pop(); next; next = pending.pop()) {
    yield next;
    if ('children' in next) for (const child of next.children.toReversed()) pending.push(child);
  }
}

/** A node's words without their Markdown dress. */
export function plainText(node: Nodes): string {
  return [...descendants(node)].map((each) => ('value' in each ? each.value : '')).join('');
}

/** A node as it was typed in `text`, escapes and marks included. */
export function sourceText(node: Nodes, text: string): string {
  return text.slice(node.position?.start.offset, node.position?.end.offset);
}

/** The nodes of one type, in document order. A text with a `markdownProblem` has none. */
export function findNodes<Type extends Nodes['type']>(text: string, type: Type): Extract<Nodes, { type: Type }>[] {
  if (markdownProblem(text)) return [];
  return [...descendants(parseMarkdown(text))].filter(
    (node): node is Extract<Nodes, { type: Type }> => node.type === type,
  );
}

/** The first heading as it was typed, without the marks that make it one. */
export function firstHeading(text: string): string | undefined {
  const words = findNodes(text, 'heading').find(({ children }) => children.length > 0)?.children;
  return words?.map((node) => sourceText(node, text)).join('');
}

const LARGEST_TEXT = 256 * 1024;
const MOST_LINES = 10_000;
const MOST_MARKS_IN_A_BLOCK = 4000;

/** Why `text` would keep the parser busy for minutes, as the end of a sentence about it. */
export function markdownProblem(text: string): string | undefined {
  if (text.length > LARGEST_TEXT) return `is larger than the limit of ${formatBytes(LARGEST_TEXT)} for Markdown`;
  if (text.split('\n').length > MOST_LINES) return `is longer than the limit of ${MOST_LINES} lines`;
  const nested = new RegExp(
    `^(?:[ \\t]{0,8}(?:>|[-*+] |\\d{1,9}[.)] )){${LIMITS.nesting}}|^ {${LIMITS.nesting * 4},}[-*+>\\d]`,
    'm',
  );
  if (nested.test(text)) return `nests deeper than the limit of ${LIMITS.nesting} levels`;
  // The parser pairs each mark with every earlier one in its paragraph, so the work grows with their square.
  const work = splitBlocks(text).reduce((sum, block) => sum + (block.match(/[[\]*_<`]/g)?.length ?? 0) ** 2, 0);
  return work > MOST_MARKS_IN_A_BLOCK ** 2
    ? `has paragraphs too crowded with Markdown marks: the limit is ${MOST_MARKS_IN_A_BLOCK} in one, and fewer in each of several`
    : undefined;
}

/** Roughly the paragraphs, list items and table rows. A `|` or a number begins a new one only in a table or a list. */
function splitBlocks(text: string): string[] {
  return text.split(/\n[ \t]*\n/).flatMap((chunk) => {
    const starts = [
      '[-*+] |#{1,6} ',
      ...(/^[ \t]*\|[ :]*-[-|: ]*$/m.test(chunk) ? ['\\|'] : []),
      ...(/^[ \t]*\d+[.)] /.test(chunk) || /^[ \t]*1[.)] /m.test(chunk) ? ['\\d+[.)] '] : []),
    ];
    return chunk.split(new RegExp(`\\n(?=[ \\t]*(?:${starts.join('|')}))`));
  });
}
