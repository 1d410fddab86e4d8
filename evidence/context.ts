import { join } from 'node:path';
import type { Computer } from '../core/computer.ts';
import type { HookEvent } from '../core/hooks/events.ts';
import { safeName } from '../core/safe-name.ts';
import type { Effect, Place } from '../guards/effects/model.ts';
import { resolvePath } from '../guards/effects/paths.ts';
import type { Policy } from '../guards/policy/model.ts';

/** The part of a hook call's context that evidence needs. */
export interface CallContext {
  computer: Computer;
  root: string;
  policy: Policy;
  stateFolder: string;
  place: Place & { project: string };
  effects(): Effect[];
}

/** Set by `valox verify` for the agent that it starts, whose whole session is then the verifier's. */
export const VERIFY_RUN = 'VALOX_VERIFY_RUN';

export function verifyRunFolder({ valoxHome }: Computer, run: string): string {
  return join(valoxHome, 'sessions', `verify-${safeName(run)}`);
}

/** Holds the session's journal, and is the store of its states. */
export function journalFolder({ computer, stateFolder }: CallContext): string {
  const run = computer.env[VERIFY_RUN];
  return run ? verifyRunFolder(computer, run) : stateFolder;
}

export function threadId({ subagent }: HookEvent): string | undefined {
  return subagent?.id ?? subagent?.type;
}

export function projectRoot({ place }: CallContext): string {
  return resolvePath(place.project, place);
}
