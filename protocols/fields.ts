// Readers for JSON that an agent sent, which may hold anything.
import { type Fields, isRecord, items, parseFields } from '../core/formats/records.ts';

/** A payload that does not say what its tool call would do. */
export class PayloadError extends Error {}

/** An object, also where it was sent as JSON text; anything else is empty. */
export function asFields(value: unknown): Fields {
  if (typeof value === 'string') return parseFields(value) ?? {};
  return isRecord(value) ? value : {};
}

export function listAt(fields: Fields, key: string): Fields[] {
  return items(fields[key]);
}

/** The first of `keys` that holds text other than the empty string. */
export function textAt(fields: Fields, ...keys: string[]): string | undefined {
  for (const key of keys) {
    const value = fields[key];
    if (typeof value === 'string' && value !== '') return value;
  }
  return undefined;
}

/** Every text under `keys`, each of which may hold one or a list. */
export function textsAt(fields: Fields, ...keys: string[]): string[] {
  const texts: string[] = [];
  for (const key of keys) {
    const value = fields[key];
    if (value === undefined) continue;
    for (const each of Array.isArray(value) ? value : [value])
      if (typeof each === 'string' && each !== '') texts.push(each);
  }
  return texts;
}

/** The records of a transcript in JSON Lines that hold `mark`. Only those are parsed, since it can be very long. */
export function recordsWith(transcript: string, mark: string): Fields[] {
  return transcript
    .split('\n')
    .filter((line) => line.includes(mark))
    .map(asFields);
}

export function requiredText(fields: Fields, ...keys: string[]): string {
  const text = textAt(fields, ...keys);
  if (text === undefined) throw new PayloadError(`it has no "${keys[0]}"`);
  return text;
}
