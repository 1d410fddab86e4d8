// What the runtime remembers between the hook calls of one session. None of it is worth failing a call for.
import { join } from 'node:path';
import type { HookEvent } from '../../core/hooks/events.ts';
import { quietly } from '../../core/quietly.ts';
import { safeName } from '../../core/safe-name.ts';
import { appendFile, exists, listFolder, readText, removeFile, removeFolder, rename, stat } from '../../host/files.ts';
import { DIALECTS } from '../../protocols/dialects.ts';

const KEEP_SESSION_MS = 14 * 24 * 3_600_000;

export function sessionStateFolder(
  valoxHome: string,
  { agent, sessionId }: Pick<HookEvent, 'agent' | 'sessionId'>,
): string {
  return join(valoxHome, 'sessions', `${agent}-${safeName(sessionId)}`);
}

/** A state file of the agent or subagent that an event belongs to. */
export function threadFile(stateFolder: string, { subagent }: HookEvent, name: string): string {
  return join(stateFolder, subagent?.id ? `${name}-${safeName(subagent.id)}` : name);
}

/** A file's text, which is then gone. Of several calls at once, only one gets it. */
export function claimOnce(path: string): string | undefined {
  return quietly(() => {
    if (!exists(path)) return undefined;
    const mine = `${path}.${process.pid}`;
    rename(path, mine);
    const text = readText(mine);
    removeFile(mine);
    return text;
  });
}

/** The event with the main session's id, for an agent that gives it only as a subagent starts. */
export function withMainSession(event: HookEvent, valoxHome: string): HookEvent {
  const id = event.subagent?.id;
  if (!id || !DIALECTS[event.agent].subagentsHaveSessions) return event;
  const link = join(sessionStateFolder(valoxHome, { agent: event.agent, sessionId: id }), 'parent');
  if (id !== event.sessionId) quietly(() => appendFile(link, `${event.sessionId}\n`));
  return { ...event, sessionId: quietly(() => readText(link)?.split('\n')[0]) ?? event.sessionId };
}

export function pruneSessions(valoxHome: string): void {
  const sessions = join(valoxHome, 'sessions');
  const isOld = (path: string): boolean => Date.now() - (stat(path)?.mtimeMs ?? 0) > KEEP_SESSION_MS;
  for (const { name } of listFolder(sessions)) {
    const folder = join(sessions, name);
    // Appending to a file leaves its folder's time alone.
    if (isOld(folder) && listFolder(folder).every((entry) => isOld(join(folder, entry.name)))) removeFolder(folder);
  }
}
