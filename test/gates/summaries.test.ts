import { describe, expect, it } from 'vitest';
import { runRecords } from '../../evidence/gates/standing.ts';
import { ran, rulesOf } from './session.ts';

const scripts = { test: 'jest', all: 'jest && eslint .' };
const rules = rulesOf({}, { 'package.json': JSON.stringify({ scripts }) });
const outcome = (command, output, exitCode = 0, shell = 'bash') =>
  runRecords(ran(command, exitCode, { rules, output, shell }))[0]?.outcome;

const GO = 'ok  \texample.com/a\t0.01s\n?   \texample.com/b\t[no test files]';
const JEST = 'Test Suites: 1 passed, 1 total\nTests:       1 skipped, 2 passed, 3 total\nTime:        1 s';
const cargo = (word, passed, failed) =>
  `test result: ${word}. ${passed} passed; ${failed} failed; 0 ignored; 0 measured`;

describe.each([
  ['go test ./...', GO, `${GO}\nFAIL`, 'ok  \texample.com/a\t0.01s [no tests to run]'],
  [
    'cargo test',
    `${cargo('ok', 2, 0)}\n${cargo('ok', 0, 0)}`,
    `${cargo('ok', 2, 0)}\n${cargo('FAILED', 1, 1)}`,
    cargo('ok', 0, 0),
  ],
  ['node --test', '# pass 2\n# fail 0\n# cancelled 0', 'ℹ pass 2\nℹ fail 0\nℹ cancelled 1', '# pass 0\n# fail 0'],
  [
    'npm test',
    JEST,
    'Test Suites: 1 failed, 1 passed, 2 total\nTests:       2 passed, 2 total',
    'Test Suites: 1 skipped, 0 of 1 total\nTests:       3 skipped, 3 total',
  ],
  [
    'npx vitest run',
    ' Test Files  1 passed (1)\n      Tests  \x1b[32m2 passed\x1b[39m (2)',
    ' Test Files  1 passed (1)\n      Tests  2 passed (2)\n     Errors  1 error',
    ' Test Files  1 skipped (1)\n      Tests  2 skipped (2)',
  ],
  [
    'pytest',
    '=== 2 passed, 1 xfailed, 3 warnings in 0.12s ===',
    '2 passed, 1 error in 0.12s',
    '=== 3 deselected in 0.01s ===',
  ],
  [
    'python -m unittest',
    'Ran 2 tests in 0.001s\r\n\r\nOK',
    'Ran 2 tests in 0.001s\n\nFAILED (errors=1)',
    'Ran 0 tests in 0.000s\n\nOK',
  ],
  ['npx mocha', '  2 passing (4ms)', '  2 passing (4ms)\n  1 failing', '  0 passing (0ms)'],
  [
    'npx playwright test',
    'Running 2 tests\n\n  2 passed (1.2s)',
    '  1 failed\n    a.spec.ts\n  1 passed (1.2s)',
    undefined,
  ],
  ['bun test', ' 2 pass\n 0 fail', ' 2 pass\n 1 fail', ' 0 pass\n 2 filtered out\n 0 fail'],
  ['deno test', 'ok | 2 passed | 0 failed (3ms)', 'FAILED | 1 passed | 1 failed', 'ok | 0 passed | 0 failed'],
  [
    'rspec',
    '2 examples, 0 failures',
    '0 examples, 0 failures, 1 error occurred outside of examples',
    '0 examples, 0 failures',
  ],
  [
    'bin/rails test',
    '2 runs, 2 assertions, 0 failures, 0 errors',
    '2 runs, 2 assertions, 0 failures, 1 errors',
    '0 runs, 0 assertions, 0 failures',
  ],
  ['mix test', '1 doctest, 2 tests, 0 failures', '2 tests, 1 failure', '2 tests, 0 failures, 2 excluded'],
  ['phpunit', 'OK (2 tests, 2 assertions)', 'FAILURES!', 'No tests executed!'],
  [
    'dotnet test',
    'Passed!  - Failed:     0, Passed:     2',
    'Failed!  - Failed:     1, Passed:     2',
    'No test matches the given testcase filter',
  ],
  [
    'mvn test',
    '[INFO] Tests run: 2, Failures: 0, Errors: 0, Skipped: 0\n[INFO] BUILD SUCCESS',
    '[INFO] BUILD FAILURE',
    '[INFO] No tests to run.\n[INFO] BUILD SUCCESS',
  ],
  [
    './gradlew test',
    'BUILD SUCCESSFUL in 2s',
    'BUILD FAILED in 2s',
    '> Task :test NO-SOURCE\n\nBUILD SUCCESSFUL in 2s',
  ],
  [
    'ctest',
    '100% tests passed, 0 tests failed out of 2',
    '50% tests passed, 1 tests failed out of 2',
    'No tests were found!!!',
  ],
])('`%s`', (command, passing, failing, empty) => {
  it('is read from its summary behind a pipe, and is no pass with zero tests', () => {
    const piped = `${command} 2>&1 | tail -20`;
    expect([passing, failing, 'Compiling'].map((output) => outcome(piped, output))).toEqual([
      'passed',
      'failed',
      'hidden',
    ]);
    if (empty) expect([outcome(piped, empty), outcome(command, empty)]).toEqual(['empty', 'empty']);
  });
});

