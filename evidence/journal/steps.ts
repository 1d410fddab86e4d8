// A call as the journal keeps it, from its text and its result alone.
import { posix } from 'node:path';
import type { ToolCall, ToolResult } from '../../core/hooks/events.ts';
import { UNKNOWN, type Effect, type Run } from '../../guards/effects/model.ts';
import { parseGit, parseOptions } from '../../guards/effects/options.ts';
import { programKind } from '../../guards/programs/kinds.ts';
import { runEffects, runWords } from '../../guards/programs/words.ts';
import { recogniseTests } from '../tests/find/recognise.ts';
import { type TestFinder } from '../tests/find/body.ts';
import type { TestRun } from '../tests/model.ts';
import { withOutput } from '../tests/outcome/read-output.ts';
import { outputView, pipeline } from '../tests/outcome/view.ts';
import {
  recorded,
  runSteps,
  statusOfExit,
  type CallEntry,
  type CallStatus,
  type JournalStep,
  type RunStep,
} from './entries.ts';

const MOST_STEPS = 200;
/** Looked for only in a short output: in a long one, it is more likely a test's. */
const NOT_FOUND =
  /command not found|cd:.*no such file|is not recognized as|Missing script|No rule to make target|python[\d.]*: No module named/i;
const SHORT_OUTPUT = 1000;

/** Turns a path, as effects spell it, into one from the project's root. Undefined for one outside. */
export type Locate = (path: string) => string | undefined;

function isCommit({ program, args }: Run): boolean {
  if (program !== 'git') return false;
  const git = parseGit(args);
  return git.subcommand === 'commit' && !parseOptions(git.args, '-m= --message= -F=').has('--dry-run', '--help', '-h');
}

/** Each of these succeeds only if the current branch has a pull request afterwards. */
function showsPullRequest({ program, args }: Run): boolean {
  if (args.includes('--help') || args.includes('--dry-run')) return false;
  const words = parseOptions(args, '-R= --repo= --json= --jq= -q= --template= -t=').operands;
  if (program === 'az') return words.slice(0, 3).join(' ') === 'repos pr create';
  if (!['gh', 'glab', 'tea'].includes(program) || !['pr', 'mr'].includes(words[0] ?? '')) return false;
  return ['create', 'new'].includes(words[1] ?? '') || (words[1] === 'view' && words.length === 2);
}

/** A program in a container counts as running where the container was started. */
function localFolder(run: Run): string {
  return run.remote && run.by ? localFolder(run.by) : run.cwd;
}

export function runStep(run: Run, locate: Locate): RunStep {
  const kind = isCommit(run) ? 'commit' : showsPullRequest(run) ? 'pull-request' : programKind(run);
  const step: RunStep = { run: recorded(runWords(run).join(' ')), kind, decides: run.decidesStatus };
  const cwd = localFolder(run);
  const folder = cwd.includes(UNKNOWN) ? '' : locate(cwd);
  return folder === undefined ? { ...step, elsewhere: true } : { ...step, folder: folder || undefined };
}

export interface SeenCall {
  call: ToolCall;
  effects: readonly Effect[];
  locate: Locate;
  finder: TestFinder;
}

function testIn(run: Run, { folder = '' }: RunStep, { call, effects, finder }: SeenCall): TestRun | undefined {
  const cwd = localFolder(run);
  const root = posix.join(cwd, ...folder.split('/').map((name) => name && '..'));
  const test = recogniseTests(run, folder, root, finder);
  if (!test || call.kind !== 'shell') return undefined;
  const isLost = cwd.includes(UNKNOWN) && !call.command.includes('--show-toplevel');
  return { ...test, view: outputView(run, effects, call.command), doubt: isLost ? 'folder-unknown' : undefined };
}

function effectStep(effect: Effect, seen: SeenCall): JournalStep | undefined {
  if (effect.kind === 'run') {
    const step = effect.wrapper ? undefined : runStep(effect, seen.locate);
    return step && !step.elsewhere ? { ...step, test: testIn(effect, step, seen) } : step;
  }
  if (effect.kind === 'mcp' && /create_?(pull|merge)_?request$/i.test(effect.name))
    return { run: `${effect.server}/${effect.name}`, kind: 'pull-request', decides: true };
  const changesContent = effect.kind === 'write' && effect.how !== 'create' && effect.how !== 'attributes';
  if (effect.kind !== 'delete' && !changesContent) return undefined;
  // What a check prints is its output, wherever it is sent.
  const isOutput = (run: Run): boolean => pipeline(run).includes(effect.by!) && programKind(run) === 'check';
  const edit = seen.locate(effect.path);
  return edit && !(effect.by && runEffects(seen.effects).some(isOutput)) ? { edit } : undefined;
}

/** A call that is about to run. Its edits are those that its text names. */
export function plannedEntry(seen: SeenCall, at: number): CallEntry {
  const { call, effects } = seen;
  const steps = effects
    .slice(-2 * MOST_STEPS)
    .flatMap((effect) => effectStep(effect, seen) ?? [])
    .slice(-MOST_STEPS);
  return {
    kind: 'call',
    at,
    command: call.kind === 'shell' ? recorded(call.command) : undefined,
    status: 'unknown',
    steps,
  };
}

function callStatus(call: ToolCall, result: ToolResult | undefined): CallStatus {
  if (call.kind === 'shell' && call.background) return 'unknown';
  if (result?.exitCode !== undefined) return statusOfExit(result.exitCode);
  if (result?.failed === undefined) return call.kind === 'shell' ? 'unknown' : 'ok';
  return result.failed ? 'failed' : 'ok';
}

/** The entry's steps, with what `output` shows of each test run. */
export function stepsWithOutput(entry: CallEntry, output: string): JournalStep[] {
  const runs = runSteps(entry).filter(({ test }) => test && !test.unconfirmed).length;
  return entry.steps.map((step) =>
    'run' in step && step.test ? { ...step, test: withOutput(step.test, output, runs) } : step,
  );
}

export function finishedEntry(planned: CallEntry, call: ToolCall, result: ToolResult | undefined): CallEntry {
  const status = callStatus(call, result);
  // A failed edit changed nothing, but a failed command may have got part of the way.
  if (call.kind !== 'shell') return { ...planned, status, steps: status === 'failed' ? [] : planned.steps };
  const steps = result?.output ? stepsWithOutput(planned, result.output) : planned.steps;
  const { exitCode, output = '' } = (status !== 'unknown' && result) || {};
  const notStarted =
    exitCode === 127 || (status === 'failed' && output.length < SHORT_OUTPUT && NOT_FOUND.test(output));
  return { ...planned, status, exitCode, steps, notStarted: notStarted || undefined };
}
