// A blueprint is a short plan in four parts, which a person approves before it is built.
import type { RootContent } from 'mdast';
import { error, type Finding } from '../core/findings.ts';
import { parseMarkdown, plainText } from '../core/formats/markdown.ts';

export const BLUEPRINT_FOLDER = 'docs/blueprints';

const PARTS = [
  { title: 'Goal', heading: /\bgoals?\b/i, hint: 'The outcome, in a sentence or two, with a link to the issue.' },
  { title: 'Approach', heading: /\bapproach\b/i, hint: 'The steps, the main alternative and why not, and any risk.' },
  { title: 'Files', heading: /\bfiles\b/i, hint: 'Each file to add, change or delete, and what happens to it.' },
  { title: 'Verification', heading: /\bverif/i, hint: 'The exact commands, and what each must show.' },
];

export function blueprintTemplate(title: string): string {
  return `# ${title}\n${PARTS.map((part) => `\n## ${part.title}\n\n<!-- ${part.hint} -->\n`).join('')}`;
}

/** The text under each heading, its subsections included, and after each label such as `**Goal:**`. */
function titledTexts(nodes: readonly RootContent[]): { title: string; text: string }[] {
  const wordsOf = (node: RootContent): string =>
    node.type === 'heading' ? '' : plainText(node).replace(/<!--[^]*?-->/g, '');
  return nodes.flatMap((node, at) => {
    if (node.type === 'heading') {
      const end = nodes.findIndex(
        (later, index) => index > at && later.type === 'heading' && later.depth <= node.depth,
      );
      // The document's title is not one of its parts, whatever words it holds.
      const isTitle = at === 0 && node.depth === 1 && end < 0;
      return isTitle
        ? []
        : [
            {
              title: plainText(node),
              text: nodes
                .slice(at + 1, end < 0 ? undefined : end)
                .map(wordsOf)
                .join(''),
            },
          ];
    }
    const lines = node.type === 'list' ? node.children.map(plainText) : wordsOf(node).split('\n');
    return lines.flatMap((line) => {
      const [, title, text = ''] = /^([\w ]{1,30}):(.*)/.exec(line) ?? [];
      return title ? [{ title, text: text.trim() || (nodes[at + 1] ? wordsOf(nodes[at + 1]!) : '') }] : [];
    });
  });
}

export function blueprintFindings(text: string, path: string): Finding[] {
  const sections = titledTexts(parseMarkdown(text).children);
  return PARTS.flatMap(({ title, heading, hint }) => {
    const found = sections.filter((section) => heading.test(section.title));
    if (found.some((section) => !/^(tbd|todo|[\s.])*$/i.test(section.text))) return [];
    const fault = found.length > 0 ? `The ${title} section is empty.` : `There is no ${title} section.`;
    return [error('incomplete-blueprint', fault, { path, fix: `Under "## ${title}", write: ${hint}` })];
  });
}
