// The parts of an instruction file that could be lifted out of it.
import type { Heading, RootContent } from 'mdast';
import { descendants, markdownProblem, parseMarkdown, plainText } from '../../../core/formats/markdown.ts';

export interface Section {
  /** Absent for the text that comes before the first heading. */
  title?: string;
  start: number;
  end: number;
  parent?: Section;
}

/** Valox and other tools keep their own text between such comments, and would write it again. */
const MANAGED_BLOCK = /^<!--[^\n]*\b(?:begin|start)\b[^]*?<!--[^\n]*\bend\b[^\n]*-->/gim;
const FRONT_MATTER = /^---\n[\w-]+:[^]*?\n---$/m;
/** The sentence that agents' own `init` commands open a file with. It is about the file, so it stays there. */
const FILE_INTRODUCTION = /^This file (provides|gives|contains) [^\n]*$/;
/** A heading such as "Never do these" or "When releasing". What stands under it would say something else without it. */
const QUALIFYING =
  /\b(only|if|when|unless|except|before|after|during|never|not|don.t|avoid|deprecated|legacy|examples?)\b/i;

const firstLine = (node: RootContent): number => (node.position?.start.line ?? 1) - 1;

/** The stretches of a text that a person wrote, each with the number of its first line. */
function authoredStretches(text: string): { text: string; offset: number }[] {
  const header = FRONT_MATTER.exec(text);
  const fenced = [...(header?.index === 0 ? [header] : []), ...text.matchAll(MANAGED_BLOCK)];
  const starts = [0, ...fenced.map((match) => match.index + match[0].length)];
  return starts.map((start, at) => ({
    text: text.slice(start, fenced[at]?.index),
    offset: text.slice(0, start).split('\n').length - 1,
  }));
}

/** A link by reference and its definition may be in different sections, so neither can move alone. */
function isSelfContained(nodes: readonly RootContent[]): boolean {
  return !nodes.some((node) => [...descendants(node)].some(({ type }) => /^definition$|Reference$/.test(type)));
}

function stretchSections(text: string, offset: number): Section[] {
  const lines = text.split('\n');
  const all = parseMarkdown(text).children;
  const isTitle = (node: RootContent): boolean => node.type === 'heading' && node.depth === 1;
  // The file's title stays with the file.
  const nodes = all[0] && isTitle(all[0]) && all.filter(isTitle).length === 1 ? all.slice(1) : all;
  const sections: Section[] = [];
  const open: { depth: number; section: Section }[] = [];

  function add(members: readonly RootContent[], heading?: Heading): void {
    const [first, last] = [members[0], members.at(-1)];
    if (!first || !last) return;
    while (heading && (open.at(-1)?.depth ?? 0) >= heading.depth) open.pop();
    const [start, end] = [firstLine(first), last.position?.end.line ?? lines.length];
    if (open.some(({ section }) => QUALIFYING.test(section.title ?? ''))) return;
    const hasText = members.some(({ type }) => !['heading', 'html', 'thematicBreak'].includes(type));
    if (!hasText || !isSelfContained(members) || FILE_INTRODUCTION.test(lines.slice(start, end).join('\n'))) return;
    const title = heading && plainText(heading);
    const section = { title, start: offset + start, end: offset + end, parent: open.at(-1)?.section };
    sections.push(section);
    if (heading) open.push({ depth: heading.depth, section });
  }

  /** The nodes from `at` up to the next heading of `depth` or above, less a closing line across the page. */
  function reach(at: number, depth: number): RootContent[] {
    const rest = nodes.slice(at + 1);
    const length = rest.findIndex((node) => node.type === 'heading' && node.depth <= depth);
    const members = nodes.slice(at, length < 0 ? undefined : at + 1 + length);
    return members.at(-1)?.type === 'thematicBreak' ? members.slice(0, -1) : members;
  }

  nodes.forEach((node, at) => {
    if (node.type === 'heading') add(reach(at, node.depth), node);
    else if (at === 0) add(reach(0, 6));
  });
  return sections;
}

/** Every section with all that is under it, at every depth, outermost first. */
export function findSections(text: string): Section[] {
  if (markdownProblem(text)) return [];
  return authoredStretches(text).flatMap((stretch) => stretchSections(stretch.text, stretch.offset));
}
