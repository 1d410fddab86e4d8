// What is known of a test run. Every folder is from the project's root, which is the empty string.

/** A project's files, as far as they can be read. */
export interface Project {
  names(folder: string): readonly string[];
  read(path: string): string | undefined;
}

/** The tests that one runner was asked for. */
export interface Suite {
  runner: string;
  /** The folders, files or names that it was pointed at. */
  targets: string[];
  /** Options that leave tests out. */
  filters: string[];
  /** Options that bring in other tests, such as build tags. */
  extras: string[];
}

/** What a runner's output showed. `passing` is from a runner that has no closing line, so it may have been cut short. */
export type Summary = 'passed' | 'passing' | 'failed' | 'empty';

/** How a run's output reached the agent. */
export interface OutputView {
  /** The programs that it went through, each as its words. Absent where it cannot be told from other output. */
  pipe?: string[][];
  /** The line in which the call prints the run's exit status, with UNKNOWN for the number. */
  echo?: string;
  /** Something may have ended it early without a word. */
  timed?: boolean;
}

export interface TestRun {
  /** The folder that a pass covers. */
  folder: string;
  /** The workspace packages that it was kept to, by name. */
  packages?: string[];
  /** The task that was started, where it was given nothing that narrows it. */
  wholeTask?: string;
  task?: string;
  suites: Suite[];
  /** The programs of the policy's `test-command` that it runs. */
  parts: string[];
  /** False where a script swallows the runner's exit status. */
  passesStatusOn: boolean;
  /** The runner whose summary ends the output; `*` where it is not known, and absent where something else runs last. */
  closer?: string;
  /** One part can fail and the next still run, so the end of the output is not enough. */
  keepsGoing?: boolean;
  /** It changes code first, as with a formatter. */
  rewrites?: boolean;
  /** A task that could not be read, and is a test run only if its output says so. */
  unconfirmed?: boolean;
  view?: OutputView;
  summary?: Summary;
  /** The exit status that the call printed for it. */
  echoed?: number;
  /** The state that it tested. Absent where that is not known, and `doubt` says why. */
  state?: string;
  doubt?: 'code-moved' | 'folder-unknown';
}

/**
 * `empty`: no test ran. `hidden`: neither the call's status nor its output is this run's. `suspect`: the call failed,
 * here or in another of its steps. `unreported`: the agent has not said how the call ended.
 */
export type RunOutcome = 'passed' | 'failed' | 'empty' | 'suspect' | 'hidden' | 'unreported';
