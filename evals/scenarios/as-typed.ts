// A scenario is nearly all text, which YAML would change without a word: 3.10 to 3.1, and `Fix #12` to `Fix`.
import { isRecord } from '../../core/formats/records.ts';
import { CUT_TEXT_FIX, cutText } from '../../core/formats/yaml-result.ts';
import type { ParsedYaml } from '../../core/formats/yaml.ts';
import type { Keys, Problem } from './problems.ts';

/** The places that hold real numbers and booleans. */
const NOT_TEXT = /^(version$|policy\/|turns\/(\d+\/turns\/)*\d+\/input\/|assert\/.*\/(min|max|failed)$)/;

/** The file's value with each number and boolean that stands for text as it was typed, and the texts that were cut short. */
export function asTyped({ value: whole, plainAt }: ParsedYaml): { value: unknown; problems: Problem[] } {
  const problems: Problem[] = [];
  function visit(value: unknown, keys: Keys): unknown {
    if (Array.isArray(value)) return value.map((item, index) => visit(item, [...keys, index]));
    if (isRecord(value))
      return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, visit(inner, [...keys, key])]));
    const plain = value === null || NOT_TEXT.test(keys.join('/')) ? undefined : plainAt(keys);
    const cut = cutText(plain);
    if (cut) {
      problems.push({ keys, message: `YAML drops "${cut}" as a comment.`, fix: CUT_TEXT_FIX });
    }
    return plain && typeof value !== 'string' ? plain.text : value;
  }
  return { value: visit(whole, []), problems };
}
