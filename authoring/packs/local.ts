// A pack as it is in the platform, with what has been edited there.
import { join } from 'node:path';
import { ValoxError } from '../../core/findings.ts';
import { contentHash } from '../../core/repo/manifest.ts';
import { GROUPS_ROOT, isPack, PACK_RECORD } from '../../core/sources/layers.ts';
import type { Layer } from '../../core/sources/model.ts';
import { pathProblem } from '../../core/sources/names.ts';
import { readPackRecord, type PackRecord } from '../../core/sources/pack-record.ts';
import { didYouMean } from '../../core/suggest.ts';
import { linkStat, readBytes } from '../../host/files.ts';
import type { WorkTree } from '../work-tree.ts';

export interface LocalPack {
  name: string;
  layer: Layer;
  record: PackRecord;
  /** The files that were changed, added or deleted here. */
  edited: string[];
}

export function packNames({ groups }: WorkTree): string[] {
  return [...groups].filter(([, layer]) => isPack(layer)).map(([name]) => name);
}

/** Adds those of `paths` that are on disk although git ignores them, so that they count as neither deleted nor free. */
export function withIgnoredFiles(platform: string, layer: Layer, paths: readonly string[]): Layer {
  const listed = new Set(layer.files.map(({ path }) => path));
  const ignored = paths
    .filter((path) => !listed.has(path) && !pathProblem(path) && linkStat(join(platform, layer.root, path))?.isFile())
    .map((path) => ({
      path,
      bytes: readBytes(join(platform, layer.root, path)) ?? Buffer.alloc(0),
      executable: false,
    }));
  return { ...layer, files: [...layer.files, ...ignored] };
}

export function requirePack(platform: string, tree: WorkTree, typed: string): LocalPack {
  const name = typed.replaceAll('\\', '/').replace(new RegExp(`^(\\./)?${GROUPS_ROOT}/|/$`, 'g'), '');
  const group = tree.groups.get(name);
  if (!group || !isPack(group)) {
    const message = group
      ? `"${name}" is a group of your own, not a pack.`
      : `The platform has no pack "${name}".${didYouMean(name, packNames(tree))}`;
    throw new ValoxError(message, 'See its packs with `valox pack list`.');
  }
  const { value: record, findings } = readPackRecord(group);
  if (!record) throw new ValoxError(`The record of the pack "${name}" cannot be read.`, undefined, findings);
  const layer = withIgnoredFiles(platform, group, Object.keys(record.files));
  const hashes = new Map(layer.files.map(({ path, bytes }) => [path, contentHash(bytes)]));
  const paths = new Set([...Object.keys(record.files), ...hashes.keys()]);
  const edited = [...paths].filter((path) => path !== PACK_RECORD && hashes.get(path) !== record.files[path]);
  return { name, layer, record, edited };
}
