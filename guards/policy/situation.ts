import type { Place } from '../effects/model.ts';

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
  /** Absent where there is no disk to look at, as in a guard case. */
  disk?: {
    exists(path: string): boolean;
    /** Undefined for a missing, unreadable or very large file. */
    readText(path: string): string | undefined;
  };
}
