import { AGENTS, type AgentId } from '../../core/agents.ts';
import { warning, type Finding } from '../../core/findings.ts';
import type { RepoView } from '../../core/repo/outputs.ts';
import type { McpServer } from '../../core/sources/model.ts';
import { RENDERERS } from '../all.ts';
import { agentText } from '../reading/documents.ts';
import { isPlainJson } from '../reading/settings.ts';

/** What keeps an agent from starting servers although its file lists them. */
export function serverBlockers(repo: RepoView, agent: AgentId, servers: readonly McpServer[]): Finding[] {
  if (servers.length === 0) return [];
  const { mcp } = RENDERERS[agent];
  const { file } = AGENTS[agent].mcp;
  const findings =
    mcp.blockers?.(
      repo,
      servers.map(({ name }) => name),
    ) ?? [];
  if (!mcp.plainJsonOnly || isPlainJson(agentText(repo, file))) return findings;
  const message = `${AGENTS[agent].name} reads only plain JSON here, so it starts no MCP server from this file.`;
  const fix = `Remove the comments and trailing commas from ${file}.`;
  return [...findings, warning('mcp-not-loaded', message, { path: file, fix })];
}
