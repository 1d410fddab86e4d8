import type { Effect } from '../effects/model.ts';
import type { GuardAction, Policy } from './model.ts';
import { actionOf } from './presets.ts';
import type { Situation } from './situation.ts';

export interface Firing {
  guard: string;
  action: Exclude<GuardAction, 'off'>;
  /** What the call would do, then the safe way. */
  reason: string;
}

export interface Decision {
  /** A warning or an observation is `allow`. */
  action: 'allow' | 'ask' | 'deny';
  /** Every guard that fired, once each, strictest first. */
  fired: Firing[];
}

export function decide(effects: readonly Effect[], situation: Situation, policy: Policy): Decision {
  const stopped =
    situation.root && effects.some(({ kind }) => kind === 'unparsed') && actionOf('unparsed', policy) === 'deny';
  if (!stopped) return { action: 'allow', fired: [] };
  return { action: 'deny', fired: [{ guard: 'unparsed', action: 'deny', reason: 'The call cannot be understood.' }] };
}
