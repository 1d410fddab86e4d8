import { VERIFIER } from '../../core/agents.ts';
import type { Computer } from '../../core/computer.ts';
import type { HookEvent } from '../../core/hooks/events.ts';
import { VERIFY_RUN } from '../journal/store.ts';

/** A plugin's subagents carry its name as a prefix. */
function namesVerifier(name: string | undefined): boolean {
  return name?.split(':').at(-1) === VERIFIER;
}

export function startsVerifier({ call }: HookEvent): boolean {
  return call?.kind === 'spawn' && namesVerifier(call.subagent);
}

export function isVerifier({ subagent }: HookEvent, computer: Computer): boolean {
  return namesVerifier(subagent?.type) || Boolean(computer.env[VERIFY_RUN]);
}
