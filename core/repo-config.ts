import { AGENT_IDS, type AgentId } from './agents.ts';
import { WIRED } from './outputs.ts';
import validate from './schemas/generated/repo-config.cjs';
import { parseStored, type Parsed } from './stored.ts';

/** `.valox.json`. */
export interface RepoConfig {
  $schema?: string;
  version: 1;
  source: string;
  /** The branch or range of tags that `update` follows. Absent means the platform's HEAD. */
  ref?: string;
  commit: string;
  project: string;
  agents: AgentId[];
  build: string;
}

export function parseRepoConfig(bytes: Uint8Array): Parsed<RepoConfig> {
  const parsed = parseStored<RepoConfig>(bytes, { path: WIRED.config, version: 1, validate });
  if (!parsed.value) return parsed;
  const { agents } = parsed.value;
  return { value: { ...parsed.value, agents: AGENT_IDS.filter((agent) => agents.includes(agent)) } };
}
