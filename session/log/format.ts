// The decision log's entries and files. Each line holds the hash of the line before it, and the head holds the last.
import { join } from 'node:path';
import type { AgentId } from '../../core/agents.ts';
import type { HookAnswer, Outcome } from '../../core/hooks/events.ts';
import { sha256 } from '../../core/sha256.ts';
import { readState } from '../../host/files.ts';
import { asFields } from '../../protocols/fields.ts';
import { isRecord } from '../../core/formats/records.ts';
import type { LoggedCall } from './logged-call.ts';

export const LOG_VERSION = 1;

/** The log is the current file and the one before it. */
export const LOG_FILE_BYTES = 2 * 1024 * 1024;

export interface Decided {
  /** `approved` records a person's grant; the others are what an agent was told. */
  decision: Outcome | 'approved';
  agent: AgentId;
  session?: string;
  root: string;
  cwd: string;
  branch?: string;
  /** Absent where the payload could not be read. */
  call?: LoggedCall;
  guard?: string;
  reason?: string;
  noted?: HookAnswer['noted'];
  /** The approval code that was offered, granted or used. */
  code?: string;
}

export interface LogEntry extends Decided {
  version: number;
  n: number;
  time: string;
  /** The head was missing when this was written, so entries before it may have been cut off. */
  headLost?: true;
  prev: string;
  hash: string;
}

export interface LogHead {
  version: number;
  n: number;
  hash: string;
  /** The current file's size after entry `n`. */
  size: number;
  /** The numbers of the first entry of the older file, and of the current one. */
  oldest: number;
  first: number;
}

export function logPaths(valoxHome: string): Record<'folder' | 'current' | 'older' | 'head' | 'lock', string> {
  const folder = join(valoxHome, 'log');
  return {
    folder,
    current: join(folder, 'decisions.jsonl'),
    older: join(folder, 'decisions.1.jsonl'),
    head: join(folder, 'head'),
    lock: join(folder, 'lock'),
  };
}

export function readHead(path: string): LogHead | undefined {
  const head = readState<LogHead | null>(path);
  const whole = head && [head.n, head.size, head.oldest, head.first].every((value) => Number.isSafeInteger(value));
  return whole && typeof head.hash === 'string' ? head : undefined;
}

export function sealEntry(entry: Omit<LogEntry, 'hash'>): { line: string; hash: string } {
  const body = JSON.stringify(entry);
  const hash = sha256(body);
  return { line: `${body.slice(0, -1)},"hash":"${hash}"}\n`, hash };
}

/** The entry on a line, if it has an entry's shape, whether or not its hash fits. */
export function parseEntry(line: string): LogEntry | undefined {
  const fields = asFields(line);
  const texts = [fields.time, fields.decision, fields.agent, fields.root, fields.cwd, fields.prev, fields.hash];
  const fits = Number.isSafeInteger(fields.n) && texts.every((value) => typeof value === 'string');
  const { call, noted = [] } = fields;
  const parts =
    (call === undefined || typeof asFields(call).text === 'string') && Array.isArray(noted) && noted.every(isRecord);
  return fits && parts ? (fields as unknown as LogEntry) : undefined;
}

export function isSealed(line: string, { hash }: LogEntry, digest: (text: string) => string = sha256): boolean {
  const seal = `,"hash":"${hash}"}`;
  return line.endsWith(seal) && digest(`${line.slice(0, -seal.length)}}`) === hash;
}
