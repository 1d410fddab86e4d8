import { posix } from 'node:path';
import { error, type Finding } from '../findings.ts';
import { LIMITS } from '../limits.ts';
import { formatBytes } from '../text.ts';
import type { Parsed } from './document.ts';
import { emptySources, KIND_BY_FOLDER, type AnySource, type KindRow } from './kinds/index.ts';
import { inRankOrder } from './layers.ts';
import { sourceId, findLayerSources, POLICY_FILE, type Source } from './layout.ts';
import type { Layer, Origin, SourceFile, Sources } from './model.ts';

function overLimit(layers: readonly Layer[]): string | undefined {
  const files = layers.flatMap((layer) => layer.files);
  if (files.length > LIMITS.sourceFiles) return `${LIMITS.sourceFiles} files`;
  const total = files.reduce((sum, file) => sum + file.bytes.length, 0);
  return total > LIMITS.sourceTotalBytes ? formatBytes(LIMITS.sourceTotalBytes) : undefined;
}

export function parseSource(
  { kind: folder, name, path, files }: Source,
  layer: Layer,
): Parsed<AnySource> & { kind: KindRow } {
  const kind = KIND_BY_FOLDER.get(folder) as KindRow;
  const inside = files.map((file) => ({ ...file, path: file.path.slice(folder.length + 1) }));
  const origin: Origin = { layer: layer.kind, path: `${layer.root}/${path}` };
  return { kind, ...kind.parse(name, origin, inside as [SourceFile, ...SourceFile[]]) };
}

function nameClash(name: string, first: Origin, second: Origin): Finding {
  const acrossPlatform = first.layer === 'shared' && second.layer === 'project';
  const where = first.layer === second.layer ? 'twice in one layer' : 'in two layers';
  return error('duplicate-name', `"${name}" is ${where}: here and at ${first.path}.`, {
    path: second.path,
    fix: acrossPlatform ? 'Delete this copy to use the shared one, or rename it.' : 'Rename or delete one of them.',
  });
}

/** The layers' hooks, scripts and evals share one folder each in a repo, where a name cannot be a file and a folder. */
function folderClashes(taken: ReadonlyMap<string, Origin>): Finding[] {
  return [...taken].flatMap(([identity, origin]) => {
    for (let folder = posix.dirname(identity); folder.includes('/'); folder = posix.dirname(folder)) {
      const file = taken.get(folder);
      if (!file) continue;
      const details = { path: origin.path, fix: 'Rename one of them.' };
      return [error('duplicate-name', `A folder of this file has the name of the file ${file.path}.`, details)];
    }
    return [];
  });
}

/** Parses the layers that one project sees. An error among the findings means that they must not be rendered. */
export function resolveSources(layers: readonly Layer[]): { sources: Sources; findings: Finding[] } {
  const sources = emptySources();
  const limit = overLimit(layers);
  if (limit) return { sources, findings: [error('too-large', `The sources exceed the limit of ${limit}.`)] };

  const findings: Finding[] = [];
  const taken = new Map<string, Origin>();
  for (const layer of inRankOrder(layers)) {
    const layout = findLayerSources(layer);
    const originOf = (path: string): Origin => ({ layer: layer.kind, path: `${layer.root}/${path}` });
    findings.push(...layout.findings);
    if (layout.policy) sources.policies.push({ ...layout.policy, origin: originOf(POLICY_FILE) });
    for (const source of layout.sources) {
      const { kind, value, findings: own } = parseSource(source, layer);
      const first = kind.isPerLayer?.(source.name) ? undefined : taken.get(sourceId(source));
      if (first) findings.push(nameClash(source.name, first, originOf(source.path)));
      else {
        taken.set(sourceId(source), originOf(source.path));
        findings.push(...own);
        if (value) (sources[kind.list] as AnySource[]).push(value);
      }
    }
  }
  return { sources, findings: [...findings, ...folderClashes(taken)] };
}
