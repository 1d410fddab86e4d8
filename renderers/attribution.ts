// Where the commit-msg hook refuses attribution, an agent must not add its own by default.
import type { AgentId } from '../core/agents.ts';
import type { Output } from '../core/repo/outputs.ts';
import { RENDERERS } from './all.ts';

/** Adds each agent's switch, to the settings file that has its hooks where that is the same one. */
export function withAttributionOff(outputs: readonly Output[], agents: readonly AgentId[]): Output[] {
  const byPath = new Map(outputs.map((output) => [output.path, output]));
  for (const off of agents.flatMap((agent) => RENDERERS[agent].attributionOff ?? [])) {
    const present = byPath.get(off.path);
    byPath.set(off.path, present?.kind === 'json' ? { ...off, entries: [...present.entries, ...off.entries] } : off);
  }
  return [...byPath.values()];
}
