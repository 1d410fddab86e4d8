// The profile on disk.
import { dirname, join } from 'node:path';
import type { Machine } from '../core/machine.ts';
import { quoteArgument } from '../core/text.ts';
import { parseProfile, profileText, type Profile } from '../guards/capabilities/profile.ts';
import { exists, isFolder, readText, removeFile, writeFile } from '../host/files.ts';

export function profilePath({ valoxHome }: Machine): string {
  return join(valoxHome, 'machine', 'profile.json');
}

/** Undefined when the person has made none. */
export function readProfile(machine: Machine): Profile | undefined {
  const path = profilePath(machine);
  // Most people have none, and a failed read costs more than a look on every hook call.
  return exists(path) ? parseProfile(readText(path) ?? '', path) : undefined;
}

export function allowCommand(valox: string, project: string): string {
  return `${valox} profile allow ${quoteArgument(project)}`;
}

/**
 * Grok drops what a hook says as a session starts, so its copy of the profile is a file among the person's own rules.
 * Tells whether that file was already right, and so has reached a session that is starting.
 */
export function refreshGrokRule({ env, home }: Machine, profile: Profile | undefined): boolean {
  const path = join(env.GROK_HOME || join(home, '.grok'), 'rules', 'valox-profile.md');
  const wanted = profile && `${profileText(profile)}\n`;
  if (readText(path) === wanted) return true;
  if (wanted === undefined) removeFile(path);
  else if (isFolder(dirname(dirname(path)))) writeFile(path, wanted, 0o600);
  return false;
}
