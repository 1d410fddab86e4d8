// Small files beside the journal, for what a call must look up without reading all of it.
import { basename, join } from 'node:path';
import type { HookEvent } from '../../core/hooks/events.ts';
import { quietly } from '../../core/quietly.ts';
import { safeName } from '../../core/safe-name.ts';
import { appendFile, exists, listFolder, readState, removeFile, removeFolder, writeFile } from '../../host/files.ts';
import { threadId } from '../context.ts';
import type { Checkout } from '../state/checkout.ts';
import type { CallEntry } from './entries.ts';

/** A call that has begun, as it stands in each checkout that it touches. */
export type Started = (CallEntry & { head?: string })[];

/** Some agents give a call no id, or give one only when it has ended. */
function startFiles(folder: string, event: HookEvent): string[] {
  const { call, callId } = event;
  const keys = [callId, call?.kind === 'shell' ? call.command : call?.tool].filter((key) => key !== undefined);
  return keys.map((key) => join(folder, 'started', safeName(`${threadId(event) ?? ''}-${key}`)));
}

export function noteStart(folder: string, event: HookEvent, started: Started): void {
  writeFile(startFiles(folder, event)[0]!, JSON.stringify(started), 0o600);
}

export function takeStart(folder: string, event: HookEvent): Started {
  const file = startFiles(folder, event).find(exists);
  const started = file && readState<Started>(file);
  if (file) removeFile(file);
  return started || [];
}

/** Calls that are still running, were refused by the person, or ended with no event. */
export function unfinishedCalls(folder: string): CallEntry[] {
  return listFolder(join(folder, 'started')).flatMap(
    ({ name }) => readState<Started>(join(folder, 'started', name)) ?? [],
  );
}

export const baselineFolder = (folder: string): string => join(folder, 'baselines');

function baselineFile(folder: string, { other }: Checkout): string {
  return join(baselineFolder(folder), safeName(other ?? 'own'));
}

/** The state from before the agent's untested changes. A file that is back as it was there is no change. */
export function readBaseline(folder: string, checkout: Checkout): string | undefined {
  return readState<string>(baselineFile(folder, checkout));
}

export function keepBaseline(folder: string, checkout: Checkout, state: () => string | undefined): void {
  const file = baselineFile(folder, checkout);
  if (!exists(file)) writeFile(file, JSON.stringify(state() ?? ''));
}

/** An empty file still fits on a full disk, but its folder may not, so the repo's own is the second choice. */
function gapFiles(folder: string, { repo }: Checkout): string[] {
  return [join(folder, 'gap'), join(repo.own, `valox-gap-${basename(folder)}`)];
}

/** A call could not be recorded, so any change since the baseline may be the agent's. */
export function noteGap(folder: string, own: Checkout): void {
  gapFiles(folder, own).some((file) => quietly(() => (appendFile(file, ''), true)));
}

export function hasGap(folder: string, own: Checkout): boolean {
  return gapFiles(folder, own).some(exists);
}

export function clearGap(folder: string, own: Checkout): void {
  gapFiles(folder, own).forEach(removeFile);
}

export function clearBaselines(folder: string): void {
  removeFolder(baselineFolder(folder));
}
