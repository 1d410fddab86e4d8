// Whether a program runs tests, following tasks and scripts down to the runner.
import { UNKNOWN, type Run } from '../../../guards/effects/model.ts';
import { resolvePath } from '../../../guards/effects/paths.ts';
import { programKind } from '../../../guards/programs/kinds.ts';
import { isScriptRunner, runsIn, runWords } from '../../../guards/programs/words.ts';
import { pathWithin } from '../../journal/entries.ts';
import { parentFolder, upwards, within } from '../folders.ts';
import type { Project, TestRun } from '../model.ts';
import { suiteFrom } from '../suite.ts';
import { runsProgram, type ConfiguredProgram } from './configured.ts';
import { runnerCall, runsNoTests } from './runners.ts';
import { taskBody } from './task-bodies.ts';
import { taskCall, whereabouts, type TaskCall } from './task-call.ts';
import { isPlaceholder, TEST_SCRIPT } from './usual-command.ts';

const ROOT = '/project';
/** Tasks may call each other in a circle. */
const MOST_BODIES = 30;
const TEST_TASK = /^(tests?|specs?|unit|e2e|integration|coverage)($|[:_-])|[:_-]tests?$/;
const NOT_A_RUN =
  /[:_-](lint|types?|typecheck|format|fmt|build|setup|clean|install|report|list)$|^(build|lint|clean|gen\w*|setup)[:_-]/;
const MAY_TEST = /^(check|ci|verify|all|validate|pre-?commit)($|[:_-])/;
const OWN_PROGRAM = /^(node|tsx|ts-node|python|ruby|perl|php|sh|bash|zsh|pwsh|powershell)$/;

export interface TestFinder {
  project: Project;
  /** Where there are any, nothing else is a test run. */
  configured: readonly ConfiguredProgram[];
}

interface Search extends TestFinder {
  /** In the form that the run's paths have. */
  root: string;
  budget: { bodies: number };
}

/** Tests that Valox can name but not see into. */
function opaque(name: string, folder: string, args: readonly string[]): TestRun {
  return { folder, suites: [suiteFrom(name, folder, args)], parts: [], passesStatusOn: true, closer: '*' };
}

const works = (run: Run): boolean => !['setup', 'plain'].includes(programKind(run));

function bodyRuns(script: string, folder: string, shell: Run['shell'] = 'bash'): Run[] {
  return runsIn(script, shell, { os: 'posix', cwd: `${ROOT}/${folder}`, home: '/home' });
}

/** The tests that a script's programs run, as one run. `home` stands in for a folder that is only known as it runs. */
function inBody(runs: readonly Run[], home: string, args: readonly string[], search: Search): TestRun | undefined {
  if (--search.budget.bodies < 0) return undefined;
  const found = runs.flatMap((run) => {
    const given = { ...run, args: [...run.args.filter((arg) => arg !== UNKNOWN), ...args] };
    const test = find(given, pathWithin(ROOT, run.cwd) ?? home, { ...search, root: ROOT });
    return test && !test.unconfirmed ? [{ run, test }] : [];
  });
  const [first, last] = [found[0], found.at(-1)];
  if (!first || !last) return undefined;
  const passesStatusOn = found.every(({ run, test }) => run.decidesStatus && test.passesStatusOn);
  return {
    ...(found.length === 1
      ? first.test
      : { folder: found.every(({ test }) => test.folder === first.test.folder) ? first.test.folder : home }),
    suites: found.flatMap(({ test }) => test.suites),
    parts: found.flatMap(({ test }) => test.parts),
    passesStatusOn,
    closer: runs.findLast(works) === last.run && !last.run.pipedTo ? last.test.closer : undefined,
    keepsGoing: found.some(({ test }) => test.keepsGoing) || (found.length > 1 && !passesStatusOn),
    rewrites:
      first.test.rewrites || runs.slice(0, runs.indexOf(first.run)).some((run) => programKind(run) === 'change'),
  };
}

