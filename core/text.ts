import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

export function toBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** UTF-16, as Windows PowerShell writes it, by its byte order mark. */
export function utf16Encoding(bytes: Uint8Array): 'utf-16le' | 'utf-16be' | undefined {
  const encoding = getBOMEncoding(bytes);
  return encoding === 'utf-16le' || encoding === 'utf-16be' ? encoding : undefined;
}

/** The text with its line endings as they were saved. */
export function decodeSaved(bytes: Uint8Array): string {
  return legacyHookDecode(bytes).replace(/^\uFEFF+/, '');
}

/** The same text however it was saved: UTF-8 or UTF-16, with or without a BOM, with any line endings. */
export function decodeText(bytes: Uint8Array): string {
  return toLf(decodeSaved(bytes));
}

/** Changes a user's file and keeps its encoding and byte order mark. `edit` sees the line endings as they were saved. */
export function editText(bytes: Uint8Array, edit: (text: string) => string): Buffer {
  const encoding = getBOMEncoding(bytes);
  const text = (encoding ? '\uFEFF' : '') + edit(legacyHookDecode(bytes));
  if (encoding === 'utf-16be') return Buffer.from(text, 'utf16le').swap16();
  return Buffer.from(text, encoding ?? 'utf8');
}

export function toLf(text: string): string {
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}

/** Git's own test, a NUL near the start. UTF-16 counts as binary, as it does for git. */
export function isBinary(bytes: Uint8Array): boolean {
  return bytes.subarray(0, 8000).includes(0);
}

/** Spells out control and bidirectional characters, so that other people's text cannot drive a terminal. */
export function printable(text: string): string {
  return text.replace(
    /[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function count(amount: number, singular: string, plural: string = `${singular}s`): string {
  return `${amount} ${amount === 1 ? singular : plural}`;
}

/** The first few names, and how many more there are. */
export function someOf(names: readonly string[], most: number = 6): string {
  return names.slice(0, most).join(', ') + (names.length > most ? ` and ${names.length - most} more` : '');
}

export function formatBytes(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  return bytes < 1024 ** 2 ? `${(bytes / 1024).toFixed(1)} KB` : `${(bytes / 1024 ** 2).toFixed(1)} MB`;
}

/** Orders by code unit, so that the result does not depend on the machine's locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** One argument, written so that it can be pasted into bash, PowerShell or cmd. */
export function quoteArgument(argument: string): string {
  // Windows takes forward slashes too, and bash would swallow some of the backslashes.
  const word = /^([a-z]:|\.\.?|\\)\\(?!\?)/i.test(argument) ? argument.replaceAll('\\', '/') : argument;
  if (/^[\w./:=+-]+$/.test(word)) return word;
  // Double quotes are the only kind that all three share, but they leave these live. Single ones serve all but cmd.
  const isLive = /["`“”„]|\$(?![/\\ ])|!(?![ ]|$)|%.*%|\\(\\|\$|$)/.test(word);
  return isLive ? `'${word.replaceAll("'", `'\\''`)}'` : `"${word}"`;
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}
