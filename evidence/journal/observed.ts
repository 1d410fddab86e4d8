// What the states before and after a call show of it.
import { wildcardMatches } from '../../guards/builtin/support/wildcard.ts';
import { isCode, isSourceFile } from '../gates/code-paths.ts';
import { contains, parentFolder } from '../tests/folders.ts';
import { editedPaths, runSteps, type CallEntry, type JournalStep, type RunStep } from './entries.ts';

const MOST_PATHS = 200;
/** These leave the files on disk alone. */
const BOOKKEEPING =
  /^git (-C \S+ )?(add|stage|push|fetch|tag|branch|config|remote|notes|worktree|rm --cached|restore --staged|reset(?!.* --(hard|merge|keep))|(switch -c|checkout -b) \S+$)/;
const BRINGS_COMMITS = /^git (-C \S+ )?(pull|switch|checkout|merge --ff-only)\b|^(gh pr|glab mr) checkout\b/;

/** Whether a step's purpose is to change code. A script may or may not. */
export function changesCode(step: JournalStep, ignore: readonly string[]): boolean {
  if ('edit' in step) return isCode(step.edit, ignore);
  return step.kind === 'change' && !step.elsewhere && !step.test && !BOOKKEEPING.test(step.run);
}

function mayChangeCode(step: JournalStep, ignore: readonly string[]): boolean {
  return (
    changesCode(step, ignore) || ('run' in step && !step.test && ['script', 'unknown', 'commit'].includes(step.kind))
  );
}

/** Past a limit, one file stands for each folder, which is all that a test run covers. */
export function bounded(paths: readonly string[]): string[] {
  return paths.length <= MOST_PATHS
    ? [...paths]
    : [...new Map(paths.map((path) => [parentFolder(path), path])).values()];
}

export interface Observation {
  /** The project's files that differ between the call's two states. */
  changed: readonly string[];
  /** Of all files, as the call ended. */
  uncommitted: ReadonlySet<string>;
  untracked: ReadonlySet<string>;
  headMoved: boolean;
}

/** Which of the call's states a test run met. Between two steps that change code, it met neither. */
function testedState(
  call: CallEntry,
  step: RunStep,
  moved: readonly string[],
  ignore: readonly string[],
): string | undefined {
  const at = call.steps.indexOf(step);
  const [earlier, later] = [call.steps.slice(0, at), call.steps.slice(at + 1)];
  const some = (steps: JournalStep[], test: typeof changesCode): boolean => steps.some((each) => test(each, ignore));
  if (some(earlier, changesCode) && some(later, changesCode)) return undefined;
  if (moved.length === 0) return call.after ?? call.before;
  const writesFirst = step.test?.rewrites || step.kind === 'change' || some(earlier, mayChangeCode);
  if (!writesFirst) return some(later, mayChangeCode) ? call.before : undefined;
  if (later.some((each) => mayChangeCode(each, ignore) && !('kind' in each && each.kind === 'commit')))
    return undefined;
  // Where the call names all that it writes, a change to anything else came from outside it.
  const namesAll =
    !step.test?.rewrites && !runSteps(call).some((each) => each.kind === 'change' || mayChangeCode(each, ignore));
  return namesAll && !moved.every((path) => isNamed(call, path)) ? undefined : call.after;
}

function isNamed(call: CallEntry, path: string): boolean {
  return editedPaths(call).some((named) => contains(named, path) || wildcardMatches(`${named}*`, path));
}

/** Gives each test run its state. `moved` is the code that changed during the call. */
export function withTestedStates(call: CallEntry, moved: readonly string[], ignore: readonly string[]): JournalStep[] {
  return call.steps.map((step) => {
    if (!('run' in step) || !step.test || step.test.doubt) return step;
    const state = testedState(call, step, moved, ignore);
    return { ...step, test: { ...step.test, state, doubt: state === undefined ? 'code-moved' : undefined } };
  });
}

/** The entry with the edits that were seen in place of those that its text names. */
export function withObservation(call: CallEntry, seen: Observation, ignore: readonly string[]): CallEntry {
  const runs = runSteps(call);
  const code = seen.changed.filter((path) => isCode(path, ignore));
  const isLeftBehind = (path: string): boolean =>
    seen.untracked.has(path) && !isSourceFile(path) && !isNamed(call, path);
  const hasCheck = runs.some(({ kind, test }) => kind === 'check' || test);
  const outputs = new Set(hasCheck ? code.filter(isLeftBehind) : []);
  const moved = code.filter((path) => !outputs.has(path));

  // What changes while only tests run is their doing or the person's, and code that arrives committed is not the agent's.
  const working = runs.filter(({ kind }) => kind !== 'setup' && kind !== 'plain');
  const onlyTests =
    working.length > 0 && working.every(({ test, kind }) => test && !test.rewrites && kind !== 'change');
  const arrives =
    seen.headMoved && runs.some(({ run }) => BRINGS_COMMITS.test(run)) && !runs.some(({ kind }) => kind === 'commit');
  const edits = moved.filter(
    (path) => isNamed(call, path) || !(onlyTests || isLeftBehind(path) || (arrives && !seen.uncommitted.has(path))),
  );
  const steps = withTestedStates(call, moved, ignore).filter((step) => 'run' in step);
  return {
    ...call,
    steps: [...steps, ...bounded(edits).map((edit) => ({ edit }))],
    outputs: outputs.size > 0 ? [...outputs].slice(0, 10 * MOST_PATHS) : undefined,
  };
}
