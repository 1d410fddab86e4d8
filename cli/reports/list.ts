import { estimateTokens } from '../../core/sources/cost.ts';
import { allSources, KIND_ROWS, type AnySource, type KindRow } from '../../core/sources/kinds/index.ts';
import { LAYER_KINDS } from '../../core/sources/layers.ts';
import type { Sources } from '../../core/sources/model.ts';
import { formatBytes } from '../../core/text.ts';
import { table } from './table.ts';

export function sourceLines(sources: Sources): string[] {
  const rows = allSources(sources)
    .filter(({ kind }) => !kind.platformOnly)
    .map(({ kind, source }) => [
      kind.noun,
      kind.name(source),
      LAYER_KINDS[source.origin.layer].label,
      kind.cost ? formatBytes(kind.cost(source)) : '-',
      kind.when?.(source) ?? '',
    ]);
  return rows.length > 0 ? table([['KIND', 'NAME', 'LAYER', 'CONTEXT', 'WHEN'], ...rows]) : [];
}

function sourceEntry(kind: KindRow, source: AnySource): object {
  const bytes = kind.cost?.(source);
  return {
    name: kind.name(source),
    ...source.origin,
    ...kind.details?.(source),
    ...(bytes !== undefined && { bytes, tokens: estimateTokens(bytes) }),
  };
}

/** One list for each kind, under the name of its folder. */
export function sourceData(sources: Sources): object {
  return Object.fromEntries(
    KIND_ROWS.map((kind) => [kind.folder ?? kind.list, sources[kind.list].map((source) => sourceEntry(kind, source))]),
  );
}
