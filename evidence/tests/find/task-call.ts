// What a task runner or a workspace tool was asked to run, and where.

export interface TaskCall {
  /** Whose files define the tasks. Absent where each package of a workspace has its own. */
  definedBy?: 'npm' | 'make' | 'just' | 'mise' | 'composer' | 'deno' | 'python';
  tasks: string[];
  /** What is passed on to the task. */
  args: string[];
}

export interface Whereabouts {
  /** From where the command ran. */
  folder?: string;
  /** Names or folders. */
  packages: string[];
  /** Every package of a workspace. */
  everywhere: boolean;
  /** The words that are left. */
  words: string[];
}

/** For each program: its options that name a folder, and those that name a package. */
const PLACE_OPTIONS: Record<string, [folder: string, packages: string]> = {
  npm: ['--prefix -C', '-w --workspace'],
  pnpm: ['--dir -C --prefix', '--filter -F'],
  yarn: ['--cwd', '--workspace'],
  bun: ['--cwd', '--filter -F'],
  make: ['-C --directory', ''],
  just: ['-d --working-directory', ''],
  task: ['-d --dir', ''],
  mise: ['-C --cd', ''],
  composer: ['-d --working-dir', ''],
  go: ['-C', ''],
  cargo: ['--manifest-path', '-p --package'],
  vitest: ['--root --dir', ''],
  mvn: ['', '-pl --projects'],
  mvnw: ['', '-pl --projects'],
  turbo: ['--cwd', '--filter -F'],
  lerna: ['', '--scope'],
  nx: ['', '-p --projects'],
};

export function whereabouts([program = '', ...args]: readonly string[]): Whereabouts {
  const [folders = [], packages = []] = Object.hasOwn(PLACE_OPTIONS, program)
    ? PLACE_OPTIONS[program]!.map((list) => list.split(' ').filter(Boolean))
    : [];
  const found: Whereabouts = { packages: [], everywhere: false, words: [program] };
  for (let at = 0; at < args.length; at++) {
    const [name = '', joined] = args[at]!.split(/=(.*)/);
    if (folders.includes(name)) found.folder = (joined ?? args[++at])?.replace(/Cargo\.toml$/, '');
    else if (packages.includes(name)) found.packages.push(...(joined ?? args[++at] ?? '').split(','));
    else if (/^(npm|pnpm)$/.test(program) && /^(-r|--recursive|-ws|--workspaces)$/.test(name)) found.everywhere = true;
    else found.words.push(args[at]!);
  }
  // `nx test web` and `nx run web:test`
  const [, verb, subject] = found.words;
  if (program === 'nx' && verb === 'run' && subject?.includes(':')) {
    const [project = '', task = ''] = subject.split(':');
    return { ...found, packages: [project], words: [program, task, ...found.words.slice(3)] };
  }
  if (program === 'nx' && subject !== undefined && subject[0] !== '-' && !/^(run-many|affected)$/.test(verb ?? ''))
    return { ...found, packages: [subject], words: found.words.toSpliced(2, 1) };
  return found;
}

/** A program, the words that may come before a task's name, and whose files define it. */
const TASK_RUNNERS: readonly [program: RegExp, verbs: RegExp, definedBy?: TaskCall['definedBy']][] = [
  [/^(npm|pnpm|yarn|bun|run-s|run-p|npm-run-all)$/, /^(run|workspaces|foreach)$/, 'npm'],
  [/^g?make$/, /^\d+$/, 'make'],
  [/^just$/, /^$/, 'just'],
  [/^mise$/, /^(run|r)$/, 'mise'],
  [/^composer$/, /^run(-script)?$/, 'composer'],
  [/^deno$/, /^task$/, 'deno'],
  [/^(poe|pdm)$/, /^run$/, 'python'],
  [/^(task|rake|invoke|inv|mage|pixi|hatch|turbo|lerna|moon|rush|nx)$/, /^(run|run-many|affected)$/],
];
const TAKES_MANY = /^(g?make|rake|task|turbo|nx|run-s|run-p|npm-run-all)$/;

export function taskCall([program = '', ...rest]: readonly string[]): TaskCall | undefined {
  if (program === 'node' && rest[0] === '--run') return taskCall(['npm', ...rest.slice(1)]);
  const [, verbs, definedBy] = TASK_RUNNERS.find(([name]) => name.test(program)) ?? [];
  if (!verbs) return undefined;
  const words = program === 'nx' ? rest.map((word) => word.replace(/^--targets?=/, '')) : rest;
  const isName = (word: string): boolean => word[0] !== '-' && !word.includes('=') && !verbs.test(word);
  const first = words.findIndex(isName);
  if (first < 0) return undefined;
  const args = TAKES_MANY.test(program) ? words.filter((word) => /^\w+=/.test(word)) : words.slice(first + 1);
  const tasks = TAKES_MANY.test(program) ? words.filter(isName) : [words[first]!];
  return { definedBy: rest.includes('workspaces') ? undefined : definedBy, tasks, args };
}
