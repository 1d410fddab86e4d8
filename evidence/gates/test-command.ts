import type { GateSettings } from '../../guards/policy/gate-settings.ts';

/** The files at a project's root. */
export interface ProjectFiles {
  names: readonly string[];
  read(name: string): string | undefined;
}

const LOCK_FILES = { 'pnpm-lock.yaml': 'pnpm', 'yarn.lock': 'yarn', 'bun.lock': 'bun run', 'bun.lockb': 'bun run' };

const PYTEST = ['pytest', 'coverage run -m pytest'];
const MAVEN = ['mvn', './mvnw'].flatMap((maven) => ['test', 'verify', 'package'].map((phase) => `${maven} ${phase}`));

/** A file that gives a project away, what it must hold, and the commands that then run the tests. */
const SIGNS: readonly [file: RegExp, holds: RegExp | undefined, ...commands: string[]][] = [
  [/^(GNUm|M|m)akefile$/, /^test\s*:/m, 'make test'],
  [/^\.?[Jj]ustfile$/, /^test\b.*:/m, 'just test'],
  [/^Cargo\.toml$/, undefined, 'cargo test', 'cargo nextest run'],
  [/^go\.mod$/, undefined, 'go test ./...', 'go test'],
  [/^(pytest\.ini|conftest\.py)$/, undefined, ...PYTEST],
  [/^(pyproject\.toml|setup\.cfg|tox\.ini)$/, /\bpytest\b/, ...PYTEST],
  [/^tox\.ini$/, /^\[testenv/m, 'tox'],
  [/^composer\.json$/, /"test"\s*:/, 'composer test'],
  [/^phpunit\.xml(\.dist)?$/, undefined, 'vendor/bin/phpunit', 'php artisan test'],
  [/^\.rspec$/, undefined, 'bundle exec rspec', 'rspec'],
  [/^mix\.exs$/, undefined, 'mix test'],
  [/^pom\.xml$/, undefined, ...MAVEN],
  [/^gradlew$/, undefined, './gradlew test', './gradlew check', './gradlew build'],
  [/\.slnx?$/, undefined, 'dotnet test'],
];

function packageCommands(files: ProjectFiles): string[] {
  let script: unknown;
  try {
    script = (JSON.parse(files.read('package.json') ?? '{}') as { scripts?: { test?: unknown } }).scripts?.test;
  } catch {
    return [];
  }
  // `npm init` leaves a script that only says "no test specified".
  if (typeof script !== 'string' || script.trim() === '' || script.includes('no test specified')) return [];
  const manager = Object.entries(LOCK_FILES).find(([file]) => files.names.includes(file))?.[1];
  return [
    ...(manager ? [`${manager} test`] : []),
    'npm test',
    'pnpm test',
    'yarn test',
    script,
    script.replace('vitest run', 'vitest --run'),
  ];
}

/** The commands of which any one counts as a test run, the one to suggest first. Empty when none is known. */
export function testCommands(settings: GateSettings | undefined, files: ProjectFiles): string[] {
  const configured = settings?.['test-command'];
  if (configured !== undefined) return [configured].flat().map((command) => command.trim());
  const detected = SIGNS.flatMap(([file, holds, ...commands]) =>
    files.names.some((name) => file.test(name) && (holds?.test(files.read(name) ?? '') ?? true)) ? commands : [],
  );
  return [...new Set([...packageCommands(files), ...detected])];
}
