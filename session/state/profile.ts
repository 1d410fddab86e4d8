// The profile on disk.
import { dirname, join } from 'node:path';
import type { AgentId } from '../../core/agents.ts';
import type { Computer } from '../../core/computer.ts';
import { quoteArgument } from '../../core/text.ts';
import { parseProfile, profileText, type Profile } from '../../guards/capabilities/profile.ts';
import { exists, isFolder, readText } from '../../host/files.ts';
import type { FileChange } from '../../host/transaction/index.ts';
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

/** An agent that drops what a hook says as a session starts gets the profile as a file among the person's own rules. */
export function profileRuleChanges(agent: AgentId, computer: Computer, profile: Profile | undefined): FileChange[] {
  const path = profileRulePath(agent, computer);
  const content = profileRule(profile);
  if (path === undefined || readText(path) === content) return [];
  // Only for an agent that the person has.
  return isFolder(dirname(dirname(path))) ? [{ path, content, mode: 0o600 }] : [];
}

function profileRulePath(agent: AgentId, computer: Computer): string | undefined {
  const folder = DIALECTS[agent].personalRules?.(computer);
  return folder && join(folder, 'valox-profile.md');
}

const profileRule = (profile: Profile | undefined): string | undefined => profile && `${profileText(profile)}\n`;

/** Tells whether the agent has such a file that was already right, and so has reached a session that is starting. */
export async function refreshProfileRule(
  agent: AgentId,
  computer: Computer,
  profile: Profile | undefined,
): Promise<boolean> {
  const path = profileRulePath(agent, computer);
  if (path !== undefined && readText(path) === profileRule(profile)) return true;
  if (profileRuleChanges(agent, computer, profile).length === 0) return false;
  const { applyChanges, asWriter, computerScope } = await import('../../host/transaction/index.ts');
  const scope = computerScope(computer);
  // Read again, as a command may have changed the profile while this waited its turn.
  await asWriter(scope, false, () => applyChanges(scope, profileRuleChanges(agent, computer, readProfile(computer))));
  return false;
}
