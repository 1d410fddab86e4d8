// `check` runs all of this, so a text is parsed only when it holds the marks in question.
import { cached } from '../core/cached.ts';
import { descendants, markdownProblem, parseMarkdown, sourceText } from '../core/formats/markdown.ts';

const IMPORT = /(?:^|\s)@((?:[^\s\\#]|\\ )+)/g;

/** Agents read the same files, and each is parsed once. A text past the parser's limits has no tree. */
const syntaxTree = cached((text: string) => (markdownProblem(text) ? undefined : parseMarkdown(text)));

const withoutComments = (html: string): string => html.replace(/<!--[^]*?(-->|$)/g, '');

/** Whether anything is left once comments are dropped. */
export function hasContent(text: string): boolean {
  if (!text.trimStart().startsWith('<!--')) return text.trim() !== '';
  const blocks = syntaxTree(text)?.children;
  return blocks?.some((block) => block.type !== 'html' || withoutComments(block.value).trim() !== '') ?? true;
}

/** The stretches of a text that are neither code nor comment, as typed. */
function prose(text: string): string[] {
  const tree = syntaxTree(text);
  if (!tree) return [text];
  return [...descendants(tree)].flatMap((node) => {
    if (node.type === 'html') return [withoutComments(node.value)];
    return node.type === 'text' ? [sourceText(node, text)] : [];
  });
}

/** The paths that `@path` imports name, as typed. */
export function findImports(text: string): string[] {
  if (!/(?<![a-z\d`\\])@/i.test(text)) return [];
  return prose(text)
    .flatMap((words) => [...words.matchAll(IMPORT)])
    .map(([, path = '']) => path.replaceAll('\\ ', ' '));
}

/** The imports that are spelled `@./path` or `@../path`, and so can only mean a file. */
export function relativeImports(text: string): string[] {
  return text.includes('@.') ? findImports(text).filter((path) => /^\.\.?\//.test(path)) : [];
}

/** Gives each import the path that `move` returns for it, if any, and changes nothing else. */
export function moveImports(text: string, move: (target: string) => string | undefined): string {
  const tree = findImports(text).length > 0 ? syntaxTree(text) : undefined;
  const moved = (all: string, typed: string): string => {
    const path = move(typed.replaceAll('\\ ', ' '));
    return path === undefined ? all : all.slice(0, -typed.length) + path.replaceAll(' ', '\\ ');
  };
  const stretches = tree ? [...descendants(tree)].filter(({ type }) => type === 'text') : [];
  return stretches
    .map(({ position }) => [position?.start.offset ?? 0, position?.end.offset ?? 0] as const)
    .toSorted(([a], [b]) => b - a)
    .reduce(
      (result, [start, end]) =>
        result.slice(0, start) + result.slice(start, end).replace(IMPORT, moved) + result.slice(end),
      text,
    );
}

/** Makes text that quotes Valox's block markers unable to open or end a block. */
export function defuseMarkers(text: string): string {
  return text.replace(/valox:(?=begin|end)/gi, '$& ');
}

/** Closes a fence or comment that the text leaves open, so that it cannot swallow what follows. */
export function closed(text: string): string {
  if (!/```|~~~|<!--/.test(text)) return text;
  // Whatever is open takes in a paragraph put after it.
  const followed = `${text}\n\nmore`;
  const last = syntaxTree(followed)?.children.at(-1);
  const opener =
    last && last.type !== 'paragraph' ? /^ *(`+|~+|<!--)/.exec(sourceText(last, followed))?.[1] : undefined;
  const closer = opener === '<!--' ? '-->' : opener;
  return closer ? `${text}\n${closer}` : text;
}

export function codeSpan(text: string): string {
  return text.includes('`') ? `\`\` ${text} \`\`` : `\`${text}\``;
}
