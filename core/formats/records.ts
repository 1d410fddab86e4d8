// Readers for parsed JSON and YAML that people or other programs wrote, in which no field is sure to have its usual type.

export type Fields = Record<string, unknown>;

const NO_FIELDS: Fields = Object.freeze({});

export function isRecord(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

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

export function valueAt(value: unknown, keys: readonly (string | number)[]): unknown {
  return keys.reduce((within, key) => (within as Fields | undefined)?.[key], value);
}
