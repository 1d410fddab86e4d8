import { INJECTED_PREFIX, type HookAnswer } from './events.ts';

/** Names the check that speaks, so that the agent, the person and an eval can all tell which it was. */
export function labelled(check: string, text: string): string {
  return `${INJECTED_PREFIX} [${check}] ${text}`;
}

export function objection(action: 'ask' | 'deny', guard: string, reason: string): HookAnswer {
  return { decision: { action, guard, reason: labelled(guard, reason) } };
}
