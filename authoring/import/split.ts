import type { Heading } from 'mdast';
import { markdownProblem, parseMarkdown, plainText } from '../../core/formats/markdown.ts';

interface Section {
  /** Absent for the text before the first cut. */
  title?: string;
  body: string;
}

/** Cuts a text at its highest level of heading that occurs twice. Joined again, the sections hold every line. */
export function splitAtHeadings(body: string): Section[] {
  const nodes = markdownProblem(body) ? [] : parseMarkdown(body).children;
  const headings = nodes.filter((node): node is Heading => node.type === 'heading');
  const level = [1, 2, 3, 4, 5, 6].find((depth) => headings.filter((each) => each.depth === depth).length > 1) ?? 0;
  const lines = body.split('\n');
  const sections: Section[] = [];
  let open: { title?: string; start: number; hasText: boolean } = { start: 0, hasText: false };
  const close = (end: number): void =>
    void sections.push({ title: open.title, body: `${lines.slice(open.start, end).join('\n').trimEnd()}\n` });

  for (const node of nodes) {
    if (node.type !== 'heading') open.hasText = true;
    else if (node.depth <= level) {
      const start = (node.position?.start.line ?? 1) - 1;
      // A heading with nothing under it, such as the file's title, stays with the section that follows.
      if (open.hasText) close(start);
      open = { title: plainText(node), start: open.hasText ? start : open.start, hasText: false };
    }
  }
  close(lines.length);
  return sections;
}
