import type { ErrorObject } from 'ajv';
import { error, type Finding } from '../findings.ts';
import { valueAt } from '../formats/records.ts';

/** A precompiled validator: `import validate from 'core/schemas/generated/NAME.cjs'` for `NAME.schema.json`. */
export interface Validator {
  (value: unknown): boolean;
  errors?: ErrorObject[] | null;
}

function atPointer(root: unknown, pointer: string): unknown {
  const keys = pointer
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
  return valueAt(root, keys);
}

/** A near miss, such as "Strict" or "1" in quotes, is hard to see unless it is shown. */
function shown(found: unknown): string {
  const text = typeof found === 'object' ? '' : (JSON.stringify(found) ?? '');
  return text !== '' && text.length <= 24 ? ` (not ${text})` : '';
}

function describe({ instancePath, keyword, params, message }: ErrorObject, root: unknown): string {
  const found = atPointer(root, instancePath);
  const place = instancePath ? `"${instancePath.slice(1).replaceAll('/', '.')}"` : 'the file';
  if (keyword === 'additionalProperties') return `${place} has an unknown key "${params.additionalProperty}"`;
  if (keyword === 'required') return `${place} lacks the key "${params.missingProperty}"`;
  if (keyword === 'enum')
    return `${place} must be one of: ${(params.allowedValues as unknown[]).join(', ')}${shown(found)}`;
  if (keyword === 'const') return `${place} must be ${JSON.stringify(params.allowedValue)}${shown(found)}`;
  if (keyword === 'false schema') return `${place} does not belong here`;
  if (instancePath && (found === null || found === '')) return `${place} is empty, and ${message ?? 'needs a value'}`;
  return `${place} ${message ?? 'is not valid'}`;
}

/** One finding for each way in which `value` breaks its schema. */
export function schemaFindings(validate: Validator, value: unknown, path: string): Finding[] {
  if (validate(value)) return [];
  const specific = (validate.errors ?? []).filter(({ keyword }) => !['anyOf', 'oneOf', 'if'].includes(keyword));
  const messages = new Set(
    specific.length > 0 ? specific.map((each) => describe(each, value)) : ['the file does not fit its schema'],
  );
  return [...messages].slice(0, 10).map((message) => error('schema', `${message}.`, { path }));
}

/** The place that one of those findings names, such as `"turns.1" has an unknown key "shel"`. */
export function placeIn({ message }: Finding): { within: string[]; unknownKey?: string; keys: string[] } {
  const within = /^"([^"]+)"/.exec(message)?.[1]?.split('.') ?? [];
  const unknownKey = /unknown key "(.*)"/.exec(message)?.[1];
  return { within, unknownKey, keys: unknownKey === undefined ? within : [...within, unknownKey] };
}
