// The places where a Markdown text points at another file.
import { relativeLinks } from '../core/formats/links.ts';
import { descendants, markdownProblem, parseMarkdown } from '../core/formats/markdown.ts';

export interface Reference {
  /** A link's path without its fragment, or what follows the `@` of an import. */
  target: string;
  /** Counted from 1, within the text. */
  line: number;
}

/** Claude Code's own test: an `@` that starts a word, outside code. */
const IMPORT = /(?:^|\s)@([\w.~/-](?:[^\s\\]|\\ )*)/g;

interface References {
  links: Reference[];
  imports: Reference[];
}

// Parsing is the slow part of lint and import, and many repos hold the same text.
const parsed = new Map<string, References>();

/** Relative links, and `@path` imports. Web addresses, links from the repo's root and anything in code are left out. */
export function findReferences(text: string): References {
  const references = parsed.get(text) ?? parseReferences(text);
  parsed.set(text, references);
  return references;
}

function parseReferences(text: string): References {
  const links = relativeLinks(text);
  const imports: Reference[] = [];
  if (!/(?<![\w`'\x22])@/.test(text) || markdownProblem(text)) return { links, imports };
  for (const node of descendants(parseMarkdown(text))) {
    const line = node.position?.start.line ?? 1;
    if (node.type !== 'text') continue;
    for (const [offset, words] of node.value.split('\n').entries()) {
      for (const [, path = ''] of words.matchAll(IMPORT)) {
        const target = path
          .slice(0, 1000)
          .replace(/#.*|[.,;:!?)'"]+$/, '')
          .replaceAll('\\ ', ' ');
        if (target) imports.push({ target, line: line + offset });
      }
    }
  }
  return { links, imports };
}

/** `@docs/style.md` and `@~/notes` can only mean a file; `@alice` and `@types/node` usually do not. */
export function namesAFile(target: string): boolean {
  return /^(\.{0,2}|~)\/|^\.\w|\.[a-z][a-z0-9]{0,7}$|^(README|Makefile|Dockerfile)$/.test(target);
}
