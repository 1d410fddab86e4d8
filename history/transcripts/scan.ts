// The one way in which commands read a history: session by session, in constant memory.
import { resolve } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import { ValoxError } from '../../core/findings.ts';
import type { Computer } from '../../core/computer.ts';
import { count } from '../../core/text.ts';
import type { SessionInfo, TranscriptEvent } from '../../core/transcripts/model.ts';
import { exists } from '../../host/files.ts';
import { expandPath } from '../../wiring/platform/registry.ts';
import { findSessions, usualFolders, type FoundSession } from './find.ts';
import { projectFilter, findSessionRepo, type SessionRepo } from './projects.ts';
import { sessionEvents, type NextEvent } from './read.ts';
import { SeenSet } from './seen.ts';
import { emptyStats, readFindings, type ReadStats } from './stats.ts';

export const DAY = 24 * 60 * 60 * 1000;
const PROGRESS_BYTES = 4 * 1024 * 1024;
const BATCH_BYTES = 1024 * 1024;
const COUNTERS = { prompt: 'prompts', reply: 'replies', call: 'calls' } as const;

export interface ScanOptions {
  computer: Computer;
  cwd: string;
  /** Files or folders. None means the agents' usual places. */
  transcripts: readonly string[];
  /** Absent means all. */
  days?: number;
  project?: string;
  onProgress?(doneBytes: number, totalBytes: number): void;
}

export interface Session extends FoundSession {
  repo?: SessionRepo;
}

export interface SessionVisitor {
  event(event: TranscriptEvent): void;
  end?(): void;
}

function transcriptRoots({ transcripts, cwd, computer }: ScanOptions): string[] {
  if (transcripts.length === 0) return usualFolders(computer);
  return transcripts.map((typed) => {
    const path = resolve(expandPath(typed, cwd, computer));
    if (!exists(path)) throw new ValoxError(`--transcripts names ${path}, which does not exist.`);
    return path;
  });
}

function nothingFound(
  options: ScanOptions,
  roots: string[],
  found: number,
  wanted: number,
  stats: ReadStats,
): ValoxError {
  const none = (rest: string, fix: string): ValoxError =>
    new ValoxError(`Found no transcripts ${rest}.`, fix, readFindings(stats));
  const where = `in ${roots.join(', ')}`;
  if (found > 0 && wanted === 0) {
    return none(
      `of the project "${options.project}" among ${count(found, 'session')}`,
      'Give --project a wired name or a folder, or leave it out.',
    );
  }
  if (options.days && (found > 0 || stats.olderFiles > 0)) {
    return none(`from the last ${count(options.days, 'day')} ${where}`, 'Look further back with --days.');
  }
  const others =
    stats.otherFiles > 0 ? ` (${count(stats.otherFiles, 'file')} there in no format that Valox reads)` : '';
  return none(where + others, "Name the folder that holds an agent's session files with --transcripts DIR.");
}

/** Reading and judging are each faster in stretches, which keep their code in the processor's cache. */
function nextBatch(next: NextEvent, stats: ReadStats): TranscriptEvent[] {
  const batch: TranscriptEvent[] = [];
  const end = stats.bytes + BATCH_BYTES;
  for (let event = next(); event; event = stats.bytes < end ? next() : undefined) batch.push(event);
  return batch;
}

/** Calls `visit` for each session that has an event in the period. Finding none is an error. */
export async function scanTranscripts(
  options: ScanOptions,
  visit: (session: Session) => SessionVisitor,
): Promise<ReadStats> {
  const stats = emptyStats();
  const roots = transcriptRoots(options);
  const since = options.days ? Date.now() - options.days * DAY : 0;
  // A file's own date is trusted only where its agent wrote it.
  const found: Session[] = findSessions(roots, options.transcripts.length === 0 ? since : 0, stats);
  const repos = new Map(
    [...new Set(found.map(({ cwd }) => cwd))].map((cwd) => [cwd, cwd ? findSessionRepo(cwd) : undefined]),
  );
  for (const session of found) session.repo = repos.get(session.cwd);
  const isWanted = options.project === undefined ? () => true : projectFilter(options.project, options.cwd);
  const sessions = found.filter(({ repo, files }) => isWanted(repo, files[0]?.heading.cwdSlug));
  const totalBytes = sessions.flatMap(({ files }) => files).reduce((sum, { bytes }) => sum + bytes, 0);
  const seen = new SeenSet();
  let nextProgress = 0;

  for (const session of sessions) {
    const next = sessionEvents(session, seen, stats);
    let visitor: SessionVisitor | undefined;
    for (let batch = nextBatch(next, stats); batch.length > 0; batch = nextBatch(next, stats)) {
      for (const event of batch) {
        if (event.time < since) continue;
        stats[COUNTERS[event.kind]]++;
        (visitor ??= visit(session)).event(event);
      }
      if (options.onProgress && stats.bytes >= nextProgress) {
        options.onProgress(stats.bytes, totalBytes);
        nextProgress = stats.bytes + PROGRESS_BYTES;
        await breathe();
      }
    }
    if (!visitor) continue;
    visitor.end?.();
    stats.sessions++;
    stats.sessionsByAgent[session.agent] = (stats.sessionsByAgent[session.agent] ?? 0) + 1;
  }
  if (stats.sessions === 0) throw nothingFound(options, roots, found.length, sessions.length, stats);
  return stats;
}

/** Where in a history something happened. */
export interface Sighting {
  agent: SessionInfo['agent'];
  session: string;
  file: string;
  line: number;
  time: string;
  project?: string;
  subagent?: string;
}

export function locateEvent(session: Session, { file, line, time, subagent }: TranscriptEvent): Sighting {
  const { agent, id, repo } = session;
  return {
    agent,
    session: id,
    file,
    line,
    time: new Date(time).toISOString(),
    project: repo?.name,
    subagent: subagent?.type ?? subagent?.id,
  };
}
