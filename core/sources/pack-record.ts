// groups/<name>/pack.yaml, which makes a group a pack.
import { stringify } from 'yaml';
import type { Stored } from '../formats/stored.ts';
import { newerFormat } from '../formats/yaml-result.ts';
import { parseYaml } from '../formats/yaml.ts';
import validate from '../schemas/generated/pack.cjs';
import { schemaFindings } from '../schemas/validate.ts';
import { decodeText } from '../text.ts';
import { PACK_RECORD } from './layers.ts';
import type { Layer } from './model.ts';

/** What to take, and from where. */
export interface PackOrigin {
  url: string;
  /** What `pack update` follows. Absent means the default branch. */
  ref?: string;
  /** The folder of that repo, where the pack is not at its root. */
  path?: string;
  only?: string[];
  except?: string[];
}

export interface PackRecord extends PackOrigin {
  commit: string;
  licence?: string;
  /** The hash of each file as it came, which tells a local edit. */
  files: Record<string, string>;
}

export function formatPackRecord({ url, ref, path, commit, licence, only, except, files }: PackRecord): string {
  const fields = { version: 1, url, ref, path, commit, licence, only, except, files };
  return `# Written by \`valox pack\`.\n${stringify(fields, { lineWidth: 0 })}`;
}

/** For a layer that is a pack. */
export function readPackRecord({ root, files }: Layer): Stored<PackRecord> {
  const path = `${root}/${PACK_RECORD}`;
  const text = decodeText(files.find((file) => file.path === PACK_RECORD)?.bytes ?? Buffer.alloc(0));
  const { value, findings: unreadable } = parseYaml(text, path);
  const newer = newerFormat(value, 1, path);
  if (newer) return { findings: [newer] };
  const findings = unreadable.length > 0 ? unreadable : schemaFindings(validate, value, path);
  const fix = 'Restore it from git, or delete it to keep the files as a group of your own.';
  return findings.length > 0
    ? { findings: findings.map((each) => ({ ...each, fix })) }
    : { value: value as PackRecord };
}
