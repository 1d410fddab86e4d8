// The journal on disk: lines of JSON that are only ever appended, so that calls running side by side lose nothing.
import { join } from 'node:path';
import type { HookEvent } from '../core/hook-events.ts';
import type { Machine } from '../core/machine.ts';
import { resolvePath } from '../guards/effects/paths.ts';
import { callEntry, recorded, type CallEntry, type JournalEntry } from '../guards/gates/journal.ts';
import { gateRules, type GateRules } from '../guards/gates/rules.ts';
import type { GateSettings } from '../guards/gates/settings.ts';
import { testCommands } from '../guards/gates/test-command.ts';
import { appendFile, listFolder, readText } from '../host/files.ts';
import { codexCommandEnds, type CommandEnd } from '../protocols/codex/exit-codes.ts';
import type { HookContext } from './context.ts';
import { quietly, safeName } from './state.ts';

/** Set by `valox verify` for the agent that it starts, whose whole session is then the verifier's. */
export const VERIFY_RUN = 'VALOX_VERIFY_RUN';

/** `transcript` is where the outcome is to be looked up, for an agent that does not report it. */
type StoredCall = CallEntry & { key?: string; transcript?: string };

/** Written before a command runs. */
interface Start {
  kind: 'start';
  at: number;
  key: string;
  /** The commit that was checked out, for a command that commits. */
  head?: string;
  /** In Codex, a command that outlasts its wait can end without an event. */
  call?: StoredCall;
}

interface SubagentMark {
  kind: 'subagent';
  at: number;
  by: string;
  running: boolean;
}

type Line = Start | SubagentMark | Exclude<JournalEntry, CallEntry> | StoredCall;

export interface Journal {
  entries: JournalEntry[];
  starts: Map<string, Start>;
  subagents: SubagentMark[];
}

export function verifyRunFolder({ valoxHome }: Machine, run: string): string {
  return join(valoxHome, 'sessions', `verify-${safeName(run)}`);
}

export function journalFolder({ machine, stateFolder }: HookContext): string {
  const run = machine.env[VERIFY_RUN];
  return run ? verifyRunFolder(machine, run) : stateFolder;
}

export function record(folder: string, line: Line): void {
  appendFile(join(folder, 'journal.jsonl'), `${JSON.stringify({ version: 1, ...line })}\n`);
}

export function threadOf({ subagent }: HookEvent): string | undefined {
  return subagent?.id ?? subagent?.type;
}

/** Pairs a call's two events. Some agents give calls no id. */
export function callKey(event: HookEvent): string {
  return `${threadOf(event) ?? ''} ${event.callId ?? (event.call?.kind === 'shell' ? recorded(event.call.command) : '')}`;
}

export function projectRoot({ place }: HookContext): string {
  return resolvePath(place.project, place);
}

export function entryOf(event: HookEvent, context: HookContext): CallEntry | undefined {
  const { call, result, callId: id } = event;
  if (!call || !['shell', 'edit', 'mcp'].includes(call.kind)) return undefined;
  const entry = callEntry({ call, result, effects: context.effects(), at: Date.now(), root: projectRoot(context) });
  return entry.steps.length > 0 ? { ...entry, id, by: threadOf(event) } : undefined;
}

export function recordStart(event: HookEvent, context: HookContext, head: string | undefined): void {
  const entry = event.agent === 'codex' ? entryOf(event, context) : undefined;
  const call = entry && { ...entry, transcript: event.transcriptPath };
  record(journalFolder(context), { kind: 'start', at: Date.now(), key: callKey(event), head, call });
}

export function recordCall(folder: string, entry: CallEntry, event: HookEvent): void {
  const transcript = event.agent === 'codex' && entry.status === 'unknown' ? event.transcriptPath : undefined;
  record(folder, { ...entry, key: entry.command === undefined ? undefined : callKey(event), transcript });
}

/** A line that was cut off, or that a later format wrote, is passed over. */
function linesOf(folder: string): Line[] {
  return (readText(join(folder, 'journal.jsonl')) ?? '').split('\n').flatMap((text) => {
    const line = quietly(() => JSON.parse(text) as (Line & { version?: number }) | null);
    return line?.version === 1 ? [line] : [];
  });
}

export function readJournal(folder: string): Journal {
  const journal: Journal = { entries: [], starts: new Map(), subagents: [] };
  const transcripts = new Map<string, Map<string, CommandEnd>>();
  const ended = ({ transcript, id = '', at }: StoredCall): Pick<CallEntry, 'status' | 'at'> | undefined => {
    if (transcript === undefined) return undefined;
    if (!transcripts.has(transcript))
      transcripts.set(transcript, codexCommandEnds(quietly(() => readText(transcript)) ?? ''));
    const end = transcripts.get(transcript)?.get(id);
    return end && { status: end.exitCode === 0 ? 'ok' : 'failed', at: end.at ?? at };
  };
  const unpaired = new Set<Start>();
  for (const line of linesOf(folder)) {
    if (line.kind === 'subagent') journal.subagents.push(line);
    else if (line.kind === 'start') {
      journal.starts.set(line.key, line);
      unpaired.add(line);
    } else if (line.kind === 'call') {
      const start = journal.starts.get(line.key ?? '');
      const startedAt = start && unpaired.delete(start) ? start.at : undefined;
      journal.entries.push({ ...line, status: ended(line)?.status ?? line.status, startedAt });
    } else journal.entries.push(line);
  }
  for (const { call, at } of unpaired) {
    const end = call && ended(call);
    if (end) journal.entries.push({ ...call, ...end, startedAt: at });
  }
  return journal;
}

export function rulesFor(root: string, settings: GateSettings | undefined): GateRules {
  const names = listFolder(root).map(({ name }) => name);
  return gateRules(settings, testCommands(settings, { names, read: (name) => readText(join(root, name)) }));
}
