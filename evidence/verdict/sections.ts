// Splits an answer at its section names. Markdown does not see them: a bare name after a list or a table joins it.
import { descendants, parseMarkdown } from '../../core/formats/markdown.ts';
import { SECTIONS, type Defect, type SectionName } from './model.ts';

export interface Section {
  name: SectionName;
  /** Where its name stands, which is also where `body` starts: the body includes the rest of that line. */
  line: number;
  body: string;
}

const HEADING =
  /^ {0,3}(#{1,6}[ \t]*)?([*_]{0,3})(verdict|findings|verification|residual[ \t]+risk|recommendation)(?![a-z])(.*)$/i;
const NESTED_VERDICT =
  /^[\s>*_#+-]*(?:\d+[.)]\s)?[*_]*(?:final |overall |revised )?verdict[*_]*\s*:[\s*_`]*(?:pass|revise|block)[\s*_`.]*$/i;
const STRAY_VERDICT = /\bVERDICT[*_]*:[\s*_]*(?:PASS|REVISE|BLOCK)\b/;

/** The numbers of the lines that are quoted code, where a section's name means nothing. */
function codeLines(text: string): Set<number> {
  const lines = new Set<number>();
  for (const { type, position } of descendants(parseMarkdown(text))) {
    if (type !== 'code' || !position) continue;
    for (let line = position.start.line; line <= position.end.line; line++) lines.add(line);
  }
  return lines;
}

function parseHeading(text: string, line: number): Section | undefined {
  const [, hashes, emphasis, word, after = ''] = HEADING.exec(text) ?? [];
  if (word === undefined) return undefined;
  const name = word.toUpperCase().replace(/\s+/, ' ') as SectionName;
  if (/^[\s*_:#]*$/.test(after)) return { name, line, body: '' };
  const colon = /^[*_]*\s*:(?:[*_]+(?=\s))?/.exec(after);
  // "Recommendation: retry" inside another section is prose.
  const standsOut = hashes || emphasis || word === name || name === 'VERDICT';
  return colon && standsOut ? { name, line, body: after.slice(colon[0].length).trim() } : undefined;
}

function arrangementDefects(found: readonly Section[]): Defect[] {
  const defects = SECTIONS.flatMap((name): Defect[] => {
    const [first, ...repeats] = found.filter((section) => section.name === name);
    if (!first)
      return [
        { code: 'missing-section', message: `The ${name} ${name === 'VERDICT' ? 'line' : 'section'} is missing.` },
      ];
    if (name === 'VERDICT') return repeats.map(({ line }) => secondVerdict(line));
    return repeats.map(({ line }) => ({ code: 'repeated-section', message: `The ${name} section is repeated.`, line }));
  });
  const misplaced = found.find(({ name }, at) => name !== SECTIONS[at]);
  if (defects.length > 0 || !misplaced) return defects;
  return [
    {
      code: 'section-order',
      message: `${misplaced.name} is out of place; the order is ${SECTIONS.join(', ')}.`,
      line: misplaced.line,
    },
  ];
}

function secondVerdict(line: number): Defect {
  return { code: 'second-verdict', message: 'There is a second verdict; give exactly one.', line };
}

export function splitSections(text: string): { sections: Section[]; defects: Defect[] } {
  const code = codeLines(text);
  const sections: Section[] = [];
  const defects: Defect[] = [];
  let preamble: number | undefined;
  text.split('\n').forEach((content, index) => {
    const line = index + 1;
    const heading = code.has(line) ? undefined : parseHeading(content, line);
    const current = sections.at(-1);
    if (heading) sections.push(heading);
    // A rule, or the underline of a heading, is dress.
    else if (current)
      current.body += /^ {0,3}([-=*_])\1{2,}\s*$/.test(content) && !code.has(line) ? '\n' : `\n${content}`;
    else if (/[^\s*_-]/.test(content)) preamble ??= line;

    const prose = heading?.body ?? content;
    const hasVerdict = sections.some(({ name }) => name === 'VERDICT');
    if (
      hasVerdict &&
      !code.has(line) &&
      (NESTED_VERDICT.test(prose) || STRAY_VERDICT.test(prose.replace(/`[^`]*`/g, '')))
    )
      defects.push(secondVerdict(line));
  });
  if (preamble !== undefined && sections.length > 0)
    defects.unshift({
      code: 'extra-text',
      message: 'There is text before the verdict; start with the VERDICT line.',
      line: preamble,
    });
  return { sections, defects: [...defects, ...arrangementDefects(sections)] };
}
