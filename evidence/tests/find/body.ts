// The tests that the text of a task or a script runs.
import { UNKNOWN, type Run } from '../../../guards/effects/model.ts';
import { programKind } from '../../../guards/programs/kinds.ts';
import { runsIn } from '../../../guards/programs/words.ts';
import { pathWithin } from '../../journal/entries.ts';
import type { Project, TestRun } from '../model.ts';
import { suiteFrom } from '../suite.ts';
import type { ConfiguredProgram } from './configured.ts';

const ROOT = '/project';
export const OWN_PROGRAM = /^(node|tsx|ts-node|python|ruby|perl|php|sh|bash|zsh|pwsh|powershell)$/;

export interface TestFinder {
  project: Project;
  /** Where there are any, nothing else is a test run. */
  configured: readonly ConfiguredProgram[];
}

export interface Search extends TestFinder {
  /** In the form that the run's paths have. */
  root: string;
  budget: { bodies: number };
  /** Recognises one program, for the bodies that lead back to it. */
  find: (run: Run, folder: string, search: Search) => TestRun | undefined;
}

/** Tests that Valox can name but not see into. */
export function opaque(name: string, folder: string, args: readonly string[]): TestRun {
  return { folder, suites: [suiteFrom(name, folder, args)], parts: [], passesStatusOn: true, closer: '*' };
}

export const works = (run: Run): boolean => !['setup', 'plain'].includes(programKind(run));

export function bodyRuns(script: string, folder: string, shell: Run['shell'] = 'bash'): Run[] {
  return runsIn(script, shell, { os: 'posix', cwd: `${ROOT}/${folder}`, home: '/home' });
}

/** The tests that a script's programs run, as one run. `home` stands in for a folder that is only known as it runs. */
export function inBody(
  runs: readonly Run[],
  home: string,
  args: readonly string[],
  search: Search,
): TestRun | undefined {
  if (--search.budget.bodies < 0) return undefined;
  const found = runs.flatMap((run) => {
    const given = { ...run, args: [...run.args.filter((arg) => arg !== UNKNOWN), ...args] };
    const test = search.find(given, pathWithin(ROOT, run.cwd) ?? home, { ...search, root: ROOT });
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
export function ownProgram(runs: readonly Run[]): Run | undefined {
  return runs.findLast(
    (run) => works(run) && (OWN_PROGRAM.test(run.program) || run.path !== undefined || programKind(run) === 'unknown'),
  );
}
