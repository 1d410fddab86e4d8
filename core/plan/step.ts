import type { Finding } from '../findings.ts';

/**
 * How a path differs from what is wanted. `edited` is a change to something of Valox's, and `foreign` is the user's own
 * content where Valox wants to write; only `--force` replaces either.
 */
export type Drift = 'missing' | 'stale' | 'retired' | 'run-bit' | 'edited' | 'foreign';

/** One write or delete. */
export interface Step {
  path: string;
  drift: Drift;
  /** What part of the file is meant, for messages. */
  subject: 'file' | 'block' | 'entries';
  before?: Uint8Array;
  /** Absent when the file is to be deleted. */
  after?: Uint8Array;
  /** Absent where the file is the user's and keeps its mode. */
  executable?: boolean;
}

/** The plan for one path. `record` is what the manifest says once the step is taken. */
export interface PathPlan<Record> {
  step?: Step;
  record?: Record;
  /** Why the path can be neither changed nor trusted. */
  problem?: Finding;
}

export function needsForce({ drift }: Step): boolean {
  return drift === 'edited' || drift === 'foreign';
}
