// Finds transcripts, tells each one's format by its content, and groups the files of a session.
import { join, sep } from 'node:path';
import type { Computer } from '../../core/computer.ts';
import type { TranscriptFile, TranscriptFormat } from '../../core/transcripts/format.ts';
import type { Heading, SessionInfo } from '../../core/transcripts/model.ts';
import { parseFields, type Fields } from '../../core/formats/records.ts';
import { errorCode, exists, listFolder, readText, realPath, stat, type FileStats } from '../../host/files.ts';
import { linesHolding, readLines } from '../../host/lines.ts';
import { TRANSCRIPT_FORMATS } from '../../protocols/all.ts';
import { folderOfSlug } from './slug.ts';
import type { ReadStats } from './stats.ts';
import { databaseFormat, storedSessions } from './stores.ts';

export const LONGEST_LINE = 32 * 1024 * 1024;
const HEAD = { bytes: 4096, records: 200, otherLines: 20 };

export interface FoundSession extends SessionInfo {
  files: TranscriptFile[];
}

export function usualFolders(computer: Computer): string[] {
  return TRANSCRIPT_FORMATS.flatMap((format) => format.folders(computer));
}

/** One file that cannot be read must not end the scan. */
export function unlessUnreadable<T>(path: string, stats: ReadStats, read: () => T): T | undefined {
  try {
    return read();
  } catch (thrown) {
    if (!/^(E[A-Z]+|ERR_SQLITE_ERROR)$/.test(errorCode(thrown) ?? '')) throw thrown;
    stats.unreadableFiles.push(path);
    return undefined;
  }
}

function walk(roots: readonly string[], stats: ReadStats, visit: (path: string, found: FileStats) => void): void {
  const entered = new Set<string | undefined>();
  const enter = (path: string): void =>
    unlessUnreadable(path, stats, () => {
      const found = stat(path);
      if (found?.isFile()) visit(path, found);
      // Links are followed, so a folder may be reached twice.
      const real = found?.isDirectory() ? realPath(path) : undefined;
      if (real === undefined || entered.has(real)) return;
      entered.add(real);
      const names = listFolder(path).map(({ name }) => name);
      for (const name of names.sort()) if (name !== '.git' && name !== 'node_modules') enter(join(path, name));
    });
  for (const root of roots) {
    const [before = root, after] = exists(root) ? [] : root.split(`${sep}*${sep}`);
    if (after === undefined) enter(root);
    else for (const { name } of listFolder(before)) enter(join(before, name, after));
  }
}

function fillIn(heading: Heading, more: Heading): void {
  heading.sessionId ??= more.sessionId;
  heading.cwd ??= more.cwd;
  heading.branch ??= more.branch;
  heading.cwdSlug ??= more.cwdSlug;
  if (more.subagent) heading.subagent = { ...more.subagent, ...heading.subagent };
}

function identify(path: string): Pick<TranscriptFile, 'format' | 'heading'> | undefined {
  const lines = readLines(path, HEAD.bytes, LONGEST_LINE);
  const heading: Heading = {};
  let format: TranscriptFormat | undefined;
  let hints: Heading = {};
  for (let [records, otherLines] = [0, 0]; records < HEAD.records && otherLines < HEAD.otherLines && lines.next();) {
    const record: Fields | undefined = parseFields(lines.text());
    if (!record) {
      otherLines++;
      continue;
    }
    records++;
    if (!format) {
      format = TRANSCRIPT_FORMATS.find((each) => each.recognises?.(record));
      hints = format?.hints?.(path, readText) ?? {};
    }
    if (format) fillIn(heading, format.describe(record));
    if ((heading.sessionId ?? hints.sessionId) && (heading.cwd ?? hints.cwd ?? hints.cwdSlug)) break;
  }
  fillIn(heading, hints);
  return format && { format, heading };
}

function transcriptsIn(path: string, found: FileStats, stats: ReadStats): TranscriptFile[] {
  const stored = storedSessions(path, found, stats);
  if (stored) return stored;
  const known = identify(path);
  if (!known) stats.otherFiles++;
  return known ? [{ path, bytes: found.size, modified: found.mtimeMs, ...known }] : [];
}

/** Moves each session that another one started into that one. */
function adoptChildren(sessions: Map<string, FoundSession>, stats: ReadStats): void {
  for (const parent of sessions.values()) {
    // The loop goes on to the files that it adds, and so to grandchildren.
    for (const { path, format } of parent.files) {
      const { children } = format;
      const lines = children ? unlessUnreadable(path, stats, () => linesHolding(path, children.marker)) : [];
      for (const subagent of (lines ?? []).flatMap((line) => children?.read(parseFields(line) ?? {}) ?? [])) {
        const key = `${format.agent} ${subagent.id}`;
        const child = sessions.get(key);
        if (!child || child === parent) continue;
        sessions.delete(key);
        for (const file of child.files) file.heading.subagent ??= subagent;
        parent.files.push(...child.files);
      }
    }
  }
}

/** The sessions below `roots` with a file changed since `since`, oldest first, so that an original precedes its copies. */
export function findSessions(roots: readonly string[], since: number, stats: ReadStats): FoundSession[] {
  const sessions = new Map<string, FoundSession>();
  const slugs = new Map<string, string | undefined>();
  const add = (transcript: TranscriptFile): void => {
    const { path, format, heading } = transcript;
    if (heading.cwdSlug !== undefined) {
      if (!slugs.has(heading.cwdSlug)) slugs.set(heading.cwdSlug, folderOfSlug(heading.cwdSlug));
      heading.cwd ??= slugs.get(heading.cwdSlug);
    }
    const id = heading.sessionId ?? path;
    const session = sessions.get(`${format.agent} ${id}`) ?? { agent: format.agent, id, file: path, files: [] };
    sessions.set(`${format.agent} ${id}`, session);
    if (!heading.subagent && session.files.every((file) => file.heading.subagent)) {
      Object.assign(session, { file: path, cwd: heading.cwd });
    }
    session.cwd ??= heading.cwd;
    session.files.push(transcript);
  };
  walk(roots, stats, (path, found) => {
    // A database's own date stands still while its write-ahead log grows.
    if (found.mtimeMs < since && !databaseFormat(path)) {
      stats.olderFiles++;
      return;
    }
    for (const transcript of transcriptsIn(path, found, stats)) {
      if (transcript.modified < since) stats.olderFiles++;
      else add(transcript);
    }
  });
  adoptChildren(sessions, stats);
  return [...sessions.values()].sort((a, b) => a.files[0]!.modified - b.files[0]!.modified);
}
