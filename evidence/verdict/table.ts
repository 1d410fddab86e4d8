// The VERIFICATION section.
import type { TableCell, TableRow } from 'mdast';
import { parseMarkdown, plainText } from '../../core/formats/markdown.ts';
import { RESULT_WORDS, type Defect, type VerificationRow } from './model.ts';
import type { Section } from './sections.ts';

const COLUMNS = 'Command | Result | Note';

function cellText(cell: TableCell | undefined): string {
  return cell ? plainText(cell).replace(/\s+/g, ' ').trim() : '';
}

/** A command outside code marks is taken as written, since Markdown would eat its `*`, `_` and `\`. */
function commandIn(cell: TableCell | undefined, body: string): string {
  const [first, last] = [cell?.children[0], cell?.children.at(-1)];
  if (first?.type !== 'text') return cellText(cell);
  return body.slice(first.position?.start.offset, last?.position?.end.offset).replaceAll('\\|', '|').trim();
}

function parseRow({ children }: TableRow, body: string, line: number): VerificationRow | Defect {
  const command = commandIn(children[0], body);
  const word = cellText(children[1]);
  const result = RESULT_WORDS.find((known) => known === word);
  if (command === '') return { code: 'empty-command', message: 'A row names no command.', line };
  if (result) return { command, result, note: children.slice(2).map(cellText).join(' | ') };
  const hint = children.length > 3 ? ' Write a pipe inside a cell as \\|.' : '';
  return {
    code: 'bad-result',
    message: `The result "${word.slice(0, 40)}" is not PASS, FAIL or NOT RUN.${hint}`,
    line,
  };
}

export function readTable({ body, line }: Section): { rows: VerificationRow[]; defects: Defect[] } {
  const lineOf = ({ position }: TableRow): number => line + (position?.start.line ?? 1) - 1;
  const refuse = (code: string, message: string): { rows: []; defects: Defect[] } => ({
    rows: [],
    defects: [{ code, message, line }],
  });
  const [table, ...more] = parseMarkdown(body).children;
  if (table?.type !== 'table')
    return refuse('missing-table', `VERIFICATION must be a table with the columns ${COLUMNS}.`);
  const [header, ...lines] = table.children;
  if (
    header?.children
      .map(cellText)
      .join(' | ')
      .toLowerCase()
      .replace(/notes$/, 'note') !== COLUMNS.toLowerCase()
  )
    return refuse('bad-columns', `The table's columns must be ${COLUMNS}.`);
  if (lines.length === 0)
    return refuse('empty-table', 'The table is empty; list each check, as NOT RUN if it was not run.');

  const read = lines.map((row) => parseRow(row, body, lineOf(row)));
  // A row after a blank line is no longer in the table, and a FAIL there must not go unseen.
  const extra =
    more.length > 0 ? refuse('extra-text', 'VERIFICATION must hold one unbroken table and nothing else.').defects : [];
  return { rows: read.filter((row) => 'result' in row), defects: [...read.filter((row) => 'code' in row), ...extra] };
}
