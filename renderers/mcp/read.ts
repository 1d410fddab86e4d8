// Reads the agents' MCP files back into servers, whoever wrote them.
import { AGENT_IDS, AGENTS, type AgentId } from '../../core/agents.ts';
import { warning, type Finding } from '../../core/findings.ts';
import { fields, type Fields } from '../../core/formats/records.ts';
import { parseSettings } from '../../core/formats/settings.ts';
import type { RepoView } from '../../core/repo/outputs.ts';
import { decodeText } from '../../core/text.ts';
import { RENDERERS } from '../all.ts';
import { asWritten } from './from-root.ts';
import type { ReadServer } from './model.ts';

export interface FoundServer extends ReadServer {
  name: string;
  path: string;
  /** The keys that lead to its entry, and that entry as written. */
  at: string[];
  entry: Fields;
  /** The agents whose file this is. */
  agents: AgentId[];
}

/** Every file in a repo that lists servers, with the agents whose file it is. */
export function serverFiles(): { file: string; key: string; agents: [AgentId, ...AgentId[]] }[] {
  const files = new Map<string, ReturnType<typeof serverFiles>[number]>();
  for (const agent of AGENT_IDS) {
    const { mcp } = RENDERERS[agent];
    for (const { file, key } of [{ file: AGENTS[agent].mcp.file, key: mcp.key }, ...(mcp.otherFiles ?? [])])
      if (!files.get(file)?.agents.push(agent)) files.set(file, { file, key, agents: [agent] });
  }
  return [...files.values()];
}

/** A server that is in several files is found once for each. Secrets come back as they are written: see `serverProblems`. */
export function readServers(repo: Pick<RepoView, 'read'>): { servers: FoundServer[]; findings: Finding[] } {
  const servers: FoundServer[] = [];
  const findings: Finding[] = [];
  for (const { file: path, key, agents } of serverFiles()) {
    const { value, problem } = parseSettings(decodeText(repo.read(path) ?? Buffer.alloc(0)), path);
    if (problem) findings.push(problem);
    for (const [name, written] of Object.entries(fields(value?.[key]))) {
      const entry = fields(written);
      const read = RENDERERS[agents[0]].mcp.read(entry);
      if (read)
        servers.push({ ...read, connection: asWritten(read.connection), name, path, at: [key, name], entry, agents });
      else
        findings.push(
          warning('mcp-unreadable', `The MCP server ${name} has neither a command nor an address.`, { path }),
        );
    }
  }
  return { servers, findings };
}
