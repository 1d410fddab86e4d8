import type { AgentId } from '../agents.ts';
import type { Finding } from '../findings.ts';
import { notBuilt } from '../not-built.ts';

/** The optional file at a platform's root. */
export const PLATFORM_CONFIG = 'valox.yaml';

export interface PlatformConfig {
  /** The Valox versions that may render this platform, as a semver range. */
  requires?: string;
  /** Known-good agent versions, as semver ranges. */
  agents: Partial<Record<AgentId, string>>;
}

export function parsePlatformConfig(bytes: Uint8Array | undefined): { config: PlatformConfig; findings: Finding[] } {
  return notBuilt(bytes);
}
