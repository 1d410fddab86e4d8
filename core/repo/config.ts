import { AGENT_IDS, FIRST_AGENTS, type AgentId } from '../agents.ts';
import { error, type Finding } from '../findings.ts';
import { LIMITS } from '../limits.ts';
import { WIRED, type CiHost } from './outputs.ts';
import validate from '../schemas/generated/repo-config.cjs';
import { parseStored, type Stored } from '../formats/stored.ts';

/** `.valox.json`. */
export interface RepoConfig {
  $schema?: string;
  version: 1 | 2;
  source: string;
  /** The branch or range of tags that `update` follows. Absent means the platform's HEAD. */
  ref?: string;
  commit: string;
  project: string;
  agents: AgentId[];
  ci?: CiHost;
  /** Wired for this clone alone, out of git's sight. */
  private?: boolean;
  build: string;
}

/** The lowest format that holds these settings. A reader of version 1 would call the newer ones a mistake to correct. */
export function configVersion(settings: Pick<RepoConfig, 'agents' | 'ci' | 'private'>): 1 | 2 {
  return settings.ci || settings.private || settings.agents.some((agent) => !FIRST_AGENTS.includes(agent)) ? 2 : 1;
}

/** These values become paths, git arguments and version ranges. */
function unusableValues(config: RepoConfig): Finding[] {
  return Object.entries(config)
    .filter(
      ([, value]) => typeof value === 'string' && (value.length > LIMITS.settingLength || /[\x00-\x1f]/.test(value)),
    )
    .map(([key]) =>
      error('schema', `"${key}" holds a control character, or is longer than ${LIMITS.settingLength} characters.`, {
        path: WIRED.config,
      }),
    );
}

export function parseRepoConfig(bytes: Uint8Array): Stored<RepoConfig> {
  const parsed = parseStored<RepoConfig>(bytes, { path: WIRED.config, version: 2, validate });
  if (!parsed.value) return parsed;
  const findings = unusableValues(parsed.value);
  if (findings.length > 0) return { findings };
  const { agents } = parsed.value;
  return { value: { ...parsed.value, agents: AGENT_IDS.filter((agent) => agents.includes(agent)) } };
}
