import { posix } from 'node:path';
import { error, type Finding } from '../findings.ts';
import { LIMITS } from '../limits.ts';
import { compareText, formatBytes } from '../text.ts';
import { excludedSources } from './exclusions.ts';
import { emptySources, type AnySource } from './kinds/index.ts';
import { inRankOrder } from './layers.ts';
import type { Layer, Origin, Sources } from './model.ts';
import { parseLayer, type ParsedSource } from './parsed-layer.ts';
import { orderedName } from './rule.ts';
import { withheldSources, withoutAgents } from './withholding.ts';

export interface Resolved {
  sources: Sources;
  /** What the project leaves out of shared/ and its groups. */
  excluded: ParsedSource[];
  /** An error among them means that the sources must not be rendered. */
  findings: Finding[];
}

function overLimit(layers: readonly Layer[]): string | undefined {
  const files = layers.flatMap((layer) => layer.files);
  if (files.length > LIMITS.sourceFiles) return `${LIMITS.sourceFiles} files`;
  const total = files.reduce((sum, file) => sum + file.bytes.length, 0);
  return total > LIMITS.sourceTotalBytes ? formatBytes(LIMITS.sourceTotalBytes) : undefined;
}

function clashFix({ source, origin: second }: ParsedSource, first: Origin): string {
  if (second.layer === 'project' && first.layer !== 'project')
    return `Delete this copy to use the shared one, or rename it. To replace the shared one, add "exclude: [${source.kind}/${source.name}]" to project.yaml.`;
  if (second.layer === 'group' && second.group !== first.group)
    return 'Rename or delete one of them, or put its path under "exclude" in the project.yaml of each project that takes both.';
  return 'Rename or delete one of them.';
}

function nameClash(second: ParsedSource, first: Origin): Finding {
  const { origin, source } = second;
  const where = first.layer === origin.layer && first.group === origin.group ? 'twice in one layer' : 'in two layers';
  return error('duplicate-name', `"${source.name}" is ${where}: here and at ${first.path}.`, {
    path: origin.path,
    fix: clashFix(second, first),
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

/** The sources of the layers that one project sees, less those that it excludes. */
export function resolveSources(layers: readonly Layer[]): Resolved {
  const sources = emptySources();
  const limit = overLimit(layers);
  if (limit)
    return { sources, excluded: [], findings: [error('too-large', `The sources exceed the limit of ${limit}.`)] };

  const { excluded, findings } = excludedSources(layers);
  const { withheld, findings: misnamed } = withheldSources(layers);
  findings.push(...misnamed);
  const taken = new Map<string, Origin>();
  for (const layer of inRankOrder(layers).map(parseLayer)) {
    findings.push(...layer.findings);
    if (layer.policy) sources.policies.push(layer.policy);
    for (const each of layer.sources.filter((source) => !excluded.has(source))) {
      const first = each.kind.isPerLayer?.(each.source.name) ? undefined : taken.get(each.id);
      if (first) findings.push(nameClash(each, first));
      else {
        taken.set(each.id, each.origin);
        findings.push(...each.findings);
        if (each.value) (sources[each.kind.list] as AnySource[]).push(withoutAgents(each.value, withheld.get(each)));
      }
    }
  }
  // The sections of one split file may have been promoted to several layers.
  if (sources.rules.some(({ order }) => order))
    sources.rules.sort((a, b) => compareText(orderedName(a), orderedName(b)));
  return { sources, excluded: [...excluded], findings: [...findings, ...folderClashes(taken)] };
}

/** Lessons, hooks and policies alone are no rulebook: most likely the rest was never committed. */
export function tellsAgentsNothing({ rules, skills, subagents, servers }: Sources): boolean {
  return rules.length + skills.length + subagents.length + servers.length === 0;
}
