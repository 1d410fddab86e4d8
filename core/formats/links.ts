// The links of a Markdown text that lead to a file by a relative path.
import type { Nodes } from 'mdast';
import { cached } from '../cached.ts';
import { descendants, markdownProblem, parseMarkdown, sourceText } from './markdown.ts';

export interface RelativeLink {
  /** The path, decoded and without its fragment. */
  target: string;
  /** Counted from 1, within the text. */
  line: number;
  /** Where the path stands in the text. */
  start: number;
  end: number;
}

/** A link's destination, unless it is a web address or an anchor. Only a text with one is parsed. */
const LOCAL_DESTINATION = /(\]\(|\]:)[ \t]*(?![ \t#]|https?:)[^\s)]*/g;

function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

function asRelativeLink(node: Nodes, text: string): RelativeLink[] {
  if (!('url' in node) || !node.position || (node.type === 'definition' && node.identifier.startsWith('^'))) return [];
  const target = decoded(node.url.replace(/[#?].*/s, ''));
  if (!target || target.includes('\0') || /^([a-z][a-z0-9+.-]*:|[/~])/i.test(target)) return [];
  // The tree has no position for the destination itself.
  const source = sourceText(node, text);
  const [from, to] = node.type === 'definition' ? [source.indexOf(']:'), undefined] : [source.lastIndexOf(']('), -1];
  const [, lead = '', path = ''] =
    /^(\s*<)([^>#?]*)/.exec(source.slice(from + 2, to)) ?? /^(\s*)([^\s#?]*)/.exec(source.slice(from + 2, to)) ?? [];
  const start = (node.position.start.offset ?? 0) + from + 2 + lead.length;
  return [{ target, line: node.position.start.line, start, end: start + path.length }];
}

/** Web addresses, links from the root and anything in code are left out. Many repos hold one text, so it is cached. */
export const relativeLinks = cached((text: string): RelativeLink[] => {
  if (text.search(LOCAL_DESTINATION) < 0 || markdownProblem(text)) return [];
  return [...descendants(parseMarkdown(text))].flatMap((node) => asRelativeLink(node, text));
});

/** Gives each relative link the path that `move` returns for it, if any, and changes nothing else. */
export function moveLinks(text: string, move: (target: string) => string | undefined): string {
  return relativeLinks(text)
    .toSorted((a, b) => b.start - a.start)
    .reduce((result, { target, start, end }) => {
      const path = move(target);
      if (path === undefined || path === target.replace(/^\.\//, '')) return result;
      const escaped = path.replace(/[\s%#?()<>\\|]/g, (mark) =>
        /[()]/.test(mark) ? `\\${mark}` : encodeURIComponent(mark),
      );
      return result.slice(0, start) + escaped + result.slice(end);
    }, text);
}

/** For telling that two texts are one rule, rendered in two places. */
export function withoutLinkPaths(text: string): string {
  return text
    .replaceAll('\\@', '@')
    .replace(
      /\]\([ \t]*(?![ \t#]|https?:)(?:\\.|\([^()\n]*\)|[^()\n]){0,1000}\)|\]:[ \t]*(?![ \t#]|https?:)(<[^>\n]*>|\S+)/g,
      ']',
    )
    .replace(/(?<!\S)@(?:[^\s\\]|\\ ){0,1000}\//g, '@');
}
