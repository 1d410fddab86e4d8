// One layer's sources, parsed once however many projects see it.
import { cachedWeakly } from '../cached.ts';
import type { Finding } from '../findings.ts';
import type { Parsed } from './document.ts';
import { KIND_BY_FOLDER, type AnySource, type KindRow } from './kinds/index.ts';
import { isPack, layerName } from './layers.ts';
import { findLayerSources, POLICY_FILE, sourceId, type Source } from './layout.ts';
import type { Layer, LayeredFile, Origin, SourceFile } from './model.ts';

export interface ParsedSource extends Parsed<AnySource> {
  source: Source;
  kind: KindRow;
  id: string;
  /** Its file, or for a skill its folder. */
  origin: Origin;
}

export interface ParsedLayer {
  sources: ParsedSource[];
  policy?: LayeredFile;
  /** About the layer's shape. Each source has its own. */
  findings: Finding[];
}

function originIn(layer: Layer, path: string): Origin {
  return {
    layer: layer.kind,
    ...(layer.kind === 'group' && { group: layerName(layer) }),
    ...(isPack(layer) && { pack: true }),
    path: `${layer.root}/${path}`,
  };
}

function parseSource(source: Source, layer: Layer): ParsedSource {
  const kind = KIND_BY_FOLDER.get(source.kind) as KindRow;
  const inside = source.files.map((file) => ({ ...file, path: file.path.slice(source.kind.length + 1) }));
  const origin = originIn(layer, source.path);
  const parsed = kind.parse(source.name, origin, inside as [SourceFile, ...SourceFile[]]);
  return { ...parsed, source, kind, id: sourceId(source), origin };
}

export const parseLayer = cachedWeakly((layer: Layer): ParsedLayer => {
  const { sources, policy, findings } = findLayerSources(layer);
  return {
    sources: sources.map((source) => parseSource(source, layer)),
    policy: policy && { ...policy, origin: originIn(layer, POLICY_FILE) },
    findings,
  };
});