it.each([
  ['go test ./... | head -20', GO, 'passed'],
  ['go test ./... | head -2', GO, 'hidden'],
  ['go test ./... | grep -E "^(ok|FAIL)" | tail', GO, 'passed'],
  ['go test ./... | grep "ok\\|FAIL"', GO, 'passed'],
  ['go test ./... | grep ok', GO, 'hidden'],
  ['go test ./... | grep -v FAIL', GO, 'hidden'],
  ['go test ./... | sort | tail -2', GO, 'hidden'],
  ['go test ./... | sed 3q', GO, 'hidden'],
  ['timeout 5 go test ./... | tail', GO, 'hidden'],
  ['go test ./... | tail -500', `<persisted-output>\n${GO}`, 'hidden'],
  ['npm test | tail -2', 'Tests:       2 passed, 2 total\nTime: 1 s', 'hidden'],
  ["cat > a_test.go <<'E'\nf(a, &b)\nE\ngo test | tail", GO, 'passed'],
  ['npm test || true', JEST, 'passed'],
  ['npm test > out.log 2>&1; tail -5 out.log', JEST, 'passed'],
  ['npm test > /dev/null; cat old.log', JEST, 'hidden'],
  ['npm test | tail -0; cat old.log', JEST, 'hidden'],
  ['pytest | tail -0; echo "2 passed in 0.1s"', '2 passed in 0.1s', 'hidden'],
  ['npm test | tail; npm test -- b | tail', JEST, 'hidden'],
  ['npm test | tail', GO, 'hidden'],
  ['npm test | tail', `${JEST}\nnpm error Lifecycle script failed`, 'hidden'],
  ['npm run all | tail', JEST, 'hidden'],
  ['npm test --workspaces | tail -3', JEST, 'hidden'],
  ['npm test & sleep 1', JEST, 'hidden'],
  ['npm test; echo "exit: $?"', 'exit: 0', 'passed'],
  ['npm test; echo "exit: $?"', 'exit: 1', 'failed'],
  ['npm test | tail; echo "exit: $?"', 'exit: 0', 'hidden'],
  ['npm test || true; echo $?', '0', 'hidden'],
])('`%s` showing %j is %s', (command, output, expected) => {
  expect(outcome(command, output)).toBe(expected);
});

it('a chain that failed is read from its output, unless it was killed', () => {
  const chain = 'go test ./... && golangci-lint run';
  expect([outcome(chain, GO, 1), outcome(chain, 'FAIL', 1), outcome(chain, GO, 143)]).toEqual([
    'passed',
    'failed',
    'suspect',
  ]);
  expect(outcome('npm test', JEST, 1)).toBe('failed');
});

it('PowerShell pipes are read too', () => {
  const piped = (filter) => outcome(`go test ./... 2>&1 | ${filter}`, GO, 0, 'powershell');
  expect(
    ['Select-Object -Last 5', 'Select-String "ok|FAIL"', 'select -First 2', 'Select-String ok'].map(piped),
  ).toEqual(['passed', 'passed', 'hidden', 'hidden']);
  expect(outcome('Invoke-Pester', 'Tests Passed: 1, Failed: 1, Skipped: 0', 0, 'powershell')).toBe('failed');
});
