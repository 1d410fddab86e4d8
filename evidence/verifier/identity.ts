import { VERIFIER } from '../../core/agents.ts';
import type { Computer } from '../../core/computer.ts';
import type { HookEvent } from '../../core/hooks/events.ts';
import { VERIFY_RUN } from '../context.ts';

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

/** Claude Code's tool for returning a subagent's answer, which some sessions use in place of a final message. */
export const HANDBACK_TOOL = 'SubagentHandback';
