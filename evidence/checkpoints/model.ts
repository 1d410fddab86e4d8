import type { LeftOut } from '../state/exact.ts';

export const BOUNDS = {
  days: 14,
  /** Of all checkpoints on this computer together. */
  count: 1000,
  totalBytes: 1024 ** 3,
  /** The rest are for one checkpoint, which must be taken well within a hook's time limit. */
  largestFile: 20 * 1024 ** 2,
  mostBytes: 100 * 1024 ** 2,
  mostFiles: 5000,
  /** Where a call can reach more files than this, the unchanged ones are not copied: the commit has them. */
  mostUnchanged: 500,
};

/** What a path holds. Equal blobs are equal bytes, and `mode` is as `lstat` gives it. */
export interface Version {
  blob: string;
  mode: number;
}

/** An absent version is an absent file. `after` is known only once the checkpoint is settled. */
export interface FileEntry {
  /** From the work tree's root. */
  path: string;
  before?: Version;
  after?: Version;
  /** It was as in the checkpoint's `head`, which stands in for `before`. */
  committed?: true;
}

/** Work that only git holds. */
export interface GitEntry {
  kind: 'staged' | 'stash' | 'branch';
  /** A path, the stash's commit, or the branch's name. */
  name: string;
  /** The mode and blob, the stash's message, or the branch's commit. */
  before?: string;
  after?: string;
}

/** `overwrite` and `delete` are done to files that the call names, `discard` by git, and `unknown` to who knows which. */
export type Harm = 'overwrite' | 'delete' | 'discard' | 'unknown';

/** A part of a work tree that a call can harm. */
export interface Area {
  /** A file or folder from the work tree's root, which is itself ''. */
  base: string;
  /** Narrows it to what matches below `base`. */
  glob?: string;
  harm: Harm;
  /** Git will leave unchanged files as they are. */
  onlyUncommitted?: boolean;
}

export interface Checkpoint {
  version: 1;
  id: string;
  at: number;
  /** With secrets masked. */
  command: string;
  /** Absent for the checkpoint of an undo. */
  agent?: string;
  workTree: string;
  /** The work tree of the session, where a call reached into another. */
  startedIn: string;
  bytes: number;
}

export interface Contents {
  /** The end of the call was seen, and only what it changed is listed. */
  settled: boolean;
  areas: Area[];
  head?: string;
  /** Set where unchanged files were left to `head`: the paths that were not. */
  notLeftToHead?: string[];
  files: FileEntry[];
  git: GitEntry[];
  leftOut: LeftOut[];
}
