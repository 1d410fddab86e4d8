import type { AgentId } from '../../core/agents.ts';
import type { RepoView } from '../../core/repo/outputs.ts';
import { RENDERERS } from '../../renderers/all.ts';
import { readAs } from '../../renderers/reading/documents.ts';

export type ContextBytes = Partial<Record<AgentId, number>>;

/** The instructions that each agent loads in every session, whoever wrote them. */
export function contextBytes(repo: RepoView, agents: readonly AgentId[]): ContextBytes {
  const sizeFor = (agent: AgentId): number => {
    const loaded = readAs(RENDERERS[agent], repo).filter(({ always }) => always);
    const size = loaded.reduce((sum, { text }) => sum + Buffer.byteLength(text), 0);
    return Math.min(size, RENDERERS[agent].cut?.bytes ?? Infinity);
  };
  return Object.fromEntries(agents.map((agent) => [agent, sizeFor(agent)]));
}
