// The journal on disk: lines of JSON that are only ever appended, so that calls running side by side lose nothing.
import { join } from 'node:path';
import type { AgentId } from '../../core/agents.ts';
import { cached } from '../../core/cached.ts';
import type { HookEvent } from '../../core/hooks/events.ts';
import type { Computer } from '../../core/computer.ts';
import { deriveEffects } from '../../guards/effects/index.ts';
import { resolvePath } from '../../guards/effects/paths.ts';
import { callEntry, recorded, statusOfExit, type CallEntry, type JournalEntry } from './entries.ts';
import { appendFile, readText } from '../../host/files.ts';
import type { CommandEnd } from '../../protocols/dialect.ts';
import { DIALECTS } from '../../protocols/dialects.ts';
import type { CallContext } from '../context.ts';
import { safeName } from '../../core/safe-name.ts';
import { quietly } from '../../core/quietly.ts';

/** Set by `valox verify` for the agent that it starts, whose whole session is then the verifier's. */
export const VERIFY_RUN = 'VALOX_VERIFY_RUN';

/** An outcome that was not reported with the call may turn up in `transcript`, or at the end of its `job`. */
type StoredCall = CallEntry & { key?: string; transcript?: string; job?: string };

/** Written before a command runs. */
interface Start {
  kind: 'start';
  at: number;
  key: string;
  /** The commit that was checked out, for a command that commits. */
  head?: string;
  /** For an agent whose commands can end without an event. */
  call?: StoredCall;
}

interface SubagentMark {
  kind: 'subagent';
  at: number;
  by: string;
  running: boolean;
}

interface JobEnd {
  kind: 'end';
  at: number;
  job: string;
  exitCode: number;
}

type Line = Start | JobEnd | SubagentMark | Exclude<JournalEntry, CallEntry> | StoredCall;

export interface Journal {
  entries: JournalEntry[];
  starts: Map<string, Start>;
  subagents: SubagentMark[];
}

export function verifyRunFolder({ valoxHome }: Computer, run: string): string {
  return join(valoxHome, 'sessions', `verify-${safeName(run)}`);
}

export function journalFolder({ computer, stateFolder }: CallContext): string {
  const run = computer.env[VERIFY_RUN];
  return run ? verifyRunFolder(computer, run) : stateFolder;
}

const journalFile = (folder: string): string => join(folder, 'journal.jsonl');

/** Throws unless it can be written. One that could not be is empty, and that must not pass for "nothing happened". */
export function requireJournal(folder: string): void {
  appendFile(journalFile(folder), '');
}

export function record(folder: string, line: Line): void {
  appendFile(journalFile(folder), `${JSON.stringify({ version: 1, ...line })}\n`);
}

export function threadId({ subagent }: HookEvent): string | undefined {
  return subagent?.id ?? subagent?.type;
}

/** Pairs a call's two events. Some agents give calls no id. */
export function callKey(event: HookEvent): string {
  return `${threadId(event) ?? ''} ${event.callId ?? (event.call?.kind === 'shell' ? recorded(event.call.command) : '')}`;
}

export function projectRoot({ place }: CallContext): string {
  return resolvePath(place.project, place);
}

export function journalEntry(event: HookEvent, context: CallContext): CallEntry | undefined {
  const { call, result, callId: id } = event;
  if (!call || !['shell', 'edit', 'mcp'].includes(call.kind)) return undefined;
  // What decides a command's exit status is the same in the background, where it is only reported later.
  const isBackground = call.kind === 'shell' && call.background;
  const effects = isBackground ? deriveEffects({ ...call, background: false }, context.place) : context.effects();
  const entry = callEntry({ call, result, effects, at: Date.now(), root: projectRoot(context) });
  return entry.steps.length > 0 ? { ...entry, id, by: threadId(event) } : undefined;
}

export function recordStart(event: HookEvent, context: CallContext, head: string | undefined): void {
  const entry = DIALECTS[event.agent].skipsPostTool ? journalEntry(event, context) : undefined;
  const call = entry && { ...entry, transcript: event.transcriptPath };
  record(journalFolder(context), { kind: 'start', at: Date.now(), key: callKey(event), head, call });
}

/** Gives the call's entry, where it has one. */
export function recordResult(event: HookEvent, context: CallContext): CallEntry | undefined {
  const folder = journalFolder(context);
  const { exitCode, job: name } = event.result ?? {};
  const job = name && `${threadId(event) ?? ''} ${name}`;
  const entry = journalEntry(event, context);
  if (entry) {
    const key = entry.command === undefined ? undefined : callKey(event);
    const transcript = DIALECTS[event.agent].commandEnds && event.transcriptPath;
    record(folder, { ...entry, key, job, ...(entry.status === 'unknown' && { transcript }) });
  } else if (job && exitCode !== undefined) record(folder, { kind: 'end', at: Date.now(), job, exitCode });
  return entry;
}

/** A line that was cut off, or that a later format wrote, is passed over. */
function readJournalLines(folder: string): Line[] {
  return (readText(journalFile(folder)) ?? '').split('\n').flatMap((text) => {
    const line = quietly(() => JSON.parse(text) as (Line & { version?: number }) | null);
    return line?.version === 1 ? [line] : [];
  });
}

/** Looks up how a call ended, reading each transcript once. */
function endFinder(agent: AgentId): (call: StoredCall) => CommandEnd | undefined {
  const endsIn = cached((path: string) => DIALECTS[agent].commandEnds?.(quietly(() => readText(path)) ?? ''));
  return ({ transcript, id = '' }) => (transcript === undefined ? undefined : endsIn(transcript)?.get(id));
}

export function readJournal(folder: string, agent: AgentId): Journal {
  const journal: Journal = { entries: [], starts: new Map(), subagents: [] };
  const endOf = endFinder(agent);
  const unpaired = new Set<Start>();
  const jobs = new Map<string | undefined, CallEntry>();
  for (const line of readJournalLines(folder)) {
    if (line.kind === 'subagent') journal.subagents.push(line);
    else if (line.kind === 'start') {
      journal.starts.set(line.key, line);
      unpaired.add(line);
    } else if (line.kind === 'end') {
      const call = jobs.get(line.job);
      if (call?.status === 'unknown') call.status = statusOfExit(line.exitCode);
    } else if (line.kind === 'call') {
      const start = journal.starts.get(line.key ?? '');
      const startedAt = start && unpaired.delete(start) ? start.at : undefined;
      const end = endOf(line);
      const call = { ...line, status: end ? statusOfExit(end.exitCode) : line.status, startedAt };
      jobs.set(line.job, call);
      journal.entries.push(call);
    } else journal.entries.push(line);
  }
  for (const { call, at: startedAt } of unpaired) {
    const end = call && endOf(call);
    if (end) journal.entries.push({ ...call, status: statusOfExit(end.exitCode), at: end.at ?? call.at, startedAt });
  }
  return journal;
}
