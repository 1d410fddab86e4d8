import { parseMarkdown, plainText } from '../../core/formats/markdown.ts';
import { formatBytes, toLf } from '../../core/text.ts';
import { readFindings } from './findings.ts';
import { VERDICT_WORDS, type Defect, type ParsedVerdict, type SectionName, type Verdict } from './model.ts';
import { splitSections, type Section } from './sections.ts';
import { readTable } from './table.ts';

const LONGEST = 64 * 1024;
// Markdown parsers slow down sharply past these, which no real verdict comes near.
const MOST_LINES = 1000;
const MOST_MARKS = 3000;
const DEEP_NESTING = /^(?:[ \t]*(?:>|[-+*][ \t]|\d{1,9}[.)][ \t])){17}|^[ \t]{200}/m;

function sizeDefect(text: string): Defect | undefined {
  if (text.length > LONGEST)
    return { code: 'too-large', message: `The answer is longer than ${formatBytes(LONGEST)}.` };
  if (text.split(/\r\n?|\n/).length > MOST_LINES)
    return { code: 'too-large', message: `The answer has over ${MOST_LINES} lines.` };
  if ((text.match(/[*[\]<`|]|(?<![a-z\d])_|_(?![a-z\d])/gi)?.length ?? 0) > MOST_MARKS || DEEP_NESTING.test(text))
    return { code: 'too-large', message: `The answer has over ${MOST_MARKS} Markdown marks, or nests over 16 deep.` };
  return undefined;
}

/** Takes off what an editor or a chat window adds, keeping every line's number. */
function undressed(text: string): string {
  const plain = toLf(text)
    .replace(/^\uFEFF+/, '')
    .replace(/[\u00a0\u202f]/g, ' ')
    .trimEnd();
  const [, lead, , inside] = /^(\n*) {0,3}(`{3,}|~{3,})[\w ]*(\n[^]*\n) {0,3}\2$/.exec(plain) ?? [];
  const lines = (inside === undefined ? plain : lead + inside).split('\n');
  const indent = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return lines.map((line) => line.slice(indent)).join('\n');
}

function verdictWord({ body, line }: Section, defects: Defect[]): Verdict['verdict'] | undefined {
  const written = body
    .replace(/[*_`#]/g, '')
    .trim()
    .replace(/\s+/g, ' ');
  const word = VERDICT_WORDS.find((known) => known === written);
  if (!word)
    defects.push({
      code: 'bad-verdict',
      message: `The verdict "${written.slice(0, 60)}" is not just PASS, REVISE or BLOCK.`,
      line,
    });
  return word;
}

function prose({ name, body, line }: Section, defects: Defect[]): string {
  if (plainText(parseMarkdown(body)).trim() === '')
    defects.push({ code: 'empty-section', message: `${name} is empty.`, line });
  return body.trim();
}

/** Reads a verifier's answer, and names every way in which it departs from the fixed shape. */
export function parseVerdict(text: string): ParsedVerdict {
  const tooLarge = sizeDefect(text);
  if (tooLarge) return { defects: [tooLarge] };
  const { sections, defects } = splitSections(undressed(text));
  const read = <Value>(
    name: SectionName,
    reader: (section: Section, defects: Defect[]) => Value,
  ): Value | undefined => {
    const section = sections.find((each) => each.name === name);
    return section && reader(section, defects);
  };
  const verdict = read('VERDICT', verdictWord);
  const listed = read('FINDINGS', readFindings);
  const table = read('VERIFICATION', readTable);
  defects.push(...(listed?.defects ?? []), ...(table?.defects ?? []));
  const residualRisk = read('RESIDUAL RISK', prose);
  const recommendation = read('RECOMMENDATION', prose);

  const contradiction = (code: string, message: string): void =>
    void defects.push({ code, message, line: read('VERDICT', ({ line }) => line) });
  const results = table?.rows.map(({ result }) => result) ?? [];
  if (verdict === 'PASS' && results.includes('FAIL'))
    contradiction('pass-with-fail', 'The verdict is PASS, but a row is FAIL.');
  if (verdict === 'PASS' && table && !results.includes('PASS'))
    contradiction('pass-without-evidence', 'The verdict is PASS, but no row is PASS.');
  if (verdict && verdict !== 'PASS' && listed?.count === 0)
    contradiction('no-finding', `The verdict is ${verdict}, but there is no finding.`);

  if (defects.length > 0 || !verdict || !listed || !table || !residualRisk || !recommendation) return { defects };
  return {
    verdict: { verdict, findings: listed.findings, verification: table.rows, residualRisk, recommendation },
    defects,
  };
}
