import type { Place } from '../../guards/effects/model.ts';
import { extendsCommand, runsIn } from '../../guards/programs/words.ts';
import { runStep, type RunStep } from '../journal/entries.ts';
import {
  enabledGates,
  reminderLimit,
  type EnabledGates,
  type GateSettings,
} from '../../guards/policy/gate-settings.ts';

const RUNS_NO_TESTS =
  /^(--help|-h|--version|--list|-list|--list-tests|--listTests|--collect-only|--co|--no-run|--dry-run|--just-print|--ignore-scripts|-D(skipTests|maven\.test\.skip)(=true)?)$/;
/** The same, where a word means it in one program only: `make -n` runs nothing, and `pytest -n 4` runs everything. */
const PROGRAM_RUNS_NO_TESTS: readonly [program: RegExp, args: RegExp][] = [
  [/^(make|just)$/, / (-[a-z]{0,2}n|-t|--touch|--recon|--show) /],
  [/^go$/, / -[cn] /],
  [/^gradlew?$/, / (-m|(-x|--exclude-task)[ =](\S*:)?test) /],
  [/^pytest$/, / --(fixtures|markers|setup-plan|setup-only) /],
  [/^tox$/, / (--notest|-[al]|list) /],
  [/^vitest$/, /^ list /],
  [/^jest$/, / --(showConfig|clearCache) /],
];

export interface GateRules extends EnabledGates {
  reminders: number;
  ignore: readonly string[];
  /** The test command that messages suggest. */
  suggestion: string;
  /** Each way to test, as the words of the programs that must all pass. */
  tests: string[][][];
}

/** The words of each program that a configured command runs. */
export function commandPrograms(command: string): string[][] {
  // A backslash before a letter is a Windows path, which bash would swallow.
  const isWindows = /\\[a-z]/i.test(command);
  const place: Place = isWindows
    ? { os: 'windows', cwd: 'C:/project', home: 'C:/home' }
    : { os: 'posix', cwd: '/project', home: '/home' };
  const steps = runsIn(
    command.replace(/[‘’]/g, "'").replace(/[“”]/g, '"'),
    isWindows ? 'powershell' : 'bash',
    place,
  ).map((run) => runStep(run, place.cwd));
  const working = steps.filter(({ kind }) => kind !== 'setup' && kind !== 'plain');
  return (working.length > 0 ? working : steps.slice(-1)).map(({ run }) => run.split(' '));
}

export function gateRules(settings: GateSettings | undefined, commands: readonly string[]): GateRules {
  const enabled = enabledGates(settings);
  const tests = commands.map(commandPrograms).filter((programs) => programs.length > 0);
  return {
    beforeStop: enabled.beforeStop && tests.length > 0,
    beforeCommit: enabled.beforeCommit && tests.length > 0,
    pullRequest: enabled.pullRequest,
    reminders: reminderLimit(settings),
    ignore: settings?.ignore ?? [],
    suggestion: commands[0] ?? '',
    tests,
  };
}

function runsNoTests([program = '', ...args]: readonly string[]): boolean {
  const line = ` ${args.join(' ')} `;
  return PROGRAM_RUNS_NO_TESTS.some(([name, pattern]) => name.test(program) && pattern.test(line));
}

/** The commands that `words` also is: `pnpm vitest` starts vitest, and Gradle's `:app:test` is a `test` task. */
function possibleReadings(words: string[]): string[][] {
  const [program = '', ...args] = words;
  if (program === 'pnpm' || program === 'yarn') return [words, args];
  return /^gradlew?$/.test(program) ? [words, words.map((word) => word.replace(/^.*:/, ''))] : [words];
}

export function runsTestProgram(step: RunStep, wanted: readonly string[]): boolean {
  const typed = step.run.split(' ');
  if (step.elsewhere || typed.some((word) => RUNS_NO_TESTS.test(word) && !wanted.includes(word))) return false;
  return possibleReadings(typed).some(
    (words) => extendsCommand(words, wanted) && (!runsNoTests(words) || runsNoTests(wanted)),
  );
}

export function isTestRun(step: RunStep, rules: GateRules): boolean {
  return rules.tests.some((programs) => programs.some((wanted) => runsTestProgram(step, wanted)));
}
