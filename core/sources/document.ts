// What rules, skills and agents share: a Markdown file whose front matter keys may be spelled loosely.
import { isUtf8 } from 'node:buffer';
import { error, warning, type Finding } from '../findings.ts';
import type { ReadingOptions } from '../formats/front-matter-fields.ts';
import { parseFrontMatter, type FrontMatter } from '../formats/front-matter.ts';
import { findNodes, firstHeading, plainText } from '../formats/markdown.ts';
import { schemaFindings, type Validator } from '../schemas/validate.ts';
import { nearNames } from '../suggest.ts';
import { decodeText, utf16Encoding } from '../text.ts';

export interface Parsed<T> {
  /** Absent when the findings say why there is nothing to deliver. */
  value?: T;
  findings: Finding[];
}

function encodingProblem(bytes: Uint8Array, text: string): string | undefined {
  if (text.includes('\0')) return 'The file holds NUL bytes: it is binary, or UTF-16 with no byte order mark.';
  const damaged = !utf16Encoding(bytes) && !isUtf8(bytes);
  return damaged ? 'The file is not UTF-8 or UTF-16: it may be in a Windows code page.' : undefined;
}

export function readDocument(bytes: Uint8Array, path: string, options?: ReadingOptions): FrontMatter {
  const text = decodeText(bytes);
  const problem = encodingProblem(bytes, text);
  if (!problem) return parseFrontMatter(text, path, options);
  return { ...parseFrontMatter('', path), findings: [error('encoding', problem, { path, fix: 'Save it as UTF-8.' })] };
}

const ONLY_FOR_PEOPLE = ['name', 'why', 'links'];

const looseKey = (key: string): string => key.toLowerCase().replace(/[-_]/g, '');

/** The header's values under their proper spelling (`On_Request` is `on-request`), without the empty ones. */
export function knownFields(
  { data, lines }: FrontMatter,
  known: readonly string[],
  path: string,
): { fields: Record<string, unknown>; findings: Finding[] } {
  const fields: Record<string, unknown> = {};
  const findings: Finding[] = [];
  for (const [key, value] of Object.entries(data)) {
    const proper = known.includes(key) ? key : known.find((each) => looseKey(each) === looseKey(key));
    const place = { path, line: lines[key] };
    if (proper && proper in fields) findings.push(error('invalid-front-matter', `"${proper}" appears twice.`, place));
    else if (proper && value !== null && value !== '') fields[proper] = value;
    if (proper) continue;
    // Ignoring a mistyped key would change who gets the source, and when.
    const near = nearNames(
      key,
      known.filter((each) => !ONLY_FOR_PEOPLE.includes(each)),
    ).find((each) => each.slice(0, 1) === key.slice(0, 1).toLowerCase());
    const fix = near ? `Write "${near}".` : `Use one of: ${known.join(', ')}.`;
    if (near || (/\*\*\/|\*\.[\w{]/.test(JSON.stringify(value)) && !known.some((each) => isScope(each, data))))
      findings.push(error('invalid-front-matter', `The key "${key}" is not known.`, { ...place, fix }));
    else findings.push(warning('unknown-key', `The key "${key}" means nothing to Valox and is left out.`, place));
  }
  return { fields, findings };
}

function isScope(key: string, data: Record<string, unknown>): boolean {
  return ['globs', 'paths', 'applyTo'].includes(key) && Boolean(data[key]);
}

export function headerFindings(validate: Validator, fields: object, document: FrontMatter, path: string): Finding[] {
  return schemaFindings(validate, fields, path).map((finding) => ({
    ...finding,
    code: 'invalid-front-matter',
    message: finding.message.replace(/^the file/, 'The front matter'),
    line: document.lines[/^"([^".]+)/.exec(finding.message)?.[1] ?? ''],
  }));
}

/** A list, or a string of items separated by commas. A comma inside parentheses, as in `Bash(a, b)`, separates nothing. */
export function asList(value: unknown): string[] {
  const items = Array.isArray(value)
    ? value.map(String)
    : typeof value === 'string'
      ? (value.match(/(?:\([^()]*\)|[^,])+/g) ?? [])
      : [];
  return items.map((item) => item.trim()).filter(Boolean);
}

export function oneLine(value: unknown): string | undefined {
  return typeof value === 'string' ? value.trim().replace(/\s+/g, ' ') || undefined : undefined;
}

const LONGEST_BORROWED_DESCRIPTION = 200;

/** What stands in for a missing description, as it does in Claude Code. */
export function openingWords(body: string): string | undefined {
  const [paragraph] = findNodes(body, 'paragraph');
  return oneLine(paragraph ? plainText(paragraph) : firstHeading(body))
    ?.slice(0, LONGEST_BORROWED_DESCRIPTION)
    .trim();
}

/** `true` and `false` as people also write them. Any other value is left for the schema to refuse. */
export function asFlag(value: unknown): unknown {
  if (typeof value !== 'string') return value;
  return /^(true|yes|on)$/i.test(value) ? true : /^(false|no|off)$/i.test(value) ? false : value;
}
