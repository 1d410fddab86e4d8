// Transcripts that are not lines of JSON: a database of many sessions, or one session as a single document.
import { basename } from 'node:path';
import { number, parseFields, text, type Fields } from '../../core/formats/records.ts';
import type { TranscriptFile, TranscriptFormat } from '../../core/transcripts/format.ts';
import { canReadDatabases, queryRows } from '../../host/database.ts';
import { readText, type FileStats } from '../../host/files.ts';
import { readLines } from '../../host/lines.ts';
import { TRANSCRIPT_FORMATS } from '../../protocols/all.ts';
import { countSkipped, type ReadStats } from './stats.ts';

const OPENING = { lines: 4, bytes: 200 };
const LARGEST_DOCUMENT = 256 * 1024 * 1024;

export const databaseFormat = (path: string): TranscriptFormat | undefined =>
  TRANSCRIPT_FORMATS.find(({ database }) => database?.name.test(basename(path)));

function openingText(path: string): string {
  const lines = readLines(path, OPENING.lines * OPENING.bytes, LARGEST_DOCUMENT);
  return Array.from({ length: OPENING.lines }, () => (lines.next() ? lines.text(OPENING.bytes) : '')).join('\n');
}

function inDatabase(path: string, format: TranscriptFormat, stats: ReadStats): TranscriptFile[] {
  const { database } = format;
  if (!database) return [];
  if (!canReadDatabases()) {
    stats.unreadDatabases.push({ agent: format.agent, path, exportCommand: database.exportCommand });
    return [];
  }
  return [...queryRows(path, database.sessions)].map((session) => ({
    path,
    bytes: number(session.bytes) ?? 0,
    modified: number(session.modified) ?? 0,
    format,
    heading: format.describe(session),
    *records() {
      for (const { record } of queryRows(path, database.records, String(session.id)))
        yield parseFields(text(record)) ?? {};
    },
  }));
}

function inDocument(path: string, format: TranscriptFormat, found: FileStats, stats: ReadStats): TranscriptFile[] {
  const read = (): Fields[] => {
    const saved = (found.size <= LARGEST_DOCUMENT && readText(path)) || '';
    const document = parseFields(saved.slice(saved.indexOf('{')));
    return (document && format.document?.records(document)) ?? [];
  };
  // It is read again when its turn comes, so that a folder of them is never in memory at once.
  const [first] = read();
  if (first)
    return [
      { path, bytes: found.size, modified: found.mtimeMs, format, heading: format.describe(first), records: read },
    ];
  countSkipped(stats, found.size > LARGEST_DOCUMENT ? 'oversizedLines' : 'cutOffLines', `${path}:1`);
  return [];
}

/** Undefined for a file that is neither. */
export function storedSessions(path: string, found: FileStats, stats: ReadStats): TranscriptFile[] | undefined {
  const owner = databaseFormat(path);
  if (owner) return inDatabase(path, owner, stats);
  const opening = path.toLowerCase().endsWith('.jsonl') ? '' : openingText(path);
  const format = TRANSCRIPT_FORMATS.find(({ document }) => document?.opening.test(opening));
  return format && inDocument(path, format, found, stats);
}
