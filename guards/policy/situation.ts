import type { Stake } from '../builtin/support/discards/stakes.ts';
import type { Place } from '../effects/model.ts';

export type CountableStake = Exclude<Stake, { kind: 'history' }>;

/** What git says before the call runs. An answer is undefined where git cannot give one. */
export interface GitFacts {
  /** How many files or commits would be lost. */
  atStake(stake: CountableStake): number | undefined;
  /** How many commits of a remote's branch its default branch lacks. */
  unmergedOnRemote(folder: string, remote: string, branch: string): number | undefined;
  /** Whether git holds the file just as it is. */
  isCommitted(path: string): boolean;
  /** Whether the index or any commit has ever held the file. */
  everHeld(path: string): boolean | undefined;
  /** The `.git` folder that holds a work tree's branches. */
  repositoryFolder(folder: string): string | undefined;
}

/**
 * What the guards know besides the call. Paths are absolute, with forward slashes.
 * The functions are called only when a guard needs the answer, which an everyday call does not.
 */
export interface Situation {
  place: Place;
  /** The project's root. */
  root: string;
  valoxHome: string;
  /** The system's temporary folder, where it is not one of the usual ones. */
  temp?: string;
  /** Of the repo that holds `folder`; undefined on a detached HEAD or outside a repo. */
  currentBranch(folder: string): string | undefined;
  /** Undefined when git does not say: then `main` and `master` both count. The policy's `defaultBranch` comes first. */
  defaultBranch(folder: string): string | undefined;
  /** Whether the agent created this file or folder in this session. */
  madeInSession(path: string): boolean;
  /** Whether the person has already let this session contact the host. */
  hostApproved(host: string): boolean;
  /** Absent in a guard case or a replay. It starts git, so a guard uses it only when it is about to ask. */
  git?: GitFacts;
  /** Absent where there is no disk to look at, as in a guard case. */
  disk?: {
    exists(path: string): boolean;
    /** Undefined for a missing, unreadable or very large file. */
    readText(path: string): string | undefined;
  };
}
