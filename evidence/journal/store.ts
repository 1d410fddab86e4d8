// The journal on disk: lines of JSON that are only ever appended, so that calls running side by side lose nothing.
import { join } from 'node:path';
import { parseFields } from '../../core/formats/records.ts';
import { appendFile, exists, readText } from '../../host/files.ts';
import type { CallEntry, JournalEntry } from './entries.ts';

/** A command that outlasted its call has ended. */
interface JobEnd {
  kind: 'end';
  at: number;
  job: string;
  exitCode: number;
}

export const journalFile = (folder: string): string => join(folder, 'journal.jsonl');

export function hasJournal(folder: string): boolean {
  return exists(journalFile(folder));
}

/** Throws unless it can be written. One that could not be is empty, and that must not pass for "nothing happened". */
export function requireJournal(folder: string): void {
  appendFile(journalFile(folder), '');
}

export function record(folder: string, ...lines: (JournalEntry | JobEnd)[]): void {
  appendFile(journalFile(folder), lines.map((line) => `${JSON.stringify({ version: 1, ...line })}\n`).join(''));
}

/** A line that was cut off, or that a later format wrote, is passed over. */
export function readJournal(folder: string): JournalEntry[] {
  const entries: JournalEntry[] = [];
  const jobs = new Map<string, CallEntry>();
  for (const text of (readText(journalFile(folder)) ?? '').split('\n')) {
    // After a full disk, a line may follow the start of another.
    const fields = parseFields(text.slice(Math.max(0, text.lastIndexOf('{"version":'))));
    if (fields?.version !== 1) continue;
    const line = fields as unknown as JournalEntry | JobEnd;
    if (line.kind === 'call' && line.job !== undefined) jobs.set(line.job, line);
    if (line.kind !== 'end') entries.push(line);
    else if (jobs.get(line.job)?.status === 'unknown')
      Object.assign(jobs.get(line.job)!, { status: line.exitCode === 0 ? 'ok' : 'failed', exitCode: line.exitCode });
  }
  return entries;
}
