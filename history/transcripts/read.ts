// Streams one session's events: each file in turn through its format's reader, merged by time.
import type { TranscriptFile } from '../../core/transcripts/format.ts';
import type { TranscriptEvent } from '../../core/transcripts/model.ts';
import { Recorder } from '../../core/transcripts/recorder.ts';
import { parseFields, type Fields } from '../../core/formats/records.ts';
import { readLines } from '../../host/lines.ts';
import { findSessions, LONGEST_LINE, unlessUnreadable, type FoundSession } from './find.ts';
import { scriptCalls } from './script-calls.ts';
import { SeenSet } from './seen.ts';
import { countSkipped, countUnknown, emptyStats, type ReadStats } from './stats.ts';

const CHUNK_BYTES = { most: 256 * 1024, least: 4096, perSession: 8 * 1024 * 1024 };
const PEEK_BYTES = 200;
const CLOSING_BRACE = 125;

export type NextEvent = () => TranscriptEvent | undefined;

/** Hands the next record, if it is of any use, to the format's reader. False at the end. */
type Advance = () => boolean;

interface Reading {
  recorder: Recorder;
  readRecord: (record: Fields) => void;
  stats: ReadStats;
}

function byLine(file: TranscriptFile, session: FoundSession, { recorder, readRecord, stats }: Reading): Advance {
  const { path, format } = file;
  const share = Math.max(CHUNK_BYTES.least, Math.floor(CHUNK_BYTES.perSession / session.files.length));
  const lines = readLines(path, Math.min(file.bytes + 1, CHUNK_BYTES.most, share), LONGEST_LINE);
  return () => {
    const before = lines.bytesRead();
    const hasLine = lines.next();
    stats.bytes += lines.bytesRead() - before;
    if (!hasLine) return false;
    recorder.line++;
    const looksWhole = lines.lastByte() === CLOSING_BRACE && !lines.isUnterminated();
    if (looksWhole && format.ignorable?.test(lines.text(PEEK_BYTES) ?? '')) return true;
    const line = lines.text();
    const record = parseFields(line);
    if (record) readRecord(record);
    else if (line === undefined) countSkipped(stats, 'oversizedLines', `${path}:${recorder.line}`);
    else if (line.trim() !== '') countSkipped(stats, 'cutOffLines', `${path}:${recorder.line}`);
    return true;
  };
}

/** A record's place among its session's stands for its line. */
function byRecord(file: TranscriptFile, { recorder, readRecord, stats }: Reading): Advance {
  let records: Iterator<Fields> | undefined;
  stats.bytes += file.bytes;
  return () => {
    const { done, value } = (records ??= file.records!()[Symbol.iterator]()).next();
    if (done) return false;
    recorder.line++;
    readRecord(value);
    return true;
  };
}

function fileEvents(file: TranscriptFile, session: FoundSession, stats: ReadStats): NextEvent {
  const { path, format, heading } = file;
  const recorder: Recorder = new Recorder(path, heading, file.modified, (type) =>
    countUnknown(stats, format.agent, type, `${path}:${recorder.line}`),
  );
  const reading = { recorder, readRecord: format.reader(recorder, session.id, scriptCalls), stats };
  const advance = file.records ? byRecord(file, reading) : byLine(file, session, reading);
  let isAtEnd = false;
  stats.files++;

  function next(): TranscriptEvent | undefined {
    let event = recorder.take(isAtEnd);
    for (; !event && !isAtEnd; event = recorder.take(isAtEnd)) isAtEnd = !advance();
    return event;
  }

  return () => unlessUnreadable(path, stats, next);
}

/** Enough of an event's content to tell apart two whose agent gave them the same ids. */
function fingerprint(event: TranscriptEvent): string {
  const content =
    event.kind !== 'call' ? event.text : event.call.kind === 'shell' ? event.call.command : event.call.tool;
  return `${event.key}${event.kind}${content.length}${content.slice(0, 48)}`;
}

/** The session's events in order of time, subagents included, without those already in `seen`. */
export function sessionEvents(session: FoundSession, seen: SeenSet, stats: ReadStats): NextEvent {
  const heads = session.files.flatMap((file) => {
    const next = fileEvents(file, session, stats);
    const event = next();
    return event ? [{ next, event }] : [];
  });
  return () => {
    while (heads.length > 0) {
      const head = heads.reduce((earliest, each) => (each.event.time < earliest.event.time ? each : earliest));
      const { event } = head;
      const following = head.next();
      if (following) head.event = following;
      else heads.splice(heads.indexOf(head), 1);
      if (!seen.add(fingerprint(event))) {
        stats.duplicates++;
        continue;
      }
      if (event.kind === 'call' && event.isUnread) countSkipped(stats, 'unreadCalls', `${event.file}:${event.line}`);
      return event;
    }
    return undefined;
  };
}

/** Every event in some files or folders, held in memory: for the transcripts of one run, not for a history. */
export function readEvents(paths: readonly string[]): { events: TranscriptEvent[]; stats: ReadStats } {
  const stats = emptyStats();
  const seen = new SeenSet();
  const events: TranscriptEvent[] = [];
  for (const session of findSessions(paths, 0, stats)) {
    const next = sessionEvents(session, seen, stats);
    for (let event = next(); event; event = next()) events.push(event);
  }
  return { events: events.sort((a, b) => a.time - b.time), stats };
}
