// The profile on disk.
import { dirname, join } from 'node:path';
import type { AgentId } from '../../core/agents.ts';
import type { Computer } from '../../core/computer.ts';
import { quoteArgument } from '../../core/text.ts';
import { parseProfile, profileText, type Profile } from '../../guards/capabilities/profile.ts';
import { exists, isFolder, readText, removeFile, writeFile } from '../../host/files.ts';
import { DIALECTS } from '../../protocols/dialects.ts';

export function profilePath({ valoxHome }: Computer): string {
  return join(valoxHome, 'machine', 'profile.json');
}

/** Undefined when the person has made none. */
export function readProfile(computer: Computer): Profile | undefined {
  const path = profilePath(computer);
  // Whatever stands there counts, so that a profile which cannot be read is never taken for none.
  return exists(path) ? parseProfile(readText(path) ?? '', path) : undefined;
}

export function allowCommand(valox: string, project: string): string {
  return `${valox} profile allow ${quoteArgument(project)}`;
}

/**
 * An agent that drops what a hook says as a session starts gets the profile as a file among the person's own rules.
 * Tells whether it has such a file that was already right, and so has reached a session that is starting.
 */
export function refreshProfileRule(agent: AgentId, computer: Computer, profile: Profile | undefined): boolean {
  const folder = DIALECTS[agent].personalRules?.(computer);
  if (folder === undefined) return false;
  const path = join(folder, 'valox-profile.md');
  const wanted = profile && `${profileText(profile)}\n`;
  if (readText(path) === wanted) return true;
  if (wanted === undefined) removeFile(path);
  // Only for an agent that the person has.
  else if (isFolder(dirname(folder))) writeFile(path, wanted, 0o600);
  return false;
}
