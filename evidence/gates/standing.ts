// Whether changed code has passed its tests. The live gates and `score` both ask this.
import { cached } from '../../core/cached.ts';
import { wildcardMatches } from '../../guards/builtin/support/wildcard.ts';
import { runSteps, type CallEntry, type TestEvidence } from '../journal/entries.ts';
import { contains, parentFolder, upwards, within } from '../tests/folders.ts';
import type { RunOutcome, TestRun } from '../tests/model.ts';
import { runOutcome } from '../tests/outcome/outcome.ts';
import { includesRun } from '../tests/suite.ts';
import type { GateRules } from './rules.ts';

export interface RunRecord extends TestEvidence {
  test: TestRun;
  outcome: RunOutcome;
}

export function runRecords(call: CallEntry): RunRecord[] {
  const { command, at, id } = call;
  return runSteps(call).flatMap((step) =>
    step.test && !step.test.unconfirmed
      ? [{ command: command ?? step.run, at, id, test: step.test, outcome: runOutcome(step, call) }]
      : [],
  );
}

export interface Standing {
  /** `uncovered`: something passed, but not where this code is. */
  state: RunOutcome | 'not-run' | 'uncovered';
  /** The files that lack a pass. */
  paths: string[];
  /** The run that `state` describes. */
  run?: RunRecord;
}

function isPackage(folder: string, pattern: string, { project }: GateRules): boolean {
  const manifest = project.read(within(folder, 'package.json')) ?? project.read(within(folder, 'Cargo.toml')) ?? '';
  const declared = /^\s*\{?\s*"?name"?\s*[:=]\s*"([^"]+)"/m.exec(manifest)?.[1] ?? '';
  const wanted = pattern.replace(/^(\.\.\.|\.\/|:)|\.\.\.$/g, '');
  return [declared, declared.replace(/^@.*\//, ''), folder, folder.replace(/^.*\//, '')].some(
    (name) => name !== '' && wildcardMatches(wanted, name),
  );
}

function covers({ folder, packages }: TestRun, path: string, rules: GateRules): boolean {
  if (!contains(folder, path)) return false;
  return packages?.some((name) => upwards(parentFolder(path)).some((each) => isPackage(each, name, rules))) ?? true;
}

/** Of `paths`, those that anything is known to test: the project says how, or a run has. */
export function testablePaths(paths: readonly string[], runs: readonly RunRecord[], rules: GateRules): string[] {
  const hasCommand = cached((folder: string) => rules.commandFor([within(folder, 'file')]) !== undefined);
  const ran = runs.filter(({ outcome }) => outcome === 'passed' || outcome === 'failed');
  return paths.filter((path) => hasCommand(parentFolder(path)) || ran.some(({ test }) => covers(test, path, rules)));
}

/** `runs` are those of the present code, oldest first. A failure stands until that run, or a wider one, passes. */
export function testStanding(paths: readonly string[], runs: readonly RunRecord[], rules: GateRules): Standing {
  const failures = new Map<string, RunRecord>();
  for (const run of runs) {
    if (run.outcome === 'failed') failures.set(JSON.stringify(run.test.suites), run);
    if (run.outcome !== 'passed') continue;
    for (const [key, failure] of failures) if (includesRun(run.test, failure.test)) failures.delete(key);
  }
  const [failure] = failures.values();
  if (failure) return { state: 'failed', paths: [...paths], run: failure };

  const passes = runs.filter(({ outcome }) => outcome === 'passed');
  const hasPassed = (path: string, part?: string): boolean =>
    passes.some(({ test }) => (part === undefined || test.parts.includes(part)) && covers(test, path, rules));
  const lacking = paths.filter((path) =>
    rules.ways.length > 0 ? !rules.ways.some((way) => way.every((part) => hasPassed(path, part))) : !hasPassed(path),
  );
  if (lacking.length === 0) return { state: 'passed', paths: [], run: passes.at(-1) };
  const unclear = runs.findLast(
    ({ outcome, test }) => outcome !== 'passed' && outcome !== 'failed' && covers(test, lacking[0]!, rules),
  );
  if (unclear) return { state: unclear.outcome, paths: lacking, run: unclear };
  const beside = passes.findLast(({ test }) => !covers(test, lacking[0]!, rules));
  return { state: beside ? 'uncovered' : 'not-run', paths: lacking, run: beside };
}
