// Which originals a wired repo no longer needs.
import { dirname, posix } from 'node:path';
import type { Manifest } from '../../core/repo/manifest.ts';
import type { Rule, Sources } from '../../core/sources/model.ts';
import { realPath } from '../../host/files.ts';
import type { WiredRepo } from '../../wiring/repo/state.ts';
import { ruleContent, skillContent } from '../content.ts';
import { absolutePath } from './find.ts';
import { INSTALLED_SKILL, isToolSource } from './formats.ts';
import { rulesHolding } from './match.ts';
import type { Entry } from './plan.ts';
import type { Reading } from './read.ts';

/** Documents that a rule file merely pointed to, and skills that no agent loads from where they are, stay. */
export function isRemovable(
  { original, converted, skill, skipped, targets }: Reading,
  byPath: Map<string, Reading>,
): boolean {
  // A file reached through a linked folder may be serving other repos.
  if (realPath(dirname(absolutePath(original))) !== dirname(absolutePath(original))) return false;
  if (skill) return INSTALLED_SKILL.test(original.path);
  if (skipped === 'link') return targets.some((target) => byPath.get(target.path)?.converted);
  if (original.format.id === 'plain' && !original.named) return false;
  return (
    converted !== undefined ||
    skipped === 'generated' ||
    (skipped === 'pointer' && targets.some((target) => byPath.get(target.path)?.skipped !== 'own-output'))
  );
}

/** The pin's rules, and for each that was edited after its import, also the rule as it was imported. */
export function deliveredRules({ sources }: WiredRepo, entries: readonly Entry[]): Rule[] {
  const pinned = new Set(sources.rules.map((rule) => ruleContent(rule).text));
  return [...sources.rules, ...entries.flatMap(({ was, source }) => (was && pinned.has(source.text) ? [was] : []))];
}

/** The user's skills that Valox took over where they stood. Once removed, a sync writes them as its own. */
export function adoptedSkillFiles(readings: readonly Reading[], manifest: Manifest | undefined): string[] {
  const folders = readings
    .filter(({ original, skipped }) => skipped === 'own-output' && original.format.id === 'skill')
    .map(({ original }) => `${posix.dirname(original.path)}/`);
  return Object.entries(manifest?.files ?? {})
    .filter(([path, { adopted }]) => adopted && folders.some((folder) => path.startsWith(folder)))
    .map(([path]) => path);
}

export function isDelivered(
  reading: Reading,
  byPath: Map<string, Reading>,
  sources: Pick<Sources, 'rules' | 'skills'>,
): boolean {
  const needed = new Set([reading]);
  for (const { targets, original } of needed) {
    // What a tool generated was set aside in favour of that tool's sources.
    const tools = isToolSource(original.format)
      ? []
      : [...byPath.values()].filter((each) => isToolSource(each.original.format));
    for (const next of [...tools, ...targets.flatMap(({ path }) => byPath.get(path) ?? [])]) needed.add(next);
  }
  return [...needed].every(({ converted, skill, skipped }) => {
    if (converted) return rulesHolding(converted.rule, sources.rules).length > 0;
    return skill
      ? sources.skills.some((each) => skillContent(each).text === skillContent(skill).text)
      : skipped !== undefined;
  });
}

export function originalPaths({ original, skill }: Reading): string[] {
  return [original.path, ...(skill?.sideFiles ?? []).map(({ path }) => posix.join(posix.dirname(original.path), path))];
}
