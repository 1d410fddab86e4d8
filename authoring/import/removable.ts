// Which originals a wired repo no longer needs.
import { dirname, posix } from 'node:path';
import type { AgentId } from '../../core/agents.ts';
import type { Manifest } from '../../core/repo/manifest.ts';
import type { Rule, Sources } from '../../core/sources/model.ts';
import { realPath } from '../../host/files.ts';
import { linkWithinSkill } from '../../renderers/guest/originals.ts';
import type { FoundServer } from '../../renderers/mcp/read.ts';
import { serverEntries } from '../../renderers/mcp/render.ts';
import { isFor } from '../../renderers/rule-text.ts';
import type { RepoDisk } from '../../wiring/repo/disk.ts';
import type { WiredRepo } from '../../wiring/repo/state.ts';
import { ruleContent, skillContent, subagentContent } from '../content.ts';
import { absolutePath } from './find.ts';
import { INSTALLED_SKILL, isToolSource } from './formats.ts';
import { rulesHolding } from './match.ts';
import type { Entry } from './plan.ts';
import { neededBy, type Reading } from './read.ts';
import { isSameConnection } from './servers.ts';

/** Documents that a rule file merely pointed to, and skills that no agent loads from where they are, stay. */
export function isRemovable(
  { original, converted, skill, subagentFile, servers, skipped, targets }: Reading,
  byPath: Map<string, Reading>,
): boolean {
  // A file reached through a linked folder may be serving other repos.
  if (realPath(dirname(absolutePath(original))) !== dirname(absolutePath(original))) return false;
  // One that is somewhere else, such as in a plugin, is not there for this repo's agents.
  if (original.format.readers)
    return original.format.readers.length > 0 && !!(skill ?? subagentFile ?? servers?.length);
  if (servers) return false;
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
  const wording = (rule: Rule): string => ruleContent({ ...rule, agents: undefined }).text;
  const pinned = new Map(sources.rules.map((rule) => [wording(rule), rule]));
  const earlier = entries.flatMap(({ was, source }) => {
    const now = source.rule && pinned.get(wording(source.rule));
    return was && now ? [{ ...was, agents: now.agents }] : [];
  });
  return [...sources.rules, ...earlier];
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
  sources: Sources,
  wiredFor: readonly AgentId[],
): boolean {
  const needed = new Set([reading]);
  for (const { targets, original } of needed) {
    if (original.format.readers) continue;
    // What a tool generated was set aside in favour of that tool's sources.
    const tools = isToolSource(original.format)
      ? []
      : [...byPath.values()].filter((each) => isToolSource(each.original.format));
    for (const next of [...tools, ...targets.flatMap(({ path }) => byPath.get(path) ?? [])]) needed.add(next);
  }
  return [...needed].every((each) => {
    const { converted, skill, subagentFile, skipped } = each;
    const readers = (converted ? neededBy(each) : each.readers).filter((agent) => wiredFor.includes(agent));
    const given = <Source extends Pick<Rule, 'agents'>>(all: readonly Source[]): Source[] =>
      all.filter((source) => readers.every((agent) => isFor(source, agent)));
    if (converted) return rulesHolding(converted.rule, sources.rules, readers).length > 0;
    if (skill) return given(sources.skills).some((other) => skillContent(other).text === skillContent(skill).text);
    if (!subagentFile) return skipped !== undefined;
    const { text } = subagentContent(subagentFile.subagent);
    return given(sources.subagents).some((other) => subagentContent(other).text === text);
  });
}

/** Those of a file's servers that the pin gives to the agents that read the file. */
export function deliveredServers({ servers = [] }: Reading, { sources, config }: WiredRepo): FoundServer[] {
  return servers.filter(({ name, connection, agents }) => {
    const pinned = sources.servers.find((each) => each.name === name && isSameConnection(each.connection, connection));
    const readers = agents.filter((agent) => config.agents.includes(agent));
    return pinned && readers.length > 0 && readers.every((agent) => serverEntries(agent, [pinned]).entries.length > 0);
  });
}

export function originalPaths({ original, skill }: Reading): string[] {
  return [original.path, ...(skill?.sideFiles ?? []).map(({ path }) => posix.join(posix.dirname(original.path), path))];
}

/** The links inside skills that Valox took over. It writes real files in their place once they are gone. */
export function adoptedSkillLinks(readings: readonly Reading[], disk: RepoDisk, { skills }: Sources): string[] {
  return readings
    .filter(({ original, skipped }) => skipped === 'own-output' && original.format.id === 'skill')
    .flatMap(({ original }) => {
      const folder = posix.dirname(original.path);
      const { sideFiles = [] } = skills.find(({ name }) => name === posix.basename(folder)) ?? {};
      return sideFiles.flatMap(({ path }) => linkWithinSkill(disk, `${folder}/${path}`) ?? []);
    });
}
