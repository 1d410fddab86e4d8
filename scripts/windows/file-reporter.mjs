// Prints each failure at once, and each file's counts as it ends, so that a run of hours is of use before it is over.
const STATES = ['passed', 'failed', 'skipped'];

function counts(files) {
  const states = files.flatMap((file) => [...file.children.allTests()].map((test) => test.result().state));
  return STATES.map((state) => `${states.filter((each) => each === state).length} ${state}`).join(', ');
}

function printFailure(where, { message, diff = '', stacks = [], cause }) {
  const places = stacks.slice(0, 3).map(({ file, line }) => `at ${file}:${line}`);
  const story = [message.slice(0, 2000), diff.slice(0, 2000), ...places].filter(Boolean).join('\n');
  console.log(`  × ${where}\n${story.replace(/^/gm, '      ')}`);
  if (cause?.message) printFailure('because', cause);
}

export default class FileReporter {
  onTestCaseResult(test) {
    for (const error of test.result().errors ?? []) printFailure(test.fullName, error);
  }

  onTestModuleEnd(file) {
    for (const suite of [file, ...file.children.allSuites()])
      for (const error of suite.errors()) printFailure(suite.fullName ?? file.relativeModuleId, error);
    const seconds = Math.round(file.diagnostic().duration / 1000);
    console.log(`${file.ok() ? 'ok  ' : 'FAIL'} ${file.relativeModuleId}: ${counts([file])} in ${seconds} s`);
  }

  onTestRunEnd(files, errors) {
    for (const error of errors) printFailure('outside any test', error);
    console.log(`In all: ${counts(files)}`);
  }
}
