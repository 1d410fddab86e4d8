import { posix } from 'node:path';
import { error, type Finding } from '../findings.ts';
import { LIMITS } from '../limits.ts';
import { formatBytes } from '../text.ts';
import { readDocument, type Parsed } from './document.ts';
import { HOOKS_FILE, sourceId, findLayerSources, POLICY_FILE, type Source } from './layout.ts';
import type { Layer, LayerKind, Origin, Sources } from './model.ts';
import { parseRule } from './rule.ts';
import { parseSkill, SKILL_FILE } from './skill.ts';
import { parseSubagent } from './subagent.ts';

const LAYER_ORDER: LayerKind[] = ['shared', 'project', 'machine'];

function overLimit(layers: readonly Layer[]): string | undefined {
  const files = layers.flatMap((layer) => layer.files);
  if (files.length > LIMITS.sourceFiles) return `${LIMITS.sourceFiles} files`;
  const total = files.reduce((sum, file) => sum + file.bytes.length, 0);
  return total > LIMITS.sourceTotalBytes ? formatBytes(LIMITS.sourceTotalBytes) : undefined;
}

function addSource(sources: Sources, { kind, name, path, files }: Source, layer: Layer): Finding[] {
  const origin: Origin = { layer: layer.kind, path: `${layer.root}/${path}` };
  const add = <T>(list: T[], { value, findings }: Parsed<T>): Finding[] => {
    if (value) list.push(value);
    return findings;
  };
  if (kind === 'skills') {
    const inside = files.map((file) => ({ ...file, path: file.path.slice(path.length + 1) }));
    return add(sources.skills, parseSkill(name, { ...origin, path: `${origin.path}/${SKILL_FILE}` }, inside));
  }
  return files.flatMap((file) => {
    if (kind === 'rules') return add(sources.rules, parseRule(name, origin, readDocument(file.bytes, origin.path)));
    if (kind === 'agents')
      return add(sources.subagents, parseSubagent(name, origin, readDocument(file.bytes, origin.path)));
    sources[kind].push({ ...file, path: path.slice(kind.length + 1), origin });
    return [];
  });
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
  const sources: Sources = {
    rules: [],
    skills: [],
    subagents: [],
    lessons: [],
    hooks: [],
    scripts: [],
    evals: [],
    policies: [],
  };
  const limit = overLimit(layers);
  if (limit) return { sources, findings: [error('too-large', `The sources exceed the limit of ${limit}.`)] };

  const findings: Finding[] = [];
  const taken = new Map<string, Origin>();
  for (const layer of layers.toSorted((a, b) => LAYER_ORDER.indexOf(a.kind) - LAYER_ORDER.indexOf(b.kind))) {
    const layout = findLayerSources(layer);
    const originOf = (path: string): Origin => ({ layer: layer.kind, path: `${layer.root}/${path}` });
    findings.push(...layout.findings);
    if (layout.policy) sources.policies.push({ ...layout.policy, origin: originOf(POLICY_FILE) });
    for (const source of layout.sources) {
      const first = source.path === HOOKS_FILE ? undefined : taken.get(sourceId(source));
      if (first) findings.push(nameClash(source.name, first, originOf(source.path)));
      else {
        taken.set(sourceId(source), originOf(source.path));
        findings.push(...addSource(sources, source, layer));
      }
    }
  }
  return { sources, findings: [...findings, ...folderClashes(taken)] };
}
