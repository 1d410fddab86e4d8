// A script or a formatter changes files that its command line never names. Their times on disk give it away.
import { isCode, isSourceFile } from './code-paths.ts';
import type { CallEntry, JournalEntry, RunStep } from '../journal/entries.ts';
import { isTestRun, type GateRules } from './rules.ts';

/** File systems stamp files with a clock that lags a little. */
const CLOCK_SLACK_MS = 20;

export interface ChangedFile {
  /** From the project's root. */
  path: string;
  changedAt: number;
  staged: boolean;
  untracked: boolean;
}

/** The last step of a call that could have written such a file, or -1. What tests write is their own output. */
function lastWriter({ steps }: CallEntry, rules: GateRules): number {
  const mayWrite = (step: RunStep): boolean =>
    ['check', 'script', 'change', 'unknown'].includes(step.kind) &&
    !/^git (add|push|fetch)\b/.test(step.run) &&
    !isTestRun(step, rules);
  return steps.findLastIndex((step) => 'run' in step && mayWrite(step));
}

export function mayHideEdits(entries: readonly JournalEntry[], rules: GateRules): boolean {
  return entries.some((entry) => entry.kind === 'call' && lastWriter(entry, rules) >= 0);
}

/** The code files that changed while `call` ran. One that changed at any other time is somebody else's work. */
export function editsDuring(call: CallEntry, files: readonly ChangedFile[], rules: GateRules): string[] {
  const { startedAt, at } = call;
  if (startedAt === undefined || lastWriter(call, rules) < 0) return [];
  return files
    .filter(({ changedAt }) => changedAt >= startedAt - CLOCK_SLACK_MS && changedAt <= at + 1)
    .filter(({ path, untracked }) => isCode(path, rules.ignore) && (!untracked || isSourceFile(path)))
    .map(({ path }) => path);
}

export function withUnseenEdits(
  entries: readonly JournalEntry[],
  files: readonly ChangedFile[],
  rules: GateRules,
): JournalEntry[] {
  return entries.map((entry) => {
    const [edit] = entry.kind === 'call' ? editsDuring(entry, files, rules) : [];
    if (entry.kind !== 'call' || edit === undefined) return entry;
    return { ...entry, steps: entry.steps.toSpliced(lastWriter(entry, rules) + 1, 0, { edit }) };
  });
}
