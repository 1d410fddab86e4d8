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

/** One agent's on-disk transcript: lines of JSON. */
export interface TranscriptFormat {
  agent: AgentId;
  /** Where the agent keeps them; `*` stands for any one folder. */
  folders(computer: Computer): string[];
  /** Whether this record could only have come from this format. */
  recognises(record: Fields): boolean;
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
