import type { RepoDisk } from '../../../wiring/repo/disk.ts';

/** A repo as the finders of pieces see it. */
export interface RepoFiles {
  project: string;
  disk: RepoDisk;
  /** The files that git tracks at the root and in the agents' folders. */
  paths: readonly string[];
  /** It is a plain, tracked file that a person wrote, and not Valox or another tool. */
  isMovable: (path: string) => boolean;
  /** Valox wrote this entry of a settings file. */
  isManagedEntry: (path: string, at: readonly string[]) => boolean;
}
