// Triggers are text, which YAML would change without a word: 3.10 to 3.1, and `issue #12` to `issue`.
import { error, warning, type Finding } from '../findings.ts';
import type { FrontMatter } from '../formats/front-matter.ts';
import { fields, isRecord, type Fields } from '../formats/records.ts';
import { decodeText } from '../text.ts';
import type { LayeredFile } from '../sources/model.ts';
import { CUT_TEXT_FIX, cutText } from '../formats/yaml-result.ts';

export const TRIGGER_KEYS = ['keywords', 'patterns', 'tools'];

/** A lesson's `match`, with each number and boolean as it was typed, and what YAML made of text that needed quotes. */
export function typedMatch(document: FrontMatter, file: LayeredFile): { match: Fields; findings: Finding[] } {
  const match = { ...fields(document.data.match) };
  const findings: Finding[] = [];
  const place = { path: file.origin.path, line: document.lines.match };
  const mayBeCut = /[ \t]#[^#\s]/.test(decodeText(file.bytes));

  function typed(value: unknown, keys: (string | number)[]): unknown {
    if (Array.isArray(value)) return value.map((item, index) => typed(item, [...keys, index]));
    if (isRecord(value)) {
      const message = `YAML reads "${Object.keys(value)[0] ?? ''}: ..." in ${keys.slice(0, 2).join('.')} as a key, not as text.`;
      findings.push(error('invalid-front-matter', message, { ...place, fix: 'Put the whole text in quotes.' }));
      return null;
    }
    const isText = typeof value === 'string';
    const plain = value === null || (isText && !mayBeCut) ? undefined : document.plainAt?.(keys);
    const cut = cutText(plain);
    if (cut) {
      const message = `YAML drops "${cut}" as a comment, which leaves "${plain?.text}".`;
      findings.push(warning('cut-trigger', message, { ...place, fix: CUT_TEXT_FIX }));
    }
    return plain && !isText ? plain.text : value;
  }

  for (const key of TRIGGER_KEYS) if (key in match) match[key] = typed(match[key], ['match', key]);
  return { match, findings };
}
