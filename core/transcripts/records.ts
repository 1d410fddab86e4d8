// Transcripts are other programs' output and change without notice, so no field is trusted to have its usual type.
import { isRecord } from '../json.ts';

export type Fields = Record<string, unknown>;

const NO_FIELDS: Fields = Object.freeze({});

export function fields(value: unknown): Fields {
  return isRecord(value) ? value : NO_FIELDS;
}

export function text(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

export function number(value: unknown): number | undefined {
  return typeof value === 'number' ? value : undefined;
}

export function items(value: unknown): Fields[] {
  return Array.isArray(value) ? value.filter(isRecord) : [];
}

/** Undefined for anything but a whole JSON object. */
export function parseFields(json: string | undefined): Fields | undefined {
  try {
    const value: unknown = json === undefined ? undefined : JSON.parse(json);
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** The text of a message's content, which is a string or a list of blocks. */
export function contentText(content: unknown): string {
  if (typeof content === 'string') return content;
  let joined = '';
  for (const block of items(content))
    if (typeof block.text === 'string') joined += joined ? `\n${block.text}` : block.text;
  return joined;
}

/** One text from the ids that together identify a record. */
export function keyOf(...ids: unknown[]): string {
  let key = '';
  for (const id of ids) if (typeof id === 'string' || typeof id === 'number') key += `${id} `;
  return key;
}
