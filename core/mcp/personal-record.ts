// What Valox has put into the person's own agent settings for the servers of the machine layer.
import type { AgentId } from '../agents.ts';
import type { JsonRecord } from '../repo/manifest.ts';
import type { JsonEntry } from '../repo/outputs.ts';

/** In `$VALOX_HOME`. */
export const PERSONAL_RECORD = 'machine-servers.json';

export interface PersonalRecord {
  version: 1;
  /** By root, the clones that use them. `entries` holds the servers of one clone alone, by file. */
  clones: Record<string, { agents: readonly AgentId[]; entries: Record<string, JsonEntry[]> }>;
  /** By absolute path, as in a manifest. */
  json: Record<string, JsonRecord>;
}
