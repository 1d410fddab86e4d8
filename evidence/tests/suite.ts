// Which tests a run selects, and when one run includes another.
import { UNKNOWN } from '../../guards/effects/model.ts';
import { contains, within } from './folders.ts';
import type { Suite, TestRun } from './model.ts';

const VALUED_FILTER =
  /^(-[kmtgepx]|--?(run|skip)|--(grep|grep-invert|filter|only|exclude|ignore|deselect|shard|project|package|workspace|tests?|bin|example|tag|name)|--(test-?name-?pattern|testPathPatterns?|test-skip-pattern)|-D(it\.)?test|-pl|-(Tag|FullName)Filter)$/i;
const BARE_FILTER =
  /^(-short|--(lf|last-failed|changed|onlyChanged|only-failures|onlyFailures|lib|bins|doc|affected))$/;
const VALUED_EXTRA = /^(--?tags|--features|--config|-c)$/;
const BARE_EXTRA = /^(-race|--(ignored|include-ignored|all-features))$/;
const OTHER_VALUED =
  /^(--(reporter|test-reporter|format|tb|color|pool|import|require|loader|cov|logger)|-(r|o|W|coverprofile|Output))$/;

export function suiteFrom(runner: string, folder: string, args: readonly string[]): Suite {
  const suite: Suite = { runner, targets: [], filters: [], extras: [] };
  for (let at = 0; at < args.length; at++) {
    const arg = args[at]!;
    const [name = '', ...joined] = arg.split('=');
    const value = (): string => (joined.length > 0 ? joined.join('=') : (args[++at] ?? ''));
    // These two letters only tune the run, in these runners.
    const isTuning = (name === '-x' && runner !== 'gradle') || (name === '-p' && runner !== 'cargo');
    if (VALUED_FILTER.test(name) && !isTuning) suite.filters.push(`${name} ${value()}`);
    else if (VALUED_EXTRA.test(name)) suite.extras.push(`${name} ${value()}`);
    else if (BARE_FILTER.test(name)) suite.filters.push(name);
    else if (BARE_EXTRA.test(name)) suite.extras.push(name);
    else if (OTHER_VALUED.test(name)) value();
    else if (!/^[-+]|^\d+[smh]?$|^auto$/.test(arg) && arg !== UNKNOWN) suite.targets.push(target(runner, folder, arg));
  }
  if (suite.targets.length === 0) suite.targets.push(target(runner, folder, '.'));
  return suite;
}

/** A Go package does not include those below it, unless it ends in `...`. */
function target(runner: string, folder: string, arg: string): string {
  const path = within(folder, arg.replace(/\.\.\.$/, '').replaceAll('::', '/'));
  return runner === 'go' && !arg.endsWith('...') ? within(path, '(package)') : path;
}

function includesSuite(wide: Suite, narrow: Suite): boolean {
  return (
    // A `test` task that could not be read is taken to start whichever runner the project has.
    (wide.runner === narrow.runner || (wide.runner === 'task test' && !narrow.runner.startsWith('task '))) &&
    wide.filters.every((filter) => narrow.filters.includes(filter)) &&
    narrow.extras.every((extra) => wide.extras.includes(extra)) &&
    narrow.targets.every((path) => wide.targets.some((folder) => contains(folder, path)))
  );
}

/** Whether `wide` runs every test that `narrow` does. */
export function includesRun(wide: TestRun, narrow: TestRun): boolean {
  if (wide.packages && !(narrow.packages?.every((name) => wide.packages?.includes(name)) ?? false)) return false;
  if (wide.wholeTask !== undefined && wide.wholeTask === narrow.task && contains(wide.folder, narrow.folder))
    return true;
  return narrow.suites.every((suite) => wide.suites.some((each) => includesSuite(each, suite)));
}
