// Changes single keys of a header, and leaves every other byte of the file.
import { parseFrontMatter } from './front-matter.ts';

/** Each key's lines become its one new line, or go. A new key comes last. A text with no header stays as it is. */
export function withHeaderLines(text: string, changes: ReadonlyMap<string, string | undefined>): string {
  const { present, entries } = parseFrontMatter(text, '', { lenient: true });
  if (!present) return text;
  const lines: (string | undefined)[] = text.split(/(?<=\n)/);
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const end = lines.findIndex((line, index) => index >= (entries.at(-1)?.line ?? 1) && line?.trim() === '---') - 1;
  for (const [key, replacement] of changes) {
    const found = entries.filter((entry) => entry.key === key);
    for (const { line, typed } of found) lines.fill(undefined, line - 1, line - 1 + typed.split('\n').length);
    const at = found[0] ? found[0].line - 1 : end;
    if (replacement !== undefined) lines[at] = (lines[at] ?? '') + replacement + newline;
  }
  return lines.join('');
}
