// Readers for JSON that an agent sent, which may hold anything.

export type Fields = Record<string, unknown>;

/** A payload that does not say what its tool call would do. */
export class PayloadError extends Error {}

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** An object, also where it was sent as JSON text; anything else is empty. */
export function fieldsOf(value: unknown): Fields {
  if (typeof value !== 'string') return isFields(value) ? value : {};
  try {
    const parsed: unknown = JSON.parse(value);
    return isFields(parsed) ? parsed : {};
  } catch {
    return {};
  }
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
  return keys
    .flatMap((key) => fields[key])
    .filter((value): value is string => typeof value === 'string' && value !== '');
}

export function listAt(fields: Fields, key: string): Fields[] {
  const value = fields[key];
  return Array.isArray(value) ? value.filter(isFields) : [];
}

export function requiredText(fields: Fields, ...keys: string[]): string {
  const text = textAt(fields, ...keys);
  if (text === undefined) throw new PayloadError(`it has no "${keys[0]}"`);
  return text;
}
