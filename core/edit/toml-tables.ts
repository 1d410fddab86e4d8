// Adds and removes whole tables in a TOML text, leaving every other byte. Removing a table undoes adding it.
// There are no marker comments, since agents that edit their own file put new tables ahead of a closing comment.
import { stringify } from 'smol-toml';
import { valueAt } from '../formats/records.ts';
import { parseSettings } from '../formats/settings.ts';
import type { JsonEntry } from '../repo/outputs.ts';

const lineEnding = (text: string): string => /\r?\n/.exec(text)?.[0] ?? '\n';

/** Each line comes with the line ending ahead of it, so that a file with no final one needs no special case. */
const toLines = (text: string): string[] => (lineEnding(text) + text).split(/(?=\r\n|(?<!\r)\n)/);
const toText = (lines: readonly string[]): string => lines.join('').replace(/^\r?\n/, '');
const isBlank = (line?: string): boolean => line?.trim() === '';

export function addTable(text: string, { at, value }: JsonEntry): string {
  const lines = toLines(text);
  const end = /^\r?\n$/.test(lines.at(-1) ?? '') ? lines.splice(-1) : [];
  const table = stringify(at.reduceRight<unknown>((within, key) => ({ [key]: within }), value));
  const added = [...(lines.length > 0 ? [''] : []), ...table.trim().split('\n')];
  return toText([...lines, ...added.map((line) => lineEnding(text) + line), ...end]);
}

/** Removes the table at `at` and those below it. Comments stay, as they are the user's. */
export function removeTable(text: string, at: readonly string[]): string {
  const kept: string[] = [];
  let isInside = false;
  let wasFirst = false;
  for (const line of toLines(text)) {
    const header = /^\s*\[/.test(line) ? parseSettings(line, '.toml').value : undefined;
    if (header) isInside = valueAt(header, at) !== undefined;
    if (header && isInside && isBlank(kept.at(-1))) kept.pop();
    else if (header && isInside && kept.length === 0) wasFirst = true;
    if (!isInside || /^\s*(#|$)/.test(line)) kept.push(line);
  }
  return toText(wasFirst && kept.length > 1 && isBlank(kept[0]) ? kept.slice(1) : kept);
}
