// What a call does on its way to a commit.
import type { CallEntry } from '../journal/entries.ts';
import { changesCode } from '../journal/observed.ts';
import type { GateRules } from './rules.ts';
import { runRecords, type RunRecord } from './standing.ts';

function commitIndex({ steps }: CallEntry): number {
  return steps.findLastIndex((step) => 'run' in step && step.kind === 'commit' && !step.elsewhere);
}

export function commits(call: CallEntry): boolean {
  return commitIndex(call) >= 0;
}

export interface WayToCommit {
  /** The step that changes code first. No state has been taken of what it leaves, so no earlier run counts. */
  rewrite?: string;
  /** The call's own test runs since then. In `npm test && git commit`, the commit is reached only if they pass. */
  runs: RunRecord[];
}

export function wayToCommit(call: CallEntry, { ignore }: GateRules): WayToCommit {
  const steps = call.steps.slice(0, commitIndex(call));
  const at = steps.findLastIndex((step) => changesCode(step, ignore));
  const step = steps[at];
  return {
    rewrite: step && ('edit' in step ? step.edit : step.run),
    runs: runRecords({ ...call, status: 'ok', steps: steps.slice(at + 1) }).filter(
      ({ test }) => test.doubt !== 'folder-unknown',
    ),
  };
}
