import type { AgentId } from '../agents.ts';
import type { Computer } from '../computer.ts';
import type { Heading, SubagentIdentity } from './model.ts';
import type { Recorder } from './recorder.ts';
import type { Fields } from '../formats/records.ts';

/** A tool call in JavaScript that an agent wrote. What is known only as the script runs is undefined. */
export interface ScriptCall {
  name: string | undefined;
  input: unknown;
  /** In a branch or a function, so the script may not have reached it. */
  isConditional: boolean;
}

/** Handed to a reader, which keeps the JavaScript parser out of the hook's bundle. */
export type ReadScript = (source: string) => ScriptCall[];

/** For an agent that keeps all of its sessions in one SQLite file. */
interface SessionDatabase {
  /** Matches the file's name. */
  name: RegExp;
  /** A query with a row for each session: its `id`, `modified` and `bytes`, and what `describe` needs. */
  sessions: string;
  /** A query that takes a session's id, and gives each `record` in order, as JSON. */
  records: string;
  /** How a person gets one session out of it, as a file in FOLDER. */
  exportCommand: string;
}

/** One agent's on-disk transcript: lines of JSON, unless it has a `database` or a `document`. */
export interface TranscriptFormat {
  agent: AgentId;
  /** Where the agent keeps them; `*` stands for any one folder. */
  folders(computer: Computer): string[];
  database?: SessionDatabase;
  /** A session as one JSON value. `opening` matches its first lines, and its first record is for `describe`. */
  document?: { opening: RegExp; records(document: Fields): Fields[] };
  /** Whether this record could only have come from this format. */
  recognises?(record: Fields): boolean;
  /** What one of the file's first records says about it. */
  describe(record: Fields): Heading;
  /** Hints from the file's surroundings, for what its records leave out. A moved or renamed file is read without them. */
  hints?(file: string, read: (path: string) => string | undefined): Heading;
  /** For an agent whose subagents do not name their parent: the sessions that a transcript's own records say it started. */
  children?: { marker: string; read(record: Fields): SubagentIdentity | undefined };
  /** Matches the start of a line that is known to hold no event, which saves parsing it. */
  ignorable?: RegExp;
  /** Starts on one file. The result is called with each of its records in turn. */
  reader(recorder: Recorder, sessionId: string, readScript: ReadScript): (record: Fields) => void;
}

export interface TranscriptFile {
  path: string;
  bytes: number;
  modified: number;
  format: TranscriptFormat;
  heading: Heading;
  /** Where they are not the file's lines. A database holds many such transcripts. */
  records?(): Iterable<Fields>;
}
