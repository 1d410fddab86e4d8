import { ValoxError, type Finding } from '../findings.ts';
import { parseJson } from './json.ts';
import { isRecord } from './records.ts';
import { schemaFindings, type Validator } from '../schemas/validate.ts';
import { decodeText } from '../text.ts';

export type Stored<T> = { value: T; findings?: undefined } | { value?: undefined; findings: Finding[] };

interface StoredFormat {
  path: string;
  version: number;
  validate: Validator;
}

/** Reads one of a wired repo's versioned JSON files. Damage is a finding; a later format is not ours to judge. */
export function parseStored<T>(bytes: Uint8Array, { path, version, validate }: StoredFormat): Stored<T> {
  const { value, problem } = parseJson(decodeText(bytes), path);
  if (problem) return { findings: [problem] };
  if (isRecord(value) && typeof value.version === 'number' && value.version > version) {
    throw new ValoxError(
      `${path} has format version ${value.version}, and this Valox reads up to ${version}.`,
      "Upgrade Valox, or use the repo's own copy: `node .valox/valox.cjs`.",
    );
  }
  const findings = schemaFindings(validate, value, path);
  return findings.length > 0 ? { findings } : { value: value as T };
}
