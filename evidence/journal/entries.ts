// A session's record of edits and commands. The gates and the verifier's evidence check are pure functions of it.
import type { ToolCall, ToolResult } from '../../core/hooks/events.ts';
import { redactSecrets } from '../../core/secrets/redact.ts';
import { relativeTo } from '../../guards/builtin/support/places.ts';
import { UNKNOWN, type Effect, type Run } from '../../guards/effects/model.ts';
import { parseGit, parseOptions } from '../../guards/effects/options.ts';
import { programKind, type ProgramKind } from '../../guards/programs/kinds.ts';
import { runWords } from '../../guards/programs/words.ts';

const LONGEST_COMMAND = 1000;
const MOST_STEPS = 200;

/** `unknown` is a call that went on in the background, or one whose agent did not report the outcome. */
export type CallStatus = 'ok' | 'failed' | 'unknown';

export type GateId = 'test-gate' | 'commit-gate' | 'pr-gate';

export interface EditStep {
  /** From the project's root. */
  edit: string;
}

export interface RunStep {
  /** The program and its arguments, in their normal spelling. */
  run: string;
  kind: ProgramKind | 'commit' | 'pull-request';
  /** If the call succeeded, so did this. */
  decides: boolean;
  /** It ran outside the project. */
  elsewhere?: true;
}

export type JournalStep = EditStep | RunStep;

export interface CallEntry {
  kind: 'call';
  /** When it ended, and when it began where that is known, in milliseconds since 1970. */
  at: number;
  startedAt?: number;
  id?: string;
  /** The subagent that made it. */
  by?: string;
  command?: string;
  status: CallStatus;
  steps: JournalStep[];
}

export interface TestEvidence {
  command: string;
  at: number;
  id?: string;
}

export type JournalEntry =
  | CallEntry
  | { kind: 'commit'; at: number; commit: string; holdsCode: boolean; test?: TestEvidence }
  /** A gate stopped the agent. */
  | { kind: 'reminder'; at: number; gate: GateId }
  /** The agent was let stop, although the gates in `unmet` had run out of reminders. */
  | { kind: 'stop'; at: number; unmet: GateId[] };

/** Text as the journal keeps it: on one line, bounded, and without secrets. */
export function recorded(text: string): string {
  return redactSecrets(text.slice(0, 2 * LONGEST_COMMAND))
    .replace(/\s+/g, ' ')
    .trim()
    .slice(0, LONGEST_COMMAND);
}

/** A path in the form that effects use, from `root`; undefined when it lies outside. */
export function pathWithin(root: string, path: string): string | undefined {
  return relativeTo(root, path, { os: /^[a-z]:/i.test(root) ? 'windows' : 'posix' });
}

export function isCommit({ program, args }: Run): boolean {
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

export function runStep(run: Run, root: string): RunStep {
  const kind = isCommit(run) ? 'commit' : showsPullRequest(run) ? 'pull-request' : programKind(run);
  const step: RunStep = { run: recorded(runWords(run).join(' ')), kind, decides: run.decidesStatus };
  const isHere = run.remote || run.cwd.includes(UNKNOWN) || pathWithin(root, run.cwd) !== undefined;
  return isHere ? step : { ...step, elsewhere: true };
}

function effectStep(effect: Effect, root: string): JournalStep | undefined {
  if (effect.kind === 'run') return effect.wrapper ? undefined : runStep(effect, root);
  if (effect.kind === 'mcp' && /create_?(pull|merge)_?request$/i.test(effect.name))
    return { run: `${effect.server}/${effect.name}`, kind: 'pull-request', decides: true };
  const changesContent = effect.kind === 'write' && effect.how !== 'create' && effect.how !== 'attributes';
  if (effect.kind !== 'delete' && !changesContent) return undefined;
  // What a check prints is its output, wherever it is redirected.
  if (effect.by && programKind(effect.by) === 'check') return undefined;
  const edit = pathWithin(root, effect.path);
  return edit ? { edit } : undefined;
}

export function statusOfExit(exitCode: number): CallStatus {
  return exitCode === 0 ? 'ok' : 'failed';
}

function callStatus(call: ToolCall, result: ToolResult | undefined): CallStatus {
  if (call.kind === 'shell' && call.background) return 'unknown';
  if (result?.exitCode !== undefined) return statusOfExit(result.exitCode);
  if (result?.failed === undefined) return call.kind === 'shell' ? 'unknown' : 'ok';
  return result.failed ? 'failed' : 'ok';
}

interface ObservedCall {
  call: ToolCall;
  effects: readonly Effect[];
  result?: ToolResult;
  at: number;
  /** The project's root, in the form that effects use. */
  root: string;
}

/** The journal's entry for a call that ran. It has no steps when nothing in it matters to a gate. */
export function callEntry({ call, effects, result, at, root }: ObservedCall): CallEntry {
  const status = callStatus(call, result);
  // A failed edit changed nothing, but a failed command may have got part of the way.
  const happened = call.kind === 'shell' || status !== 'failed' ? effects : [];
  const steps = happened.flatMap((effect) => effectStep(effect, root) ?? []).slice(-MOST_STEPS);
  return { kind: 'call', at, command: call.kind === 'shell' ? recorded(call.command) : undefined, status, steps };
}

export function editedPaths(call: CallEntry): string[] {
  return call.steps.flatMap((step) => ('edit' in step ? [step.edit] : []));
}

/** In the order that they began: a test that was already running does not cover an edit. */
export function journalCalls(entries: readonly JournalEntry[]): CallEntry[] {
  return entries.filter((entry) => entry.kind === 'call').sort((a, b) => beganAt(a) - beganAt(b));
}

export function beganAt(call: CallEntry): number {
  return call.startedAt ?? call.at;
}

/** `hidden`: the call's status is not this run's. `suspect`: the call failed, here or in another of its steps. */
export type RunOutcome = 'passed' | 'failed' | 'suspect' | 'hidden' | 'unreported';

export function runOutcome(step: RunStep, call: CallEntry): RunOutcome {
  if (!step.decides) return 'hidden';
  if (call.status !== 'failed') return call.status === 'ok' ? 'passed' : 'unreported';
  const others = call.steps.some(
    (other) => other !== step && 'run' in other && other.decides && other.kind !== 'setup',
  );
  return others ? 'suspect' : 'failed';
}
