// How the common runners end their output.

export interface RunnerSummary {
  runners: string;
  /** A summary with no failure. Its first group, where it has one, is the number of tests that passed. */
  passed: RegExp;
  failed: RegExp;
  /** It says that no test ran. */
  empty?: RegExp;
  /** What a failure prints, all of which a `grep` must let through. */
  failureLines: string[];
  /** It prints a line for each part, and none at the end of a pass. */
  openEnded?: true;
  /** An earlier part can fail with no word of it at the end. */
  keepsGoing?: true;
}

/** Where two lines tell of failure, a pass needs both in view: a file that does not compile fails no test. */
export const SUMMARIES: readonly RunnerSummary[] = [
  {
    runners: 'go',
    passed: /^ok +\t? *\S+\s+(?:\(cached\)|[\d.]+s)(?!.*no tests to run)|^DONE [1-9]\d* tests?(?:, \d+ skipped)? in /gm,
    failed: /^FAIL($|[\t ]+[^\s\d])|^ *--- FAIL: |^panic: |^DONE \d+ .*(failure|error)/m,
    empty: /\[no test files\]|no tests to run|^DONE 0 tests/m,
    failureLines: ['FAIL\texample.com/a\t0.1s'],
    openEnded: true,
  },
  {
    runners: 'cargo',
    passed: /^test result: ok\. (\d+) passed|^ *Summary \[.{1,20}\] \d+ tests? run: (\d+) passed/gm,
    failed:
      /^test result: FAILED|^error: (test failed|doctest failed|test run failed|could not compile|\d+ targets? failed)|^ *Summary \[.*\d+ failed/m,
    failureLines: ['test result: FAILED. 1 passed; 1 failed; 0 ignored'],
    openEnded: true,
  },
  {
    runners: 'node',
    passed: /^[#ℹ] pass (\d+)\n[#ℹ] fail 0$/gm,
    failed: /^[#ℹ] (fail|cancelled) [1-9]|^✖ failing tests:/m,
    failureLines: ['# fail 1'],
  },
  {
    runners: 'jest',
    passed: /^Test Suites: .*\nTests: +(?:\d+ (?:skipped|todo), )*(?:(\d+) passed)/gm,
    failed: /^(Test Suites|Tests): +\d+ failed|^Jest: .*threshold/m,
    empty: /^No tests found|^Tests: +(\d+ (skipped|todo), )*\d+ total/m,
    failureLines: ['Test Suites: 1 failed, 1 total'],
  },
  {
    runners: 'vitest',
    passed: /^ *Test Files +.*\n *Tests +(\d+) passed/gm,
    failed: /^ *(Test Files|Tests) +\d+ failed|^ *Errors +\d+ error|^ERROR: Coverage for/m,
    empty: /^No test files found|^ *Tests +(no tests|\d+ (skipped|todo))/m,
    failureLines: [' Test Files  1 failed (1)'],
  },
  {
    runners: 'pytest',
    passed: /^(?:=+ )?(\d+) passed(?:, \d+ [a-z ]+)* in [\d.]+ ?s/gm,
    failed:
      /^(=+ )?(\d+ [a-z ]+, )*\d+ (failed|errors?)(, \d+ [a-z ]+)* in [\d.]+ ?s|^(FAIL|ERROR:?) (Required test coverage|Coverage failure)|^!+ (KeyboardInterrupt|Interrupted)/m,
    empty: /^(=+ )?(no tests ran|\d+ (skipped|deselected|warnings?)(, \d+ [a-z]+)*) in [\d.]+ ?s/m,
    failureLines: ['=== 1 failed, 1 passed in 0.10s ==='],
  },
  {
    runners: 'unittest',
    passed: /^Ran (\d+) tests? in .*\n+OK\b(?! \(skipped=\1\))/gm,
    failed: /^FAILED \((failures|errors|unexpected)/m,
    empty: /^Ran 0 tests|^Ran (\d+) tests? in .*\n+OK \(skipped=\1\)/m,
    failureLines: ['FAILED (failures=1)'],
  },
  { runners: 'mocha', passed: /^ *(\d+) passing \(/gm, failed: /^ *[1-9]\d* failing$/m, failureLines: ['  1 failing'] },
  {
    runners: 'playwright',
    passed: /\n\n(?: +\d+ skipped\n)? +(\d+) passed \([\d.]+m?s?\)/g,
    failed: /^ *[1-9]\d* (failed|interrupted)$/m,
    failureLines: ['  1 failed'],
  },
  {
    runners: 'bun',
    passed: /^ *(\d+) pass\n(?: *\d+ [a-z ]+\n){0,3}? *0 fail$/gm,
    failed: /^ *[1-9]\d* (fail|errors?)$/m,
    failureLines: [' 1 fail'],
  },
  {
    runners: 'deno',
    passed: /^ok \| (\d+) passed/gm,
    failed: /^FAILED \| \d+ passed/m,
    failureLines: ['FAILED | 1 passed | 1 failed'],
  },
  {
    runners: 'rspec minitest exunit bats',
    passed:
      /^(?:\d+ (?:doctests?|propert\w+), )*(\d+) (?:examples?|tests?|runs?), (?:\d+ assertions?, )?0 failures(?!, \1 (?:excluded|pending|skipped))/gm,
    failed: /^\d+ \w+, (\d+ \w+, )*[1-9]\d* (failures?|errors?|invalid)\b/m,
    empty: /^(\d+) \w+, 0 failures, \1 (excluded|pending|skipped)/m,
    failureLines: ['2 examples, 1 failure'],
  },
  {
    runners: 'phpunit',
    passed: /^OK \((\d+) tests?|^ *Tests: +(\d+) passed \(\d+ assertion/gm,
    failed: /^(FAILURES|ERRORS)!|^ *Tests: +\d+ failed/m,
    empty: /^No tests executed/m,
    failureLines: ['FAILURES!'],
  },
  {
    runners: 'dotnet',
    passed: /^Passed! +- Failed: +0, Passed: +(\d+)|^Test summary: total: \d+, failed: 0, succeeded: (\d+)/gm,
    failed: /^Failed! +- |^Test summary: .*failed: [1-9]|^(Test Run Failed|Build FAILED)|: error [A-Z]+\d+:/m,
    empty: /^No test (matches|is available)/m,
    failureLines: ['Failed!  - Failed:     1, Passed:     1'],
    keepsGoing: true,
  },
  {
    runners: 'maven',
    passed: /^\[\w+\] Tests run: (\d+), Failures: 0, Errors: 0, Skipped: \d+$(?=[^]{0,5000}BUILD SUCCESS)/gm,
    failed: /^\[\w+\] BUILD FAILURE|^\[ERROR\] (Tests run:|Failed to execute goal)/m,
    empty: /^\[INFO\] (No tests to run|Tests are skipped)/m,
    failureLines: ['[INFO] BUILD FAILURE'],
  },
  {
    runners: 'gradle',
    passed: /(?<!:test NO-SOURCE[^]{0,2000})^BUILD SUCCESSFUL in /gm,
    failed: /^BUILD FAILED/m,
    empty: /^> Task :test NO-SOURCE/m,
    failureLines: ['BUILD FAILED in 1s'],
  },
  {
    runners: 'ctest',
    passed: /^100% tests passed, 0 tests failed out of (\d+)/gm,
    failed: /^\d+% tests passed, [1-9]|^The following tests FAILED/m,
    empty: /^No tests were found/m,
    failureLines: ['50% tests passed, 1 tests failed out of 2'],
  },
  {
    runners: 'pester',
    passed: /^Tests Passed: (\d+), Failed: 0\b/gm,
    failed: /^Tests Passed: \d+, Failed: [1-9]|^(Container|BeforeAll \\ AfterAll) failed: /m,
    failureLines: ['Tests Passed: 1, Failed: 1, Skipped: 0'],
  },
];

/** What a task runner adds when any task fails, be it the tests or another. */
export const TASK_FAILED =
  /^npm (ERR!|error) |ELIFECYCLE|ERR_PNPM_RECURSIVE|^error Command failed|^g?make(\[\d+\])?: \*\*\*|ERROR task failed|^error: Recipe .* failed|^task: Failed to run|ERROR +run failed/m;
