import type { Finding } from '../../core/findings.ts';
import type { Fields } from '../../core/formats/records.ts';
import type { Connection } from '../../core/mcp/model.ts';
import type { Json, RepoView } from '../../core/repo/outputs.ts';

export interface WrittenServer {
  /** Absent where the agent cannot have the server at all. */
  entry?: Json;
  /** What the agent cannot do, such as `cannot pass ${A} as B`. */
  limits: Limit[];
}

export interface Limit {
  cannot: string;
  fix: string;
}

export interface ReadServer {
  connection: Connection;
  /** The entry's keys that a source cannot express. */
  unread: string[];
}

/** How one agent lists MCP servers. Its descriptor names the files; agents that share one must write the same entries. */
export interface McpForm {
  /** The key that holds the servers, by name. */
  key: string;
  /** It ignores the file if that holds a comment. */
  plainJsonOnly?: true;
  /** An entry's `command` is a list that holds the arguments too. */
  commandIsList?: true;
  /** An entry's `cwd` names the folder in which the server starts. */
  takesCwd?: true;
  /** Other files in a repo that hold its servers, in the same form. */
  otherFiles?: readonly { file: string; key: string }[];
  /** Where the person's own file keeps the servers of one clone. */
  personalKeysFor?: (root: string) => string[];
  write(connection: Connection): WrittenServer;
  /** The reverse of `write`. Undefined for an entry that names neither a command nor an address. */
  read(entry: Fields): ReadServer | undefined;
  /** What else in the repo keeps these servers, or the user's own, from the agent. */
  blockers?(repo: RepoView, names: readonly string[]): Finding[];
}
