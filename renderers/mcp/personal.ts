// The machine layer's servers go into each agent's own settings, since a repo's MCP files may be tracked.
import { join } from 'node:path';
import { AGENT_NAMES, AGENTS, type AgentId } from '../../core/agents.ts';
import type { Computer } from '../../core/computer.ts';
import { warning, type Finding } from '../../core/findings.ts';
import { needsRepoRoot } from '../../core/mcp/relative-paths.ts';
import type { JsonEntry } from '../../core/repo/outputs.ts';
import type { McpServer } from '../../core/sources/model.ts';
import { RENDERERS } from '../all.ts';
import { serverEntries } from './render.ts';

export interface PersonalEntries {
  /** By the file's absolute path. */
  entries: Record<string, JsonEntry[]>;
  findings: Finding[];
}

export function personalFile(agent: AgentId, { env, home }: Computer): string {
  const { personal, personalFolderVariable = '' } = AGENTS[agent].mcp;
  const folder = env[personalFolderVariable];
  return folder ? join(folder, personal.replace(/^[^/]+\//, '')) : join(home, personal);
}

function notForOneClone(agent: AgentId, { name, origin }: McpServer): Finding {
  const message = `${AGENT_NAMES[agent]} has no private place for one repo's MCP servers, so ${name} is not set up for it.`;
  return warning('mcp-limit', message, {
    path: origin.path,
    fix: "Move it to the machine layer's own mcp/, for every repo.",
  });
}

function relativePaths({ name, origin }: McpServer): Finding {
  const message = `The MCP server ${name} starts in whichever folder a session does, so its relative paths may lead nowhere.`;
  return warning('mcp-relative', message, { path: origin.path, fix: 'Use absolute paths, and no "cwd".' });
}

/** For every repo, or with `root`, for that clone alone. */
export function renderPersonal(
  servers: readonly McpServer[],
  agents: readonly AgentId[],
  computer: Computer,
  root?: string,
): PersonalEntries {
  const findings = servers.filter(({ connection }) => needsRepoRoot(connection)).map(relativePaths);
  const anywhere = servers.map((server) => ({ ...server, connection: { ...server.connection, cwd: undefined } }));
  const entries: PersonalEntries['entries'] = {};
  for (const agent of agents) {
    const { key, personalKeysFor } = RENDERERS[agent].mcp;
    const within = root === undefined ? [key] : personalKeysFor?.(root);
    const rendered = within && serverEntries(agent, anywhere, within);
    if (rendered?.entries.length) entries[personalFile(agent, computer)] = rendered.entries;
    findings.push(...(rendered?.findings ?? servers.map((server) => notForOneClone(agent, server))));
  }
  return { entries, findings };
}
