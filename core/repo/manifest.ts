import { createHash } from 'node:crypto';
import { error, type Finding } from '../findings.ts';
import { formatLayout, NATIVE_LAYOUT, parseLayout, type Layout } from './layout.ts';
import { WIRED, type BlockOutput, type CiHost, type JsonEntry } from './outputs.ts';
import validate from '../schemas/generated/manifest.cjs';
import { pathProblem } from '../sources/names.ts';
import { parseStored, type Stored } from '../formats/stored.ts';
import { compareText, isBinary, toBuffer } from '../text.ts';

export interface FileRecord {
  hash: string;
  executable?: boolean;
  /** The user already had this file, so it stays when Valox lets go of it. */
  adopted?: boolean;
  /** The user's bytes in Base64, once Valox has written over an adopted file of a skill. */
  original?: string;
}

export interface BlockRecord {
  hash: string;
  comment: BlockOutput['comment'];
  created?: boolean;
  addedNewline?: boolean;
}

export interface JsonRecord {
  entries: JsonEntry[];
  created?: boolean;
  /** The file held no value, so its outer braces are ours. */
  addedRoot?: boolean;
  /** Objects and arrays that the user had, empty, with the space inside them. Other emptied ones are ours to remove. */
  foundEmpty?: Record<string, string>;
}

/** Decisions that depend on the user's own files. `sync` makes them; `check` only follows them. */
export interface Choices {
  layout: Layout;
  /** The files through which the repo's formatters and linters are told to leave ours alone: see renderers/guest. */
  ignoreFiles: string[];
  /** Absent in a manifest from 0.1.0, which knew only GitHub. */
  ci?: CiHost;
  /** Managed files that an ignore pattern would hide by accident. */
  unignored?: string[];
  /** The files are rendered from the platform's work tree, and not from the pin. */
  draft?: boolean;
}

/** `.valox/manifest.json`: what Valox last wrote, which tells a hand edit from a stale file. */
export interface Manifest extends Choices {
  files: Record<string, FileRecord>;
  blocks: Record<string, BlockRecord>;
  json: Record<string, JsonRecord>;
}

export function emptyManifest(choices: Choices = { layout: NATIVE_LAYOUT, ignoreFiles: [] }): Manifest {
  const { layout, ignoreFiles, ci, unignored, draft } = choices;
  return { layout, ignoreFiles, ci, unignored, draft, files: {}, blocks: {}, json: {} };
}

export function manifestPaths({ files, blocks, json }: Manifest): string[] {
  return [files, blocks, json].flatMap((records) => Object.keys(records));
}

/** Text without the CRs that a Windows checkout adds. */
export function withoutCheckoutCr(content: Uint8Array): Buffer {
  const bytes = toBuffer(content);
  // Looking for one byte is many times faster than for two.
  if (!bytes.includes(0x0d) || isBinary(bytes)) return bytes;
  return Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1');
}

export function contentHash(content: string | Uint8Array): string {
  const bytes = typeof content === 'string' ? Buffer.from(content) : content;
  return createHash('sha256').update(withoutCheckoutCr(bytes)).digest('hex');
}

/** The lowest format that holds it. A reader of version 1 would take TOML for JSON, and a draft for the pin. */
function formatVersion({ draft, blocks, json }: Manifest): 1 | 2 {
  const hasNewEntries = Object.entries(json).some(
    ([path, { entries }]) => path.endsWith('.toml') || entries.length > 200,
  );
  return draft || hasNewEntries || Object.values(blocks).some(({ comment }) => comment === 'slash') ? 2 : 1;
}

/** One record a line, which keeps diffs and merges of the manifest small. */
export function formatManifest(manifest: Manifest): string {
  const { layout, ignoreFiles, ci, unignored, draft, files, blocks, json } = manifest;
  const version = formatVersion(manifest);
  const section = (records: Record<string, object>): string => {
    const lines = Object.entries(records)
      .sort(([a], [b]) => compareText(a, b))
      .map(([path, record]) => `\n    ${JSON.stringify(path)}: ${JSON.stringify(record)}`);
    return lines.length > 0 ? `{${lines.join(',')}\n  }` : '{}';
  };
  const fields = [
    ...Object.entries({ version, draft, layout: formatLayout(layout), ignoreFiles, ci, unignored })
      .filter(([, value]) => value !== undefined)
      .map(([key, value]) => `  "${key}": ${JSON.stringify(value)}`),
    ...Object.entries({ files, blocks, json }).map(([key, records]) => `  "${key}": ${section(records)}`),
  ];
  return `{\n${fields.join(',\n')}\n}\n`;
}

/** Whole files go only into dot-folders and linked skill folders, so a forged entry cannot get the user's code deleted. */
const PLACES = /^\.[^/]+\/|(^|\/)skills\/[^/]+\//;

export function misplacedPaths(manifest: Manifest): Finding[] {
  return manifestPaths(manifest).flatMap((path) => {
    const isOutOfPlace = Object.hasOwn(manifest.files, path) && !PLACES.test(path);
    const reason =
      pathProblem(path) ??
      (isOutOfPlace ? 'is not a place where Valox writes: neither a dot-folder nor one named skills' : undefined);
    return reason ? [error('unsafe-path', `It lists "${path}", which ${reason}.`, { path: WIRED.manifest })] : [];
  });
}

export function parseManifest(bytes: Uint8Array): Stored<Manifest> {
  const stored = parseStored<Omit<Manifest, 'layout'> & { layout: string; version: number }>(bytes, {
    path: WIRED.manifest,
    version: 2,
    validate,
  });
  if (!stored.value) return stored;
  const { version: _followsFromTheRest, layout, ...rest } = stored.value;
  const value = { ...rest, layout: parseLayout(layout) };
  const findings = misplacedPaths(value);
  return findings.length > 0 ? { findings } : { value };
}
