// How a call ended, where the agent says so only in its transcript.
import type { AgentId } from '../../core/agents.ts';
import { cached } from '../../core/cached.ts';
import { quietly } from '../../core/quietly.ts';
import { stat } from '../../host/files.ts';
import { readRange } from '../../host/log-files.ts';
import { DIALECTS } from '../../protocols/dialects.ts';
import { statusOfExit, type CallEntry } from './entries.ts';
import { stepsWithOutput } from './steps.ts';

/** Reads each transcript once, and only from where the first of these calls began. */
export function withLateEnds(calls: readonly CallEntry[], agent: AgentId): CallEntry[] {
  const waiting = calls.flatMap(({ status, transcript }) =>
    status === 'unknown' && transcript?.path ? [transcript] : [],
  );
  const endsIn = cached((path: string) => {
    const size = quietly(() => stat(path)?.size) ?? 0;
    const from = waiting.reduce((least, each) => (each.path === path ? Math.min(least, each.from) : least), Infinity);
    return DIALECTS[agent].commandEnds?.(quietly(() => readRange(path, from > size ? 0 : from, size)) ?? '');
  });
  return calls.map((call) => {
    const end =
      call.status === 'unknown' && call.transcript?.path ? endsIn(call.transcript.path)?.get(call.id ?? '') : undefined;
    if (!end) return call;
    const steps = end.output ? stepsWithOutput(call, end.output) : call.steps;
    return { ...call, status: statusOfExit(end.exitCode), exitCode: end.exitCode, steps };
  });
}
