import type { Shell } from '../../core/hooks/events.ts';
import type { Os } from '../../core/computer.ts';

/** Where a call runs. Backslashes are fine here. */
export interface Place {
  os: Os;
  cwd: string;
  home: string;
  /** Environment variables that name folders, such as `VALOX_HOME`. Never pass secrets: values appear in effects. */
  variables?: Readonly<Record<string, string>>;
  /** On Windows, the name that the disk holds for the last part of a path, which may be a short name. */
  storedName?: (path: string) => string | undefined;
}

/** Stands, in an argument, path, host or text, for a part that is known only when the command runs. */
export const UNKNOWN = '\uFFFC';

/** Ends a path that stands for everything in a folder but a few names, as `ls | grep -v x` gives. */
export const ALL_BUT_SOME = `!(${UNKNOWN})`;

/** In place of a variable's name: the output of a command, which is empty if that fails. */
export const SUBSTITUTION = '$(...)';

/** A range of steps, up to but not including `to`, and the ranges before it. */
export interface Ended {
  from: number;
  to: number;
  outcome: 'succeeded' | 'failed';
  earlier?: Ended;
}

/** A `cd` after which the commands run even if it leads nowhere. */
export interface UnsureCd {
  /** Where they run then. */
  from: string;
  to: string;
  step: number;
  /** The variable that names the folder and may be empty, with which `cd` succeeds and stays. */
  unset?: string;
}

/**
 * Where data ends up, after every pipe, substitution and variable; the most exposed place where there are several.
 * `program` means that it is only used: `source .env`, `ssh -i key`, `wc -l`, `grep -q`, `> /dev/null`.
 */
export type Sink = 'program' | 'file' | 'network' | 'transcript';

interface Caused {
  /**
   * Which step of the call. Each command of a chain, pipeline, substitution or nested script is a step of its own;
   * a wrapper shares one with the program that it starts.
   */
  step: number;
  /** The program responsible. Absent for file, fetch and MCP tools, and for redirections of compound commands. */
  by?: Run;
}

/** A program, builtin or cmdlet. For one that a wrapper or a substitution starts, `by` is the wrapper, if any. */
export interface Run extends Caused {
  kind: 'run';
  /**
   * Lower case, without folder or `.exe`, `.cmd`, `.bat`, `.com`. PowerShell aliases are their cmdlet (`remove-item`),
   * `python3.12` and `py` are `python`, `pip3` is `pip`, and `npx x@1` and `python -m x` are `x`.
   * Assigning literal text to a variable is a run of `set`, or of `set-variable` in PowerShell.
   */
  program: string;
  /** Where the program was named by a path: that path, made absolute. */
  path?: string;
  /** Unquoted and expanded. In PowerShell `$true` is `true`, and a cmdlet's list `a, b` is the one argument `a,b`. */
  args: string[];
  /** The environment variables that this call has set for it: `A=1 x`, `env A=1 x`, `export`, `$env:A =`, `set A=`. */
  env: Readonly<Record<string, string>>;
  /** After `cd`, `git -C` and the like. */
  cwd: string;
  /** The language that it was written in. */
  shell: Shell;
  /** The programs that start it, outermost first: `['sudo', 'bash']`. Each is also a run of its own. */
  via: readonly string[];
  /** It only starts other runs, which follow it: `sudo`, `timeout`, `bash -c`, `npx`, a shell function. */
  wrapper?: boolean;
  /** It runs in a container or on another host (`ssh`, `docker exec`), so it has no file effects here. */
  remote?: boolean;
  /** Its standard input, where that is literal: a heredoc, or an `echo` piped in. */
  stdin?: string;
  /** The next command of its pipeline. */
  pipedTo?: Run;
  /** Where what it prints ends up. */
  output: Sink;
  /** If the whole call succeeds, this succeeded. False for `x | tail`, `x || true`, `x; echo`, `x &` and `$(x)`. */
  decidesStatus: boolean;
  /** The earlier steps whose end is known where this runs: by `&&`, `||`, `if`, `|| exit` or `set -e`. */
  after?: Ended;
  unsureCd?: UnsureCd;
  /** For a remote run, the paths that it deletes there. */
  deletesThere?: string[];
}

/**
 * Paths are absolute and normalised, with forward slashes and no trailing one: `/home/dev`, `C:/Users/dev`, `C:/`.
 * Globs stay globs. A path that starts with UNKNOWN could be anywhere.
 */
export interface Read extends Caused {
  kind: 'read';
  path: string;
  to: Sink;
  /** Where it is a folder, everything below is read: `grep -r`, `tar`, `cp -r`. */
  recursive?: boolean;
}

export interface Write extends Caused {
  kind: 'write';
  path: string;
  /** `create` makes a folder or an empty file and harms nothing; `attributes` is `chmod` and its kin. */
  how: 'replace' | 'append' | 'edit' | 'create' | 'attributes';
  /** The text put in and taken out, where it is literal. */
  added?: string;
  removed?: string;
  /** For a copy, move or link: the original. */
  from?: string;
}

export interface Delete extends Caused {
  kind: 'delete';
  /** A selection below a folder (`find src -name x -delete`) is a glob with `**` in it, and never the folder. */
  path: string;
  recursive: boolean;
  /** Set for the source of a move, which loses nothing. */
  movedTo?: string;
  /** What it deletes instead if a variable that nothing has set or checked is empty. */
  ifEmpty?: { variable: string; path: string };
  /** What it deletes instead if the `cd` before it leads nowhere. */
  ifCdFails?: { cd: UnsureCd; path: string };
}

/** An environment variable, not set by this call, whose value is used. `*` is all of them, and `AWS*` a glob. */
export interface Variable extends Caused {
  kind: 'variable';
  name: string;
  to: Sink;
}

export interface Connect extends Caused {
  kind: 'connect';
  /** Lower case, without user, port or brackets. Loopback is reported too. */
  host: string;
  protocol: 'web' | 'ssh' | 'git' | 'socket' | 'dns' | 'mail';
  url?: string;
}

/** A local file's content is sent to a host. It comes with a `connect`. For `git diff | curl` the path is the folder. */
export interface Upload extends Caused {
  kind: 'upload';
  host: string;
  path: string;
}

/** Downloaded or decoded data is run as code, by the interpreter in `by`. */
export interface Execute extends Caused {
  kind: 'execute';
  origin: 'download' | 'decoded';
  /** Where a download came from. */
  host?: string;
}

/** An MCP tool. The paths, addresses and commands in its input follow as effects of their own. */
export interface Mcp extends Caused {
  kind: 'mcp';
  server: string;
  name: string;
  input: Record<string, unknown>;
}

/** A syntax error, or input past a limit. The effects of the parts that were understood come with it. */
export interface Unparsed extends Caused {
  kind: 'unparsed';
  reason: string;
}

/** One thing that a tool call would do. Every branch of a condition counts. */
export type Effect = Run | Read | Write | Delete | Variable | Connect | Upload | Execute | Mcp | Unparsed;
