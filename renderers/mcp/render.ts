import { AGENT_NAMES, AGENTS, type AgentId } from '../../core/agents.ts';
import { warning, type Finding } from '../../core/findings.ts';
import type { JsonEntry, JsonOutput } from '../../core/repo/outputs.ts';
import type { McpServer } from '../../core/sources/model.ts';
import { RENDERERS } from '../all.ts';
import type { Rendered } from '../model.ts';
import { givenTo } from '../rule-text.ts';
import { startedFromRoot } from './from-root.ts';

/** The servers as entries under the keys `within`, with a warning for each thing that the agent cannot do. */
export function serverEntries(
  agent: AgentId,
  servers: readonly McpServer[],
  within: readonly string[] = [RENDERERS[agent].mcp.key],
): { entries: JsonEntry[]; findings: Finding[] } {
  const entries: JsonEntry[] = [];
  const findings: Finding[] = [];
  for (const { name, origin, connection } of givenTo(agent, servers)) {
    const { entry, limits } = RENDERERS[agent].mcp.write(connection);
    if (entry) entries.push({ mode: 'value', at: [...within, name], value: entry });
    const outcome = entry ? `gets the MCP server ${name} without that` : `does not get the MCP server ${name}`;
    for (const { cannot, fix } of limits)
      findings.push(
        warning('mcp-limit', `${AGENT_NAMES[agent]} cannot ${cannot}, so it ${outcome}.`, { path: origin.path, fix }),
      );
  }
  return { entries, findings };
}

/** A server has one name in every file, since an agent that reads several starts each name once. */
export function renderServers(servers: readonly McpServer[], agents: readonly AgentId[]): Rendered<JsonOutput> {
  const rooted = servers.map((server) => ({ ...server, connection: startedFromRoot(server.connection) }));
  const outputs = new Map<string, JsonOutput>();
  const findings = agents.flatMap((agent) => {
    const path = AGENTS[agent].mcp.file;
    const { entries, findings: limits } = serverEntries(agent, rooted);
    const byName = new Map(
      [...(outputs.get(path)?.entries ?? []), ...entries].map((entry) => [entry.at.at(-1), entry]),
    );
    if (byName.size > 0) outputs.set(path, { kind: 'json', path, entries: [...byName.values()] });
    return limits;
  });
  return { outputs: [...outputs.values()], findings };
}
