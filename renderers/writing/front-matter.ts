// Front matter as agents read it, which is less than YAML: every value on one line, in a form that all of them take.
import { splitFrontMatter } from '../../core/formats/front-matter.ts';

const PLAIN = /^[A-Za-z][\w .,;()/'+-]*$/;
const RESERVED = /^(true|false|null|yes|no|on|off|y|n)$|\s$|---/i;

function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** JSON, which YAML and TOML both read. `---` is escaped because some agents end the front matter at the first one. */
export function quoted(value: unknown): string {
  return JSON.stringify(value ?? null).replace(/[\x7f-\x9f\u2028\u2029\ufeff]|-(?=--)/g, unicodeEscape);
}

function yamlValue(value: unknown): string {
  return typeof value === 'string' && PLAIN.test(value) && !RESERVED.test(value) ? value : quoted(value);
}

/** One line for each field that has a value. */
export function yamlLines(fields: Record<string, unknown>): string[] {
  return Object.entries(fields)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${yamlValue(key)}: ${yamlValue(value)}`);
}

export function withFrontMatter(lines: readonly string[], body: string): string {
  return lines.length === 0 ? body : `---\n${lines.join('\n')}\n---\n\n${body}`;
}

export function frontMatterText(text: string): string {
  return splitFrontMatter(text)?.header.replace(/^.*\n?/, '') ?? '';
}

/** A top-level key's value as typed, with any indented or list lines under it. Empty when absent. */
export function field(frontMatter: string, key: string): string {
  return new RegExp(`^${key}:(.*(?:\\n[ \\t-].*)*)`, 'm').exec(frontMatter)?.[1]?.trim() ?? '';
}

/** Whether a field of globs leaves any file out. */
export function narrows(globs: string): boolean {
  return !['', '**'].includes(globs.replace(/[\s"'[\]]|^-/g, ''));
}
