// The command to suggest where the policy names none. A folder without one is not known to have tests.
import { parentFolder, upwards, within } from '../folders.ts';
import type { Project } from '../model.ts';
import { taskBody } from './task-bodies.ts';

const LOCK_FILES = { 'pnpm-lock.yaml': 'pnpm', 'yarn.lock': 'yarn', 'bun.lock': 'bun run', 'bun.lockb': 'bun run' };
const TASK_COMMANDS = {
  mise: 'mise run test',
  just: 'just test',
  make: 'make test',
  composer: 'composer test',
  deno: 'deno task test',
} as const;

/** A script whose place and name say that it runs the tests. */
export const TEST_SCRIPT = /(^|\/)((scripts?|bin|ci|tools)\/)?(run[-_]?)?tests?(\.(sh|bash|ps1|cmd|bat))?$/;
const USUAL_SCRIPTS = [
  'script/test',
  'scripts/test',
  'scripts/test.sh',
  'bin/test',
  'test.sh',
  'run-tests.sh',
  'run_tests.sh',
];

/** A file that gives a project away, what it must hold, and the command that then runs the tests. */
const SIGNS: readonly [file: RegExp, holds: RegExp | undefined, command: string][] = [
  [/^[Tt]askfile(\.dist)?\.ya?ml$/, /^ {1,4}test:/m, 'task test'],
  [/^turbo\.json$/, /"test"\s*:/, 'npx turbo run test'],
  [/^nx\.json$/, undefined, 'npx nx run-many -t test'],
  [/^Cargo\.toml$/, undefined, 'cargo test'],
  [/^go\.mod$/, undefined, 'go test ./...'],
  [/^(pytest\.ini|conftest\.py)$/, undefined, 'pytest'],
  [/^(pyproject\.toml|setup\.cfg|tox\.ini|requirements[\w-]*\.txt)$/, /\bpytest\b/, 'pytest'],
  [/^tox\.ini$/, /^\[testenv/m, 'tox'],
  [/^noxfile\.py$/, undefined, 'nox'],
  [/^manage\.py$/, /django/, 'python manage.py test'],
  [/^phpunit\.xml(\.dist)?$/, undefined, 'vendor/bin/phpunit'],
  [/^\.rspec$/, undefined, 'bundle exec rspec'],
  [/^Rakefile$/, /TestTask|task :test\b/, 'bundle exec rake test'],
  [/^mix\.exs$/, undefined, 'mix test'],
  [/^pom\.xml$/, undefined, 'mvn test'],
  [/^gradlew$/, undefined, './gradlew test'],
  [/\.slnx?$/, undefined, 'dotnet test'],
  [/^Package\.swift$/, /testTarget/, 'swift test'],
];

/** `npm init` leaves a script that only says "no test specified". */
export function isPlaceholder(script: string): boolean {
  return script.trim() === '' || /^echo\b.*\bno tests?\b/i.test(script);
}

function commandIn(project: Project, folder: string): string | undefined {
  const hasTask = (tool: Parameters<typeof taskBody>[1]): boolean => {
    const body = taskBody(project, tool, 'test', folder);
    return body?.folder === folder && !isPlaceholder(body.script ?? '');
  };
  const names = project.names(folder);
  if (hasTask('npm')) {
    const near = upwards(folder).flatMap((each) => project.names(each));
    return `${Object.entries(LOCK_FILES).find(([file]) => near.includes(file))?.[1] ?? 'npm'} test`;
  }
  const tool = (Object.keys(TASK_COMMANDS) as (keyof typeof TASK_COMMANDS)[]).find(hasTask);
  if (tool) return TASK_COMMANDS[tool];
  const script = USUAL_SCRIPTS.find((path) => project.read(within(folder, path))?.startsWith('#!'));
  if (script) return `./${script}`;
  return SIGNS.find(([file, holds]) =>
    names.some((name) => file.test(name) && (holds?.test(project.read(within(folder, name)) ?? '') ?? true)),
  )?.[2];
}

export interface UsualCommand {
  command: string;
  folder: string;
}

/** The nearest way to test all of `paths` at once. */
export function usualCommand(project: Project, paths: readonly string[]): UsualCommand | undefined {
  for (const folder of upwards(parentFolder(paths[0] ?? ''))) {
    const command = paths.every((path) => folder === '' || path.startsWith(`${folder}/`)) && commandIn(project, folder);
    if (command) return { command, folder };
  }
  return undefined;
}
