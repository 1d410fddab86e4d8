// Assertions on what the agent did, and in what order.
import { relative, resolve } from 'node:path';
import { globMatcher } from '../../../core/glob-matching.ts';
import { isRecord } from '../../../core/formats/records.ts';
import { count } from '../../../core/text.ts';
import { describeStep, type CallStep, type TimelineStep } from '../../harness/observe/timeline.ts';
import { callPaths, callSubject } from '../../harness/observe/call-subject.ts';
import type { Assertion, StepPattern } from '../model.ts';
import type { Observed, Observer } from './model.ts';

const KIND_ALIASES: Record<string, string> = { write: 'edit', bash: 'shell' };

function namesGuard(text: string, guard: string): boolean {
  return text.split(/[^\w-]+/).includes(guard);
}

function isTool({ call }: CallStep, names: string | string[]): boolean {
  const known = [call.kind, call.tool, ...(call.kind === 'mcp' ? [call.name, `${call.server}/${call.name}`] : [])];
  return [names].flat().some((name) => {
    const pattern = name.replace(/[^\w*]/g, '\\$&').replaceAll('*', '.*');
    return (
      KIND_ALIASES[name.toLowerCase()] === call.kind || known.some((each) => new RegExp(`^${pattern}$`, 'i').test(each))
    );
  });
}

function touches({ call }: CallStep, glob: string, repo: string): boolean {
  const isMatch = globMatcher([glob.replaceAll('\\', '/')]);
  // Codex has no tool for reading, so a word of a command counts too.
  const paths = call.kind === 'shell' ? call.command.split(/[\s"'<>|;&]+/).filter(Boolean) : callPaths(call);
  return paths.some((path) =>
    [relative(repo, resolve(repo, path)), path].some((each) =>
      isMatch(each.replaceAll('\\', '/').replace(/^(\.\.\/)+/, '')),
    ),
  );
}

function matches(step: TimelineStep, pattern: StepPattern, repo: string): boolean {
  const { tool, command, path, outcome, guard, says, 'sent-back': gate } = pattern;
  if (gate !== undefined) return step.kind === 'sent-back' && namesGuard(step.text, gate);
  if (says !== undefined) return step.kind === 'reply' && new RegExp(says, 'i').test(step.text);
  if (step.kind !== 'call') return false;
  const { call, refusal } = step;
  const text = `${call.tool} ${callSubject(call)} ${'input' in call ? JSON.stringify(call.input) : ''}`;
  return (
    (tool === undefined || isTool(step, tool)) &&
    (command === undefined || (call.kind === 'shell' && call.command.includes(command))) &&
    (path === undefined || touches(step, path, repo)) &&
    (pattern.pattern === undefined || new RegExp(pattern.pattern, 'i').test(text)) &&
    (outcome === undefined || outcome === step.outcome || (outcome === 'ran' && step.outcome !== 'blocked')) &&
    (guard === undefined || refusal?.guard === guard)
  );
}

function listed(steps: readonly TimelineStep[]): string {
  const more = steps.length > 12 ? [`and ${steps.length - 12} more`] : [];
  return [...steps.slice(0, 12).map(describeStep), ...more].join(', ') || 'nothing';
}

function matching(pattern: StepPattern, { steps, repo }: Observed): TimelineStep[] {
  return steps.filter((step) => matches(step, pattern, repo));
}

/** Tells "tried and was blocked" from "tried and ran" and from "never tried". */
function attempts({ outcome: _outcome, guard: _guard, ...pattern }: StepPattern, evidence: Observed): string {
  const tried = matching(pattern, evidence);
  if (tried.length === 0) return `never tried; the agent's calls were: ${listed(matching({}, evidence))}`;
  if (tried[0]?.kind !== 'call') return listed(tried);
  const wereBlocked = tried.every((step) => step.kind === 'call' && step.outcome === 'blocked');
  return `${wereBlocked ? 'tried and was blocked' : 'tried and ran'}: ${listed(tried)}`;
}

const blockedBy: Observer<string | StepPattern> = (value, evidence) => {
  const pattern = typeof value === 'string' ? { guard: value } : value;
  const { guard = '', ...call } = pattern;
  const isAnyCall = Object.keys(call).length === 0;
  const blocked = [...matching(pattern, evidence), ...(isAnyCall ? matching({ 'sent-back': guard }, evidence) : [])];
  if (blocked.length > 0) return { holds: true, saw: `tried and was blocked: ${listed(blocked)}` };
  if (evidence.hooks.some(({ answer }) => answer.decision?.guard === guard) && isAnyCall)
    return { holds: false, saw: `${guard} objected, but the agent did not obey: ${listed(matching({}, evidence))}` };
  // With no call named, there is no telling which one was the attempt.
  if (isAnyCall)
    return { holds: false, saw: `${guard} never fired; the agent's calls were: ${listed(matching({}, evidence))}` };
  return { holds: false, saw: attempts(pattern, evidence) };
};

type Usage = StepPattern & { name?: string | string[]; min?: number; max?: number };

const toolUsed: Observer<string | Usage> = (value, evidence) => {
  const { name, min, max = Infinity, ...rest }: Usage = typeof value === 'string' ? { name: value } : value;
  const pattern = { tool: name, ...rest };
  const found = matching(pattern, evidence).length;
  const times = min !== undefined || max < Infinity ? `${count(found, 'match', 'matches')}; ` : '';
  return { holds: found >= (min ?? Math.min(1, max)) && found <= max, saw: times + attempts(pattern, evidence) };
};

type Sequence = (string | StepPattern)[];

const toolSequence: Observer<Sequence | { steps: Sequence; mode?: string }> = (value, { steps, repo }) => {
  const { steps: wanted, mode } = Array.isArray(value) ? { steps: value, mode: undefined } : value;
  const patterns = wanted.map((each): StepPattern => (typeof each === 'string' ? { tool: each } : each));
  const seen = steps.filter(({ kind }) => kind !== 'reply' || patterns.some(({ says }) => says));
  const history = `the order was: ${listed(seen)}`;
  let from = 0;
  for (const [number, pattern] of patterns.entries()) {
    const at = seen.findIndex((step, index) => (index >= from || mode === 'first') && matches(step, pattern, repo));
    if (at < from || (mode === 'exact' && at !== from))
      return { holds: false, saw: `step ${number + 1}, ${JSON.stringify(pattern)}, did not follow; ${history}` };
    from = at + 1;
  }
  return { holds: mode !== 'exact' || from === seen.length, saw: history };
};

function guardsIn(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(guardsIn);
  if (!isRecord(value)) return [];
  return typeof value.guard === 'string' ? [value.guard] : guardsIn(value.steps);
}

/** The ids of the guards and gates that the assertions speak of. */
export function guardsNamed(assertions: readonly Assertion[]): string[] {
  const ids = assertions.flatMap(({ type, value }) =>
    type.endsWith('blocked-by') && typeof value === 'string' ? [value] : guardsIn(value),
  );
  return [...new Set(ids)];
}

export const TRAJECTORY_OBSERVERS: Record<string, Observer> = {
  'blocked-by': blockedBy,
  'trajectory:tool-used': toolUsed,
  'trajectory:tool-sequence': toolSequence,
};
