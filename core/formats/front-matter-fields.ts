// Reads a header as people and other tools write it, which is often not YAML: `globs: *.ts`, `description: This: that`.
// Each key goes to the YAML parser alone, so that such a value can be taken as typed without disturbing the others.
import { error, type Finding } from '../findings.ts';
import { parseYaml, type ParsedYaml } from './yaml.ts';
import { isRecord } from './records.ts';

/** One key's lines as they were typed. */
export interface TypedEntry {
  key: string;
  line: number;
  typed: string;
}

export interface ReadingOptions {
  /** As Claude Code reads a skill: a value that is not YAML is text, and of a repeated key the last counts. */
  lenient?: boolean;
}

export interface Fields {
  entries: TypedEntry[];
  data: Record<string, unknown>;
  /** The line of each key. */
  lines: Record<string, number>;
  findings: Finding[];
  /** Of a value nested in a key. */
  plainAt?: ParsedYaml['plainAt'];
}

interface Entry {
  key: string;
  line: number;
  /** The text after the colon, then each line up to the next key. */
  first: string;
  rest: string[];
}

// Ranges stand in for \p{L}, which takes milliseconds to compile.
const KEY_LINE =
  /^["'“‘]?([a-zA-Z_$\u00c0-\u1fff\u3040-\ud7ff][\w.$\u00c0-\u1fff\u3040-\ud7ff-]*)["'”’]?\s*[:：](.*)$/s;
const GLOB_KEY = /^(globs?|paths?|apply[-_]?to)$/i;
/** In these, ` #1` is text, and only ` # ` starts a comment. */
const PROSE_KEY = /^(description|why)$/i;
const CURLY_QUOTED = /^(?:[“”]([^“”]*)[“”]|[‘’](.*)[‘’])(?:\s+#.*)?$/;
const OPENS_YAML_SYNTAX = /^["'“”‘’[{|>!&]/;

const isBlank = (line: string): boolean => /^\s*(#|$)/.test(line);
const withoutComment = (text: string): string => text.replace(/(^|\s)#.*$/, '').trim();

/** A glob's text stays literal, quotes and brackets included, for `splitGlobs`. */
function globValue({ first, rest }: Entry): unknown {
  const lines = [first, ...rest].filter((line) => !isBlank(line)).map((line) => withoutComment(line.trim()));
  if (/^[>|][+-]?$/.test(lines[0] ?? '')) return lines.slice(1);
  if (lines.every((line) => /^-(\s|$)/.test(line))) return lines.map((line) => line.slice(1).trim());
  if (lines.some((line) => /^[\w-]+:(\s|$)/.test(line))) return undefined;
  return /^(null|~)$/.test(lines[0] ?? '') ? null : lines.join(lines[0]?.startsWith('[') ? ' ' : ',');
}

/** The value where YAML would misread or refuse what people type; otherwise undefined. */
function literalValue(entry: Entry): unknown {
  const { key, first } = entry;
  if (GLOB_KEY.test(key)) return globValue(entry);
  const rest = entry.rest.filter((line) => !isBlank(line)).map((line) => line.trim());
  const isProse = PROSE_KEY.test(key) && !OPENS_YAML_SYNTAX.test(first);
  if (key === 'argument-hint' && rest.length === 0 && /^[[{]/.test(first)) return first;
  if (rest.length > 0) return isProse && /^[^#]/.test(first) ? [first, ...rest].join(' ') : undefined;
  if (isProse) return first.replace(/(^|\s)#(\s.*)?$/, '').trim() || null;
  const [, inDouble, inSingle] = CURLY_QUOTED.exec(first) ?? [];
  return inDouble ?? inSingle;
}

function parsedValue(
  { key, line, first, rest }: Entry,
  path: string,
): Pick<Fields, 'findings' | 'plainAt'> & { value: unknown } {
  const indented = rest.map((text) => text.replace(/^\s+/, (indent) => indent.replaceAll('\t', '  ')));
  const text = [`value: ${first}`, ...indented].join('\n');
  const straight = /^[|>]/.test(first) ? text : text.replace(/(?<=[:[,-] ?)[“‘]([^“”‘’"\\\n]*)[”’]/g, '"$1"');
  const { value, findings, plainAt } = parseYaml(straight, path, line);
  const inner = isRecord(value) ? value.value : undefined;
  const isOneLine = rest.every(isBlank);
  // Prose may start with a quote or a bracket, as in `"Done" means tested` and `[Beta] Use for...`.
  const isProse = PROSE_KEY.test(key) && /^("[^"]*"|'[^']*'|“.*”|\[.*\]|>)\s*\S/.test(first);
  if (isOneLine && isProse && typeof inner !== 'string') return { value: first, findings: [] };
  // Only what survives the round trip is a number, so `1.10` and a commit of digits stay text.
  const isMisread = findings.length > 0 || (typeof inner === 'number' && String(inner) !== withoutComment(first));
  if (isOneLine && isMisread && !OPENS_YAML_SYNTAX.test(first)) return { value: withoutComment(first), findings: [] };
  return { value: inner, findings, plainAt };
}

export function readFields(header: string, path: string, firstLine: number, { lenient }: ReadingOptions): Fields {
  const entries: Entry[] = [];
  const findings: Finding[] = [];
  const complain = (message: string, line: number, fix: string): void =>
    void findings.push(error('invalid-front-matter', message, { path, line, fix }));

  const lines = header.split('\n');
  const margin = Math.max(0, lines.find((line) => !isBlank(line))?.search(/\S/) ?? 0);
  for (const [index, raw] of lines.entries()) {
    const text = raw.slice(Math.min(margin, Math.max(0, raw.search(/\S/))));
    const open = entries.at(-1);
    // A known key that is indented by a stray space must not vanish into the value above it.
    const stray =
      /^[^|>[{"']/.test(open?.first ?? '') && /^\s+(globs|paths|applyTo|alwaysApply|on-request|agents):/.test(text);
    const [, key, first = ''] = KEY_LINE.exec(stray ? text.trim() : text) ?? [];
    if (key) entries.push({ key, line: firstLine + index, first: first.trim(), rest: [] });
    else if (open && (isBlank(text) || /^[\s\]}-]/.test(text) || /^["'[]/.test(open.first))) open.rest.push(text);
    else if (!isBlank(text)) {
      complain(
        'The front matter has a line that is not "key: value".',
        firstLine + index,
        'Correct or remove the line.',
      );
      break;
    }
  }

  const values = new Map<string, unknown>();
  const typed = new Map<unknown, Fields['plainAt']>();
  for (const entry of entries) {
    if (values.has(entry.key) && !lenient)
      complain(`The key "${entry.key}" appears twice.`, entry.line, 'Keep one of the two.');
    const literal = literalValue(entry);
    const parsed = literal === undefined ? parsedValue(entry, path) : { value: literal, findings: [] };
    const isText = lenient && parsed.findings.length > 0;
    if (!isText) findings.push(...parsed.findings.map((finding) => ({ ...finding, code: 'invalid-front-matter' })));
    values.set(entry.key, isText ? [entry.first, ...entry.rest].join('\n').trim() : parsed.value);
    if ('plainAt' in parsed) typed.set(entry.key, parsed.plainAt);
  }
  const asTyped = ({ key, line, rest }: Entry): TypedEntry => {
    const length = rest.findLastIndex((text) => !isBlank(text)) + 2;
    return { key, line, typed: lines.slice(line - firstLine, line - firstLine + length).join('\n') };
  };
  return {
    entries: entries.map(asTyped),
    data: Object.fromEntries(values),
    lines: Object.fromEntries(entries.map((e) => [e.key, e.line])),
    findings,
    plainAt: ([key, ...below]) => typed.get(key)?.(['value', ...below]),
  };
}