/** The project's own test program, in a body that starts no known runner. */
function ownProgram(runs: readonly Run[]): Run | undefined {
  return runs.findLast(
    (run) => works(run) && (OWN_PROGRAM.test(run.program) || run.path !== undefined || programKind(run) === 'unknown'),
  );
}

function inTask(task: string, call: TaskCall, folder: string, search: Search): TestRun | undefined {
  const body = call.definedBy && taskBody(search.project, call.definedBy, task, folder);
  const isNamed = TEST_TASK.test(task) && !NOT_A_RUN.test(task);
  const named = {
    task,
    wholeTask: call.args.every((arg) => /^--(silent|run|ci|watch=false)$/.test(arg)) ? task : undefined,
  };
  if (!body) {
    const test = { ...opaque(`task ${task}`, folder, call.args), ...named };
    return isNamed ? test : MAY_TEST.test(task) ? { ...test, unconfirmed: true } : undefined;
  }
  if (body.script === undefined || isPlaceholder(body.script)) return undefined;
  const runs = bodyRuns(body.script, body.folder);
  const inner = inBody(runs, body.folder, call.args, search);
  // The project's `test` task speaks for its whole folder, wherever it goes to run them.
  if (inner) return { ...inner, ...named, ...(task === 'test' && { folder: body.folder, packages: undefined }) };
  const own = ownProgram(runs);
  if (task !== 'test' && !(isNamed && own)) return undefined;
  const test = opaque(own ? runWords(own).join(' ') : `task ${task}`, body.folder, call.args);
  return { ...test, ...named, passesStatusOn: own?.decidesStatus ?? true };
}

