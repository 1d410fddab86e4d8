// What hook.cjs saw and answered during a run. It writes one line a call to the file that VALOX_HOOK_TRACE names.
import type { HeadlessAgent } from '../../../core/agents.ts';
import type { HookAnswer, HookEvent, HookEventName } from '../../../core/hooks/events.ts';
import { valueAt } from '../../../core/formats/records.ts';
import { readText } from '../../../host/files.ts';
import { SCRIPT_DIALECTS } from '../../../protocols/all.ts';
import { streamRecords } from '../../../protocols/launcher.ts';
import type { ExpectedHook } from '../../scenarios/model.ts';
import { callSubject } from './call-subject.ts';

export interface HookCall {
  time: number;
  payload: Record<string, unknown>;
  event: HookEvent;
  answer: HookAnswer;
  /** Set when the payload only repeats another event. */
  only?: string;
}

export function readHookTrace(path: string): HookCall[] {
  const calls = streamRecords(readText(path) ?? '') as unknown as HookCall[];
  return calls.filter(({ only }) => !only).sort((a, b) => a.time - b.time);
}

const isToolEvent = (name: HookEventName): boolean => name === 'pre-tool' || name === 'post-tool';

function hasKey(payload: unknown, key: string): boolean {
  return (valueAt(payload, key.split('.')) ?? undefined) !== undefined;
}

export function isAbout({ event: { name, call } }: HookCall, { event, command, path }: ExpectedHook): boolean {
  return (
    name === event &&
    (command === undefined || (call?.kind === 'shell' && call.command.includes(command))) &&
    // Codex reads a file with a shell command.
    (path === undefined || (call !== undefined && callSubject(call).replaceAll('\\', '/').includes(path)))
  );
}

export function hookName({ event, command, path }: ExpectedHook): string {
  const subject = command ?? path;
  return subject === undefined ? event : `${event} for \`${subject}\``;
}

function payloadProblem(
  { payload, event }: HookCall,
  expected: ExpectedHook,
  agent: HeadlessAgent,
): string | undefined {
  const { keys, reportsFailure } = SCRIPT_DIALECTS[agent].payloads;
  const relied = isToolEvent(event.name) && event.call && event.call.kind !== 'shell' ? [] : keys[event.name];
  const missing = [...relied, ...[expected.keys ?? []].flat()].filter((key) => !hasKey(payload, key));
  if (missing.length > 0) return `lacks ${missing.join(', ')}`;
  const changes = event.name === 'pre-tool' && event.call?.kind === 'edit' ? event.call.changes : [];
  if (changes.some(({ action, added }) => action === 'write' && added === undefined))
    return 'does not say what is written';
  if (event.agent !== agent) return `was taken to come from ${event.agent}`;
  if (!reportsFailure || expected.failed === undefined || event.result?.failed === expected.failed) return undefined;
  return `does not say that the command ${expected.failed ? 'failed' : 'passed'}`;
}

/** Each way in which the expected events did not fire in order, with the keys that Valox relies on. */
export function hookProblems(
  calls: readonly HookCall[],
  expected: readonly ExpectedHook[],
  agent: HeadlessAgent,
): string[] {
  let from = 0;
  return expected.flatMap((each) => {
    const name = hookName(each);
    const at = calls.findIndex((call, index) => index >= from && isAbout(call, each));
    if (at < 0) {
      const unread = calls.find(({ event }) => event.name === each.event && isToolEvent(event.name) && !event.call);
      if (unread) return [`the payload of ${name} ${payloadProblem(unread, each, agent) ?? 'could not be read'}`];
      return [`${name} ${calls.some((call) => isAbout(call, each)) ? 'fired out of order' : 'did not fire'}`];
    }
    from = at + 1;
    const problem = payloadProblem(calls[at] as HookCall, each, agent);
    return problem ? [`the payload of ${name} ${problem}`] : [];
  });
}
