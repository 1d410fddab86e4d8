// Reads the decision log and checks its chain.
import { createHash } from 'node:crypto';
import { error, errorMessage, ValoxError, type Finding } from '../../core/findings.ts';
import { exists, isFolder, linkStat, readBytes, stat } from '../../host/files.ts';
import { isReadOnly, withBriefLock } from '../../host/log-files.ts';
import { quietly } from '../../core/quietly.ts';
import { isSealed, LOG_VERSION, logPaths, parseEntry, readHead, type LogEntry, type LogHead } from './format.ts';

export interface Log {
  path: string;
  entries: LogEntry[];
  /** Empty when the chain is whole. */
  findings: Finding[];
}

const digest = (text: string): string => createHash('sha256').update(text).digest('hex');
const span = (from: number, to: number): string => (from === to ? `Entry ${from} is` : `Entries ${from} to ${to} are`);

function readLines(path: string): { path: string; line: number; text: string }[] {
  try {
    if (stat(path)?.isFile() === false) throw new Error('it is not a file');
    const lines = readBytes(path)?.toString().split('\n') ?? [];
    return lines.flatMap((text, index) => (text ? [{ path, line: index + 1, text }] : []));
  } catch (thrown) {
    throw new ValoxError(
      `The log ${path} cannot be read (${errorMessage(thrown)}), so decisions may not be recorded. They are still enforced.`,
      'Correct its permissions, or start a new log with `valox log clear`.',
    );
  }
}

function linkProblem(entry: LogEntry, before: LogEntry | undefined, head: LogHead | undefined): string | undefined {
  const wanted = before ? before.n + 1 : (head?.oldest ?? entry.n);
  if (entry.n > wanted) return `${span(wanted, entry.n - 1)} missing.`;
  if (entry.headLost)
    return `The head was missing when entry ${entry.n} was written, so entries may have been cut off.`;
  const follows = !before || (entry.n === wanted && entry.prev === before.hash);
  return follows ? undefined : `Entry ${entry.n} does not follow from entry ${before.n}.`;
}

function endProblem(last: LogEntry | undefined, head: LogHead | undefined): string | undefined {
  if (!head) return last && 'The head, which records the last entry, is missing or damaged.';
  const n = last?.n ?? head.oldest - 1;
  if (n < head.n) return `${span(n + 1, head.n)} missing: the log was cut off or deleted.`;
  // A writer that was killed leaves one entry more than the head knows.
  return !last || head.hash === (n === head.n + 1 ? last.prev : last.hash)
    ? undefined
    : 'The last entry is not the one that was written.';
}

export function readLog(valoxHome: string): Log {
  const paths = logPaths(valoxHome);
  if (linkStat(paths.folder) && !isFolder(paths.folder)) {
    throw new ValoxError(`${paths.folder} is not a folder, so decisions are not recorded.`, 'Run `valox log clear`.');
  }
  const look = () => ({ lines: [paths.older, paths.current].flatMap(readLines), head: readHead(paths.head) });
  // Under the writers' lock where it can be had, so that an entry on its way is not taken for damage.
  const { lines, head } = (exists(paths.folder) && quietly(() => withBriefLock(paths.lock, look))) || look();
  if (head && head.version > LOG_VERSION) {
    throw new ValoxError(
      `The log has format version ${head.version}, and this Valox reads up to ${LOG_VERSION}.`,
      'Upgrade Valox.',
    );
  }
  const entries: LogEntry[] = [];
  const findings: Finding[] = [];
  for (const { text, ...place } of lines) {
    const entry = parseEntry(text);
    const edited =
      entry && !isSealed(text, entry, digest) ? `Entry ${entry.n} was changed after it was written.` : undefined;
    const problem = entry ? (edited ?? linkProblem(entry, entries.at(-1), head)) : 'This line is not a whole entry.';
    if (problem) findings.push(error('log-broken', problem, place));
    if (entry) entries.push(entry);
  }
  const atEnd = endProblem(entries.at(-1), head);
  if (atEnd) findings.push(error('log-broken', atEnd, { path: paths.current }));
  const readOnly = [paths.folder, paths.current, paths.head].find(isReadOnly);
  if (readOnly)
    findings.push(error('log-read-only', 'It cannot be written, so decisions are not recorded.', { path: readOnly }));
  return { path: paths.current, entries, findings };
}