function inScript(run: Run, folder: string, search: Search): TestRun | undefined {
  const at = /^((ba|z|da)?sh|pwsh|powershell)$/.test(run.program) ? run.args.findIndex((arg) => arg[0] !== '-') : -1;
  const full =
    at < 0
      ? run.path
      : resolvePath(run.args[at]!, { os: /^[a-z]:/i.test(run.cwd) ? 'windows' : 'posix', cwd: run.cwd, home: '' });
  const path = full && pathWithin(search.root, full);
  const script = path && search.project.read(path);
  if (!script) return undefined;
  const args = run.args.slice(at + 1);
  const home = parentFolder(path).replace(/(^|\/)(scripts?|bin|ci|tools|tests?)$/, '');
  const shell = /\.ps1$/i.test(path) ? 'powershell' : /\.(cmd|bat)$/i.test(path) ? 'cmd' : 'bash';
  const isShell = !script.startsWith('#!') || /^#!.*\b((ba|z|da)?sh|pwsh)\b/.test(script);
  const runs = isShell ? bodyRuns(script.replace(/^(#!\S+ -\w*e\w*)/, 'set -e #'), folder, shell) : [];
  const inner = inBody(runs, home, args, search);
  if (!TEST_SCRIPT.test(path)) return inner;
  if (inner) return { ...inner, folder: home, packages: undefined };
  const own = ownProgram(runs);
  return isShell && !own ? undefined : { ...opaque(path, home, args), passesStatusOn: own?.decidesStatus ?? true };
}

/** The program that the `test` script starts counts when it is started by hand. */
function asTestScript(words: readonly string[], folder: string, { project }: Search): TestRun | undefined {
  if (!OWN_PROGRAM.test(words[0] ?? '')) return undefined;
  const body = taskBody(project, 'npm', 'test', folder);
  const runs = body?.script && body.folder === folder ? bodyRuns(body.script, folder).filter(works) : [];
  const wanted = runs.length > 0 ? runWords(runs.at(-1)!) : [];
  if (wanted.length < 2 || !wanted.every((word, at) => words[at] === word)) return undefined;
  return opaque(wanted.join(' '), folder, words.slice(wanted.length));
}

function inWords(run: Run, typed: readonly string[], start: string, search: Search): TestRun | undefined {
  const { project } = search;
  const place = whereabouts(typed);
  const given =
    place.folder === undefined
      ? start
      : (pathWithin(search.root, place.folder.replaceAll('\\', '/')) ?? within(start, place.folder));
  if (
    /^\.\.(\/|$)/.test(given) ||
    (/^([a-z]:)?[\\/]/i.test(place.folder ?? '') &&
      pathWithin(search.root, place.folder!.replaceAll('\\', '/')) === undefined)
  )
    return undefined;
  const [only] = place.packages.length === 1 ? place.packages.map((name) => within(given, name)) : [];
  const isFolder = only !== undefined && project.names(only).includes('package.json');
  const folder = isFolder ? only : given;
  const packages = isFolder || place.packages.length === 0 ? undefined : place.packages;
  const isSpread = place.everywhere || packages !== undefined;

  // `bun test` is a runner, and `bun run test` a script.
  const runner = run.program === 'bun' && run.args.includes('run') ? undefined : runnerCall(place.words);
  if (runner) {
    const crate =
      runner.runner === 'cargo'
        ? upwards(folder).find((each) => project.names(each).includes('Cargo.toml'))
        : undefined;
    const test = opaque(runner.runner, crate ?? folder, runner.args);
    return { ...test, packages, closer: runner.isKnown ? runner.runner : '*' };
  }
  const call = taskCall(place.words);
  if (!call) return undefined;
  const tests = call.tasks.flatMap(
    (task) => inTask(task, isSpread ? { ...call, definedBy: undefined } : call, folder, search) ?? [],
  );
  const [first] = tests;
  if (!first)
    return isScriptRunner(run.program) && run.program !== 'npm' && place.words[0] === run.program
      ? inWords(run, place.words.slice(1), folder, search)
      : undefined;
  return {
    ...first,
    suites: tests.flatMap(({ suites }) => suites),
    parts: tests.flatMap(({ parts }) => parts),
    passesStatusOn: tests.every((test) => test.passesStatusOn),
    closer: call.tasks.at(-1) === tests.at(-1)?.task ? tests.at(-1)?.closer : undefined,
    packages: packages ?? first.packages,
    keepsGoing: first.keepsGoing || (isSpread && run.program === 'npm') || /^(turbo|nx|lerna|run-p)$/.test(run.program),
  };
}

function find(run: Run, folder: string, search: Search): TestRun | undefined {
  const words = runWords(run);
  const parts = search.configured.filter((program) => runsProgram(words, program));
  if (
    parts.length === 0 &&
    (!works(run) || runsNoTests(words) || (isScriptRunner(run.program) && runsNoTests(words.slice(1))))
  )
    return undefined;
  const found =
    inWords(run, words, folder, search) ?? inScript(run, folder, search) ?? asTestScript(words, folder, search);
  const [part] = parts;
  if (!part) return found;
  const { folder: named } = whereabouts(words);
  if (!found && named !== undefined && !part.words.includes(named)) return undefined;
  const added = words.filter((word) => !part.words.includes(word));
  const test = found ?? opaque(part.words.join(' '), folder, added);
  // Run as the policy gives it, it speaks for the whole project.
  const place = whereabouts([run.program, ...added]);
  const isAsGiven = folder === part.folder && place.folder === undefined && place.packages.length === 0;
  return {
    ...test,
    ...(isAsGiven && { folder: '', packages: undefined }),
    unconfirmed: undefined,
    parts: [...test.parts, ...parts.map((each) => each.words.join(' '))],
  };
}

/** `folder` is where it runs, and `root` the project's root in the form that effects use. */
export function recogniseTests(run: Run, folder: string, root: string, finder: TestFinder): TestRun | undefined {
  const test = find(run, folder, { ...finder, root, budget: { bodies: MOST_BODIES } });
  const isWanted = finder.configured.length > 0 ? Boolean(test?.parts.length) : !run.via.includes('ssh');
  return isWanted ? test : undefined;
}
