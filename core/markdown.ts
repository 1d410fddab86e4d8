import type { Nodes, Root } from 'mdast';
import { gfmTableFromMarkdown } from 'mdast-util-gfm-table';
import { gfmTable } from 'micromark-extension-gfm-table';
import remarkParse from 'remark-parse';
import { unified } from 'unified';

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
