// Keeps a thread's events in order where the agent does not wait for the hook after a call: see adr/0013-late-ends.md.
import { join } from 'node:path';
import type { HookAnswer, HookEvent } from '../../core/hooks/events.ts';
import { quietly } from '../../core/quietly.ts';
import { safeName } from '../../core/safe-name.ts';
import { appendFile, exists, listFolder, removeFile, stat } from '../../host/files.ts';
import { pause } from '../../host/held-files.ts';
import { DIALECTS } from '../../protocols/dialects.ts';
import { threadFile } from '../state/folder.ts';

/** That hook starts before the one that waits for it. If it has not begun by now, the person refused the call. */
const PATIENCE_TO_BEGIN_MS = 1000;
/** Less than the 30 seconds that an agent gives the hook that waits. */
const PATIENCE_TO_END_MS = 20_000;

type Bearing = 'acts' | 'reads';

/** It has a file for each call whose end is yet to be recorded, which is empty until the hook for that end begins. */
const openCalls = (stateFolder: string, event: HookEvent): string => threadFile(stateFolder, event, 'open-calls');

const openCall = (stateFolder: string, event: HookEvent, bearing: Bearing): string =>
  join(openCalls(stateFolder, event), `${bearing}-${safeName(event.callId ?? '')}`);

export const lateContextFile = (stateFolder: string, event: HookEvent): string =>
  threadFile(stateFolder, event, 'late-context');

/** Whether the agent goes on while the hook after this call runs. */
export function endsLate({ agent, asyncEntries, call }: HookEvent): boolean {
  const awaited = DIALECTS[agent].awaitsEndOf;
  return asyncEntries === true && awaited !== undefined && !awaited.includes(call?.tool ?? '');
}

/** The agent's own tools for reading and searching change nothing, so they neither wait for an end nor are waited for. */
export function takesTurns({ call }: HookEvent): boolean {
  return call !== undefined && call.kind !== 'read' && call.kind !== 'search';
}

/** Both post-tool entries fire after an edit. The awaited one answers, unless the agent waits for the other too. */
export function isAnsweredElsewhere(event: HookEvent): boolean {
  const { agent, name, asyncEntries, awaitedEntry } = event;
  if (!DIALECTS[agent].awaitsEndOf) return awaitedEntry === true;
  return name === 'post-tool' && asyncEntries === true && !endsLate(event);
}

export function noteOpenCall(stateFolder: string, event: HookEvent, bearing: Bearing): void {
  appendFile(openCall(stateFolder, event, bearing), '');
}

function awaitEnds(folder: string, prefix: Bearing | ''): void {
  const started = Date.now();
  const isDue = (path: string): boolean => {
    const file = stat(path);
    return file !== undefined && Date.now() - started < (file.size > 0 ? PATIENCE_TO_END_MS : PATIENCE_TO_BEGIN_MS);
  };
  const paths = listFolder(folder).flatMap(({ name }) => (name.startsWith(prefix) ? join(folder, name) : []));
  while (paths.some(isDue)) pause(5);
  for (const path of paths) removeFile(path);
}

async function recordingEnd(
  event: HookEvent,
  stateFolder: string,
  answer: () => Promise<HookAnswer>,
): Promise<HookAnswer> {
  const paths = (['acts', 'reads'] as const).map((bearing) => openCall(stateFolder, event, bearing));
  const open = quietly(() => paths.find(exists));
  if (open) quietly(() => appendFile(open, 'ending'));
  try {
    const { context, ...rest } = await answer();
    if (!context || !endsLate(event)) return { ...rest, context };
    appendFile(lateContextFile(stateFolder, event), `${context}\n\n`);
    return rest;
  } finally {
    if (open) quietly(() => removeFile(open));
  }
}

/** Gives `answer` once the ends that it depends on are recorded. Calls that only read run side by side, so no call waits for one. */
export async function inOrder(
  event: HookEvent,
  stateFolder: string,
  answer: () => Promise<HookAnswer>,
): Promise<HookAnswer> {
  const { agent, name } = event;
  if (!DIALECTS[agent].awaitsEndOf) return answer();
  if (name === 'post-tool') return recordingEnd(event, stateFolder, answer);
  const folder = openCalls(stateFolder, event);
  if (name === 'stop' || name === 'subagent-stop') quietly(() => awaitEnds(folder, ''));
  else if (takesTurns(event)) quietly(() => awaitEnds(folder, 'acts'));
  return answer();
}
