// What a project keeps from one of its agents: an exclusion for that agent alone.
import { AGENT_IDS, type AgentId } from '../agents.ts';
import { error, type Finding } from '../findings.ts';
import { didYouMeanSource, layerLocks, sourcesNamed } from './exclusions.ts';
import { isShared } from './layers.ts';
import type { Layer } from './model.ts';
import { parseLayer, type ParsedSource } from './parsed-layer.ts';
import { readProjectConfig } from './project-config.ts';

export function withheldSources(layers: readonly Layer[]): {
  withheld: Map<ParsedSource, AgentId[]>;
  findings: Finding[];
} {
  const project = layers.find(({ kind }) => kind === 'project');
  const withhold = project ? readProjectConfig(project).withhold : {};
  const withheld = new Map<ParsedSource, AgentId[]>();
  const findings: Finding[] = [];
  const mentions = AGENT_IDS.flatMap((agent) => (withhold[agent] ?? []).map((mention) => ({ agent, ...mention })));
  if (mentions.length === 0) return { withheld, findings };

  const offered = layers.flatMap((layer) => parseLayer(layer).sources).filter(({ kind }) => kind.perAgent);
  const locks = layers.filter(isShared).flatMap(layerLocks);
  for (const { agent, name, ...place } of mentions) {
    const named = sourcesNamed(name, offered);
    const lock = locks.find((each) => sourcesNamed(each.name, named).length > 0);
    const fix = 'Correct it, or remove it from "withhold".';
    if (named.length === 0) {
      const message = `This project has no rule, skill, subagent or MCP server "${name}".${didYouMeanSource(name, offered)}`;
      findings.push(error('unknown-exclusion', message, { ...place, fix }));
    } else if (lock) {
      findings.push(
        error('locked', `"${name}" is locked by ${lock.path}, so it cannot be withheld.`, { ...place, fix }),
      );
    } else for (const source of named) withheld.set(source, [...(withheld.get(source) ?? []), agent]);
  }
  return { withheld, findings };
}

export function withoutAgents<Source extends { agents?: AgentId[] }>(
  source: Source,
  withheld?: readonly AgentId[],
): Source {
  return withheld
    ? { ...source, agents: (source.agents ?? AGENT_IDS).filter((agent) => !withheld.includes(agent)) }
    : source;
}
