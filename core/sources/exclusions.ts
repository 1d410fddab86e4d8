// What a project leaves out of shared/ and its groups, and the locks that forbid it.
import { cachedWeakly } from '../cached.ts';
import { error, type Finding } from '../findings.ts';
import { parseYaml } from '../formats/yaml.ts';
import { didYouMean } from '../suggest.ts';
import { decodeText } from '../text.ts';
import { isShared } from './layers.ts';
import { mentionsAt, type Mention } from './mentions.ts';
import type { Layer } from './model.ts';
import { foldName } from './names.ts';
import { parseLayer, type ParsedSource } from './parsed-layer.ts';
import { readProjectConfig } from './project-config.ts';

/** As `exclude` and `locked` name a source, such as `rules/scope`. */
export function sourceLabel({ source }: ParsedSource): string {
  return `${source.kind}/${source.name}`;
}

const spellings = cachedWeakly(({ id, source, origin }: ParsedSource): string[] => {
  const root = origin.path.slice(0, -source.path.length);
  return [id, source.path, root + id, origin.path].map(foldName);
});

/** Those that `typed` names: as `rules/scope`, by their file, or with their layer's folder before either. */
export function sourcesNamed(typed: string, sources: readonly ParsedSource[]): ParsedSource[] {
  const wanted = foldName(typed.replaceAll('\\', '/').replace(/^\.\/|\/(SKILL\.md)?$/g, ''));
  return sources.filter((source) => spellings(source).includes(wanted));
}

/** Everything in the `locked` list of a layer's policy: guards and gates, and sources, which have a slash. */
export const layerLocks = cachedWeakly((layer: Layer): Mention[] => {
  const { policy } = parseLayer(layer);
  if (!policy) return [];
  const { path } = policy.origin;
  const text = decodeText(policy.bytes);
  return text.includes('locked') ? mentionsAt(parseYaml(text, path), 'locked', path) : [];
});

/** The sources of these layers that a project could exclude. */
export function sharedSources(layers: readonly Layer[]): ParsedSource[] {
  return layers
    .filter(isShared)
    .flatMap((layer) => parseLayer(layer).sources)
    .filter(({ kind }) => !kind.platformOnly);
}

/** A sentence that suggests the sources whose names are near `typed`, or nothing. */
export function didYouMeanSource(typed: string, sources: readonly ParsedSource[]): string {
  const stem = foldName(typed.replace(/^.*[/\\]/, ''));
  const namesakes = sources.filter(({ source }) => foldName(source.name) === stem);
  if (namesakes[0]) return ` Did you mean "${sourceLabel(namesakes[0])}"?`;
  return didYouMean(typed, [...new Set(sources.map(sourceLabel))]);
}

export function excludedSources(layers: readonly Layer[]): { excluded: Set<ParsedSource>; findings: Finding[] } {
  const project = layers.find(({ kind }) => kind === 'project');
  const { exclude = [], findings: broken = [] } = project ? readProjectConfig(project) : {};
  const excluded = new Set<ParsedSource>();
  const findings = [...broken];
  if (exclude.length === 0) return { excluded, findings };

  const offered = sharedSources(layers);
  const locks = layers.filter(isShared).flatMap(layerLocks);
  for (const { name, ...place } of exclude) {
    const named = sourcesNamed(name, offered);
    const lock = locks.find((each) => sourcesNamed(each.name, named).length > 0);
    if (named.length === 0) {
      const message = `Neither shared/ nor a group of this project has "${name}".${didYouMeanSource(name, offered)}`;
      findings.push(error('unknown-exclusion', message, { ...place, fix: 'Correct it, or remove it from "exclude".' }));
    } else if (lock) {
      const message = `"${name}" is locked by ${lock.path}, so it cannot be excluded.`;
      findings.push(error('locked', message, { ...place, fix: 'Remove it from "exclude".' }));
    } else for (const source of named) excluded.add(source);
  }
  return { excluded, findings };
}
