// Prints each test file's counts and failures as it ends, so that a run of hours is of use before it is over.
export default class FileReporter {
  totals = { passed: 0, failed: 0, skipped: 0 };

  onTestModuleEnd(file) {
    const counts = { passed: 0, failed: 0, skipped: 0 };
    const failures = [file, ...file.children.allSuites()].flatMap((suite) =>
      suite.errors().map((error) => [suite.fullName ?? 'the file', error]),
    );
    for (const test of file.children.allTests()) {
      const { state, errors = [] } = test.result();
      counts[state in counts ? state : 'skipped']++;
      failures.push(...errors.map((error) => [test.fullName, error]));
    }
    for (const state in counts) this.totals[state] += counts[state];
    const seconds = Math.round(file.diagnostic().duration / 1000);
    console.log(`${failures.length ? 'FAIL' : 'ok  '} ${file.relativeModuleId}: ${summary(counts)} in ${seconds} s`);
    for (const [name, error] of failures) console.log(`  × ${name}\n${describe(error).replace(/^/gm, '      ')}`);
  }

  onTestRunEnd(_files, errors) {
    for (const error of errors) console.log(`Outside any test: ${describe(error)}`);
    console.log(`In all: ${summary(this.totals)}`);
  }
}

const summary = (counts) =>
  Object.entries(counts)
    .map(([state, count]) => `${count} ${state}`)
    .join(', ');

function describe({ message, diff = '', stacks = [] }) {
  const places = stacks.slice(0, 3).map(({ file, line }) => `at ${file}:${line}`);
  return [message.slice(0, 2000), diff.slice(0, 2000), ...places].filter(Boolean).join('\n');
}
