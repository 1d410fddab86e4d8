// The two sides of a text in which git left conflict markers, and the way back.
import { diffLines } from 'diff';

export type Sides<T> = [ours: T, theirs: T];

/** Ours, then the base that the diff3 style adds, then theirs. */
const CONFLICT = /^<{7,} .*\r?\n([^]*?)(?:^\|{7,}(?: .*)?\r?\n[^]*?)?^={7,}\r?\n([^]*?)^>{7,} .*(?:\r?\n|$)/gm;

/** The text with every conflict settled for one side, and for the other. */
export function conflictSides(text: string): Sides<string> {
  return [text.replace(CONFLICT, '$1'), text.replace(CONFLICT, '$2')];
}

/** Marks each place where the sides differ, with the marker lines of `original`. */
export function markConflicts([ours, theirs]: Sides<string>, original: string): string {
  const eol = original.includes('\r\n') ? '\r\n' : '\n';
  const [open, close] = [/^<{7,} .*/m, /^>{7,} .*/m].map((marker) => marker.exec(original)?.[0]);
  const ended = (lines: string): string => (lines === '' || lines.endsWith('\n') ? lines : lines + eol);
  let [text, removed, added] = ['', '', ''];
  for (const part of [...diffLines(ours, theirs), { value: '', added: false, removed: false }]) {
    if (part.removed) removed += part.value;
    else if (part.added) added += part.value;
    else {
      if (removed || added) text += `${open}${eol}${ended(removed)}=======${eol}${ended(added)}${close}${eol}`;
      [text, removed, added] = [text + part.value, '', ''];
    }
  }
  return text;
}
