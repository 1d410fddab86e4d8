// A pack as it would come now, before any local edit is taken into account.
import type { Computer } from '../../core/computer.ts';
import { warning, type Finding } from '../../core/findings.ts';
import { contentHash } from '../../core/repo/manifest.ts';
import { KIND_BY_FOLDER } from '../../core/sources/kinds/index.ts';
import { groupRoot, PACK_RECORD } from '../../core/sources/layers.ts';
import { sourceId } from '../../core/sources/layout.ts';
import type { Layer, SourceFile } from '../../core/sources/model.ts';
import { formatPackRecord, type PackOrigin, type PackRecord } from '../../core/sources/pack-record.ts';
import { compareText } from '../../core/text.ts';
import { placedSources, type Placed } from '../content.ts';
import { projectLayers, type WorkTree } from '../work-tree.ts';
import { textFile } from './read/folder.ts';
import { readPack, type PackContent } from './read/index.ts';
import { openUpstream } from './upstream.ts';

export interface PackRequest {
  name: string;
  origin: PackOrigin;
  /** The names in `only` and `except` that were typed just now. */
  typed: string[];
  /** The folder that a relative `url` is from. */
  base: string;
  computer: Computer;
}

export interface Incoming {
  shape: PackContent['shape'];
  /** With its `pack.yaml`. */
  layer: Layer;
  record: PackRecord;
  /** The sources that are left out because every project already gets the very same. */
  present: string[];
  findings: Finding[];
}

/** Two platforms that began with the starter content hold many such twins. */
function alreadyPresent(tree: WorkTree, pack: Layer): Placed[] {
  const others = projectLayers(tree).layers.filter(({ root }) => root !== pack.root);
  const texts = new Map(others.flatMap(placedSources).map((source) => [sourceId(source), source.text]));
  return placedSources(pack).filter(
    (source) =>
      texts.get(sourceId(source)) === source.text && !KIND_BY_FOLDER.get(source.kind)?.isPerLayer?.(source.name),
  );
}

export async function incomingPack(
  tree: WorkTree,
  { name, origin, typed, base, computer }: PackRequest,
): Promise<Incoming> {
  const { url, commit, root } = await openUpstream(origin.url, origin.ref, base, computer);
  const { shape, licence, findings, ...content } = readPack(root, name, { ...origin, url }, typed);
  const asLayer = (files: SourceFile[]): Layer => ({ kind: 'group', root: groupRoot(name), files });
  const present = alreadyPresent(tree, asLayer(content.files));
  const twins = new Set(present.flatMap(({ files }) => files));
  const files = content.files.filter((file) => !twins.has(file)).sort((a, b) => compareText(a.path, b.path));
  const hashes = Object.fromEntries(files.map(({ path, bytes }) => [path, contentHash(bytes)]));
  const record: PackRecord = { ...origin, url, commit, licence, files: hashes };
  const unlicensed = warning('no-licence', 'The pack states no licence, so you may have no right to copy it.', {
    fix: 'Ask its author.',
  });
  return {
    shape,
    layer: asLayer([...files, textFile(PACK_RECORD, formatPackRecord(record))]),
    record,
    present: present.map(({ kind, name: each }) => `${kind}/${each}`),
    findings: licence || shape === 'platform' ? findings : [...findings, unlicensed],
  };
}
