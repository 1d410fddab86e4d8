// Which agent each key of a subagent's front matter is for.
import { AGENT_IDS, AGENTS, type AgentId } from '../agents.ts';
import { fields, isRecord, type Fields } from '../formats/records.ts';
import type { Subagent } from '../sources/model.ts';

/** The agent in whose own format a file is written, by its ending. A plain `.md` is for all. */
export function formatOwner(path: string): AgentId | undefined {
  return AGENT_IDS.find((id) => {
    const ending = AGENTS[id].subagents?.ending;
    return ending !== undefined && path.toLowerCase().endsWith(ending);
  });
}

/** A name that no agent claims, such as a gateway's, goes to the first agent. */
function modelOwners(model: unknown): AgentId[] {
  const owners = AGENT_IDS.filter((id) => AGENTS[id].subagents?.models?.test([model].flat().join()));
  return owners.length > 0 ? owners : AGENT_IDS.slice(0, 1);
}

function keyOwners(key: string, value: unknown, owner: AgentId | undefined): AgentId[] {
  if (owner) return [owner];
  return key === 'model' ? modelOwners(value) : AGENT_IDS.filter((id) => AGENTS[id].subagents?.keys.includes(key));
}

/** Hands out `header`, which lacks the keys that Valox reads itself. `unclaimed` is what no agent knows. */
export function sortVendorKeys(
  header: Fields,
  owner: AgentId | undefined,
): { vendor: Subagent['vendor']; unclaimed: Fields } {
  const vendor: Subagent['vendor'] = {};
  const unclaimed: [string, unknown][] = [];
  const sections = AGENT_IDS.filter((id) => isRecord(header[id]));
  for (const [key, value] of Object.entries(header)) {
    if (value === null || value === '' || sections.some((id) => id === key)) continue;
    const owners = keyOwners(key, value, owner);
    for (const id of owners) vendor[id] = { ...vendor[id], [key]: value };
    if (owners.length === 0) unclaimed.push([key, value]);
  }
  // `codex: { model: ... }` speaks to one agent. The name stays the file's, since the guard knows a subagent by it.
  for (const id of sections) {
    const { name: _name, ...section } = fields(header[id]);
    vendor[id] = { ...vendor[id], ...section };
  }
  return { vendor, unclaimed: Object.fromEntries(unclaimed) };
}
