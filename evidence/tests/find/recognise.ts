// Whether a program runs tests, following tasks and scripts down to the runner.
import type { Run } from '../../../guards/effects/model.ts';
import { isScriptRunner, runWords } from '../../../guards/programs/words.ts';
import { pathWithin } from '../../journal/entries.ts';
import { upwards, within } from '../folders.ts';
import type { TestRun } from '../model.ts';
import { opaque, works, type Search, type TestFinder } from './body.ts';
import { runsProgram } from './configured.ts';
import { asTestScript, inScript } from './in-script.ts';
import { inTask } from './in-task.ts';
import { runnerCall, runsNoTests } from './runners.ts';
import { taskCall, whereabouts } from './task-call.ts';

/** Tasks may call each other in a circle. */
const MOST_BODIES = 30;

/** Where an option such as `--prefix` leads. Undefined for outside the project. */
function namedFolder(named: string, start: string, root: string): string | undefined {
  const path = named.replaceAll('\\', '/');
  const folder = /^([a-z]:)?\//i.test(path) ? pathWithin(root, path) : within(start, path);
  return folder === undefined || /^\.\.(\/|$)/.test(folder) ? undefined : folder;
}

function inWords(run: Run, typed: readonly string[], start: string, search: Search): TestRun | undefined {
  const { project } = search;
  const place = whereabouts(typed);
  const given = namedFolder(place.folder ?? '.', start, search.root);
  if (given === undefined) return undefined;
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
  const test = find(run, folder, { ...finder, root, find, budget: { bodies: MOST_BODIES } });
  const isWanted = finder.configured.length > 0 ? Boolean(test?.parts.length) : !run.via.includes('ssh');
  return isWanted ? test : undefined;
}
