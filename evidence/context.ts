import type { Computer } from '../core/computer.ts';
import type { Effect, Place } from '../guards/effects/model.ts';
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
