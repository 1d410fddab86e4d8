// The programs that run tests themselves.

/** A runner's name, and the words that start it. Whatever follows them is its arguments. */
const RUNNERS: readonly [runner: string, start: RegExp][] = [
  ['go', /^go (-C \S+ )?test |^gotestsum /],
  ['cargo', /^cargo (\+\S+ )?(test|t|nextest run) /],
  ['pytest', /^(pytest|py\.test|coverage run -m pytest) /],
  ['unittest', /^(unittest( discover)?|coverage run -m unittest|(python )?(\S*\/)?manage\.py test|django-admin test) /],
  ['vitest', /^vitest (?!(list|init|bench|typecheck) )(run )?/],
  ['jest', /^(jest|react-scripts test) /],
  ['node', /^(node|tsx) (?=(\S+ )*?--test )/],
  ['bun', /^bun test /],
  ['deno', /^deno test /],
  ['mocha', /^mocha /],
  ['playwright', /^playwright test /],
  ['rspec', /^rspec /],
  ['minitest', /^rails test /],
  ['exunit', /^mix test /],
  ['bats', /^bats /],
  ['phpunit', /^(phpunit|pest|php artisan test) /],
  ['dotnet', /^dotnet test /],
  ['maven', /^mvnw? (?=(\S+ )*?(test|verify|package|install) )/],
  ['gradle', /^gradlew? (?=(\S+ )*?(\S*:)?(test\w*|\w+Test|check|build) )/],
  ['ctest', /^ctest /],
  ['pester', /^invoke-pester /],
  [
    '',
    /^(tox|nox|ava|tap|jasmine|nose2|cypress run|karma start|(swift|dart|flutter|sbt|bazel|ng|meson|stack|cabal|hatch|lein) test|zig build test) /,
  ],
];
/** Words that name what to do, and so select no tests. */
const GOALS: Record<string, RegExp> = {
  maven: /^(clean|test|verify|package|install)$/,
  gradle: /^(clean|test|check|build)$/,
};

const RUNS_NO_TESTS =
  /^(--help|-h|--version|--list|-list|--list-tests|--listTests|--collect-only|--co|--no-run|--dry-run|--just-print|--ignore-scripts|-D(skipTests|maven\.test\.skip)(=true)?)$/;
/** The same, where a word means it in one program only: `make -n` runs nothing, and `pytest -n 4` runs everything. */
const PROGRAM_RUNS_NO_TESTS: readonly [program: RegExp, args: RegExp][] = [
  [/^make$/, / (-[a-z]{0,2}n|-t|--touch|--recon) /],
  // After the task's name, an option is the task's own.
  [/^(just|mise|task)$/, /^( run| -\S+)* (-n|--show|--dry|--summary) /],
  [/^task$/, / --(dry|summary|status) /],
  [/^go$/, / (-[cn]|-list=\S*|-count[ =]0) /],
  [/^gradlew?$/, / (-m|(-x|--exclude-task)[ =](\S*:)?test) /],
  [/^pytest$/, / --(fixtures|markers|setup-plan|setup-only) /],
  [/^(tox|nox)$/, / (--notest|-[al]|list|(-e|-s) (lint|docs|format|type\w*|mypy)) /],
  [/^vitest$/, /^ list /],
  [/^jest$/, / --(showConfig|clearCache) /],
  [/^ctest$/, / -N /],
  [/^turbo$/, / --dry(-run)?(=\w+)? /],
];

export function runsNoTests([program = '', ...args]: readonly string[]): boolean {
  const line = ` ${args.join(' ')} `;
  return (
    args.some((word) => RUNS_NO_TESTS.test(word)) ||
    PROGRAM_RUNS_NO_TESTS.some(([name, pattern]) => name.test(program) && pattern.test(line))
  );
}

export interface RunnerCall {
  runner: string;
  /** Its closing summary can be read. */
  isKnown: boolean;
  args: string[];
}

export function runnerCall(words: readonly string[]): RunnerCall | undefined {
  const line = `${words.map((word) => word.replace(/\s/g, '_') || '_').join(' ')} `;
  for (const [name, start] of RUNNERS) {
    const taken = start.exec(line)?.[0].trimEnd().split(' ').length;
    if (taken === undefined) continue;
    const args = words
      .slice(taken)
      .filter((word) => !GOALS[name]?.test(word) && !(name === 'node' && word === '--test'));
    return { runner: name || words[0]!, isKnown: name !== '', args };
  }
  return undefined;
}
