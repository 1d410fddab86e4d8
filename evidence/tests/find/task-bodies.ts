// What a task runs, read from the file that defines it and written as one shell script.
import { parse as parseToml } from 'smol-toml';
import { fields, parseFields, valueAt, type Fields } from '../../../core/formats/records.ts';
import { quietly } from '../../../core/quietly.ts';
import { upwards, within } from '../folders.ts';
import type { Project } from '../model.ts';
import type { TaskCall } from './task-call.ts';

type Read = (name: string) => string | undefined;

const texts = (value: unknown): string[] => [value].flat().filter((each) => typeof each === 'string');
const toml = (text: string | undefined): Fields => quietly(() => parseToml(text ?? '')) ?? {};
const firstOf = (read: Read, ...names: string[]): string | undefined => names.map(read).find(Boolean);

/** Each in a shell of its own, stopping at the first failure. */
function inTurn(commands: readonly string[]): string | undefined {
  return commands.map((command) => `(\n${command}\n)`).join(' && ') || undefined;
}

/** A rule of a Makefile or a justfile: a name, what it needs first, and indented lines. */
function recipe(text: string | undefined, program: string, task: string): string | undefined {
  const lines = text?.replace(/\\\n/g, ' ').split('\n') ?? [];
  const at = lines.findIndex((line) => /^@?([\w./-][^:#]*):(?![:=]*=)/.exec(line)?.[1]?.split(/\s+/).includes(task));
  if (at < 0) return undefined;
  const [needs = '', inline] = lines[at]!.replace(/^[^:]*:+|#.*/g, '').split(';');
  const end = lines.findIndex((line, index) => index > at && /^[^\s#]/.test(line));
  const body = [inline ?? '', ...lines.slice(at + 1, end < 0 ? undefined : end)].map((line) => line.trim());
  const assigned = (name: string): string | undefined =>
    name === 'MAKE' ? 'make' : new RegExp(`^${name}\\s*[:?]?=\\s*"?([^"#$\\n]*)"?$`, 'm').exec(text ?? '')?.[1];
  const commands = body
    .filter((line) => line !== '' && !/^@?#/.test(line))
    .map((line) => line.replace(/\$[({](\w+)[)}]|\{\{\s*(\w+)\s*\}\}/g, (_, a, b) => assigned(a ?? b) ?? '$UNSET'))
    .map((line) => (/^@?-/.test(line) ? `${line.replace(/^[@-]+/, '')} || true` : line.replace(/^@/, '')));
  const needed = (needs.match(/(?<!\S)[\w:-]+(?!\S)/g) ?? []).map((name) => `${program} ${name}`);
  return inTurn([...needed, ...commands]);
}

function miseTask(read: Read, task: string): string | undefined {
  const files = ['mise.toml', '.mise.toml', '.config/mise.toml', '.mise/config.toml', '.config/mise/config.toml'];
  const found = files.map((name) => valueAt(toml(read(name)), ['tasks', task])).find(Boolean);
  const { run = found, depends, dir } = fields(found);
  const scripts = texts(run).map((script) =>
    ['set -e', ...texts(dir).map((path) => `cd '${path}'`), script].join('\n'),
  );
  const folders = ['mise-tasks', '.mise-tasks', 'mise/tasks', '.mise/tasks', '.config/mise/tasks'];
  const path = task.replaceAll(':', '/');
  return (
    inTurn([...texts(depends).map((name) => `mise run ${name}`), ...scripts]) ??
    firstOf(read, ...folders.flatMap((folder) => [`${folder}/${path}`, `${folder}/${path}/_default`]))
  );
}

function pythonTask(read: Read, task: string): string | undefined {
  const tools = toml(read('pyproject.toml')).tool;
  const found = valueAt(tools, ['poe', 'tasks', task]) ?? valueAt(tools, ['pdm', 'scripts', task]);
  if (Array.isArray(found)) return inTurn(texts(found).map((name) => `poe ${name}`));
  return texts(fields(found).cmd ?? fields(found).shell ?? found)[0];
}

const inJson = (text: string | undefined, ...keys: string[]): string[] => texts(valueAt(parseFields(text), keys));

const READERS: Record<NonNullable<TaskCall['definedBy']>, (read: Read, task: string) => string | undefined> = {
  npm: (read, task) => inJson(read('package.json'), 'scripts', task)[0],
  deno: (read, task) => inJson(read('deno.json'), 'tasks', task)[0],
  composer: (read, task) =>
    inTurn(
      inJson(read('composer.json'), 'scripts', task).map((line) =>
        line.replace(/^@(php )?/, (_, php) => (php ? '' : 'composer ')),
      ),
    ),
  make: (read, task) => recipe(firstOf(read, 'GNUmakefile', 'makefile', 'Makefile'), 'make', task),
  just: (read, task) => recipe(firstOf(read, 'justfile', 'Justfile', '.justfile'), 'just', task),
  mise: miseTask,
  python: pythonTask,
};

export interface TaskBody {
  /** Where it is defined, which is where it runs. */
  folder: string;
  /** Absent where a package.json was found and has no such script. */
  script?: string;
}

/** Undefined where no definition was found. Every tool but make also looks in the folders above. */
export function taskBody(
  project: Project,
  tool: keyof typeof READERS,
  task: string,
  start: string,
): TaskBody | undefined {
  for (const folder of tool === 'make' ? [start] : upwards(start)) {
    const script = READERS[tool]((name) => project.read(within(folder, name)), task);
    if (script !== undefined || (tool === 'npm' && project.names(folder).includes('package.json')))
      return { folder, script };
  }
  return undefined;
}
