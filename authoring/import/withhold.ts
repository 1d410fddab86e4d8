// Keeps a skill, subagent or server from the agents that have their own version of it. A rule says so itself.
import { join } from 'node:path';
import { AGENT_IDS, type AgentId } from '../../core/agents.ts';
import { PROJECT_CONFIG } from '../../core/sources/layers.ts';
import type { Layer } from '../../core/sources/model.ts';
import { readProjectConfig } from '../../core/sources/project-config.ts';
import type { FileChange } from '../../host/transaction/index.ts';
import { revisedProjectFile } from '../adopt/plan/project-file.ts';
import type { Incoming } from './arrivals.ts';
import { isNew, type Entry } from './plan.ts';

export interface Withheld {
  project: Layer;
  /** As `mcp/docs`. */
  name: string;
  from: readonly AgentId[];
}

export function findWithheld(incoming: readonly Incoming[], entries: readonly Entry[]): Withheld[] {
  const added = entries.filter((entry) => isNew(entry) && !entry.source.rule && entry.source.layer.kind === 'project');
  return added.flatMap(({ original: { repo }, source }) => {
    const inRepo = incoming.filter(({ reading }) => reading.original.repo === repo);
    const givers = inRepo.filter(({ reading }) =>
      entries.some((each) => each.source === source && each.original === reading.original),
    );
    const keepsOwnServer = (agent: AgentId): boolean =>
      inRepo
        .filter((each) => !givers.includes(each))
        .flatMap(({ reading: { servers = [], leftServers = [] } }) => [...servers, ...leftServers])
        .some(({ name, agents }) => name === source.name && agents.includes(agent));
    const from = AGENT_IDS.filter((agent) =>
      source.kind === 'mcp'
        ? keepsOwnServer(agent)
        : givers.every(({ servedElsewhere }) => servedElsewhere.includes(agent)),
    );
    return from.length > 0 ? [{ project: source.layer, name: `${source.kind}/${source.name}`, from }] : [];
  });
}

export function withholdChanges(platform: string, withheld: readonly Withheld[]): FileChange[] {
  return [...new Set(withheld.map(({ project }) => project))].flatMap((project) => {
    const { exclude, withhold, policyOnly } = readProjectConfig(project);
    const namesFor = (agent: AgentId): string[] => {
      const added = withheld.filter((each) => each.project === project && each.from.includes(agent));
      return [...new Set([...(withhold[agent] ?? []), ...added].map(({ name }) => name))];
    };
    const content = revisedProjectFile(project, {
      groups: [],
      exclude: exclude.map(({ name }) => name),
      withhold: Object.fromEntries(AGENT_IDS.map((agent) => [agent, namesFor(agent)])),
      policyOnly,
    });
    return content ? [{ path: join(platform, project.root, PROJECT_CONFIG), content, tidyBelow: platform }] : [];
  });
}
