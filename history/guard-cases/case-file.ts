import { error, ValoxError, type Finding } from '../../core/findings.ts';
import { parseJson } from '../../core/formats/json.ts';
import { isRecord } from '../../core/formats/records.ts';
import validate from '../../core/schemas/generated/guard-case.cjs';
import { schemaFindings } from '../../core/schemas/validate.ts';
import { count, decodeText, formatBytes } from '../../core/text.ts';
import { caseSituation, type GuardCase } from '../../guards/cases/case.ts';
import { readFileOrPipe, stat } from '../../host/files.ts';

const FILE_BYTES = 16 * 1024 * 1024;

/** A row with no `expect` is judged and reported, and cannot fail. */
export type WrittenCase = Omit<GuardCase, 'expect'> & Partial<Pick<GuardCase, 'expect'>>;

const NEEDS = { read: 'path', write: 'path', edit: 'path', delete: 'path', fetch: 'url', mcp: 'name' } as const;

/** Respells a real folder as the imagined one, wherever it stands as a whole path or the start of one. */
export function moveFolder(text: string, from: string, to: string): string {
  const parts = from.replace(/[\\/]$/, '').split(/[\\/]/);
  if (parts.join('').length < 3) return text;
  const pattern = parts
    .map((part) => part.replace(/[^\w-]/g, (mark) => (mark < '\x7f' ? `\\${mark}` : mark)))
    .join('[\\\\/]');
  return text.replace(new RegExp(`(?<![\\w./-])${pattern}(?![\\w.-])`, /^[a-z]:/i.test(from) ? 'gi' : 'g'), (found) =>
    found.includes('\\') ? to.replaceAll('/', '\\') : to,
  );
}

function readRow(text: string, path: string, line: number): { row?: WrittenCase; findings: Finding[] } {
  const { value, problem } = parseJson(text, path);
  const given = isRecord(value) ? Object.fromEntries(Object.entries(value).filter(([, each]) => each !== null)) : value;
  const findings = problem ? [problem] : schemaFindings(validate, given, path);
  const { cwd, ...written } = (findings.length > 0 ? {} : given) as Omit<WrittenCase, 'area'> & {
    area?: string;
    cwd?: string;
  };
  const needed = written.tool ? NEEDS[written.tool] : 'command';
  if (findings.length === 0 && written[needed] === undefined)
    findings.push(error('schema', `The case lacks "${needed}".`));
  if (findings.length > 0) {
    return {
      findings: findings.map((each) => ({
        ...each,
        message: each.message.replace(/^the file/, 'the line'),
        path,
        line,
      })),
    };
  }
  const row: WrittenCase = { ...written, id: written.id ?? `line-${line}`, area: written.area ?? 'other' };
  if (cwd && row.command) row.command = moveFolder(row.command, cwd, caseSituation(row).root);
  return { row, findings };
}

/** One JSON object a line. `shown` is the path as the person typed it. */
export function readCaseFile(path: string, shown: string): WrittenCase[] {
  if ((stat(path)?.size ?? 0) > FILE_BYTES) {
    throw new ValoxError(`${shown} is larger than ${formatBytes(FILE_BYTES)}.`, 'Split it into several files.');
  }
  const bytes = readFileOrPipe(path);
  if (!bytes) throw new ValoxError(`There is no file ${shown}.`, 'Name a file with one JSON case a line.');
  const read = decodeText(bytes)
    .split('\n')
    .flatMap((line, index) => (line.trim() ? [readRow(line.trim(), shown, index + 1)] : []));
  const broken = read.filter(({ row }) => !row);
  if (broken.length === 0) return read.flatMap(({ row }) => row ?? []);
  throw new ValoxError(
    `${shown} has ${count(broken.length, 'line')} that cannot be read as a case.`,
    'Write one case a line, such as {"id":"a","shell":"bash","command":"git status","expect":"allow"}.',
    broken.slice(0, 10).flatMap(({ findings }) => findings),
  );
}
