import type { Listing } from '../../authoring/listing.ts';
import { estimateTokens } from '../../core/sources/cost.ts';
import { allSources, KIND_ROWS, type AnySource, type KindRow } from '../../core/sources/kinds/index.ts';
import { LAYER_KINDS } from '../../core/sources/layers.ts';
import type { Sources } from '../../core/sources/model.ts';
import { formatBytes } from '../../core/text.ts';
import { abbreviateNames } from './proposals.ts';
import { table } from './table.ts';

export function sourceLines(sources: Sources): string[] {
  const rows = allSources(sources)
    .filter(({ kind }) => !kind.platformOnly)
    .map(({ kind, source }) => [
      kind.noun,
      kind.name(source),
      [LAYER_KINDS[source.origin.layer].label, source.origin.group].filter(Boolean).join(' '),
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

export function describeTakers({ everyone, projects }: { everyone: boolean; projects: string[] }): string {
  return everyone ? 'every project' : abbreviateNames(projects) || 'no project';
}

export function groupLines(groups: Listing['groups'] = []): string[] {
  const rows = groups.map((group) => [
    group.pack ? `${group.name} (pack)` : group.name,
    String(group.rules),
    String(group.skills),
    formatBytes(group.bytes),
    describeTakers(group),
  ]);
  return rows.length > 0 ? ['', ...table([['GROUP', 'RULES', 'SKILLS', 'CONTEXT', 'TAKEN BY'], ...rows])] : [];
}

export function projectLines(projects: Listing['projects'] = []): string[] {
  if (projects.length === 0) return [];
  const hasGroups = projects.some(({ groups }) => groups.length > 0);
  const rows = projects.map(({ name, rules, skills, bytes, groups }) => [
    name,
    String(rules),
    String(skills),
    `${bytes < 0 ? '-' : '+'}${formatBytes(Math.abs(bytes))}`,
    groups.join(', '),
  ]);
  return [
    '',
    'Each project adds its own; --project NAME lists them.',
    ...table([['PROJECT', 'RULES', 'SKILLS', 'CONTEXT', hasGroups ? 'GROUPS' : ''], ...rows]),
  ];
}
