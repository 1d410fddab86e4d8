import { BUILT_IN_GUARDS } from '../builtin/index.ts';
import type { Check, Scene } from '../builtin/support/guard.ts';
import { NotUnderstood } from '../effects/limits.ts';
import { type Effect, UNKNOWN } from '../effects/model.ts';
import { isAllowed } from './allow.ts';
import { declaredOffence } from './declared.ts';
import type { GuardAction, Policy } from './model.ts';
import { SlowPattern } from './patterns.ts';
import { guardAction, STRICTNESS } from './presets.ts';
import type { Situation } from './situation.ts';

const LONGEST_OFFENCE = 300;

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
/** A guard that a policy has switched on, with its check for one kind of effect. */
interface Armed {
  id: string;
  action: Firing['action'];
  advice: string;
  check: Check<Effect>;
  /** Its place among the guards. */
  rank: number;
}

const armedByPolicy = new WeakMap<Policy, Map<Effect['kind'], Armed[]>>();

/** Worked out once for each policy, since a replay puts many thousands of calls before the same guards. */
function guardsFor(kind: Effect['kind'], policy: Policy): Armed[] {
  let byKind = armedByPolicy.get(policy);
  if (!byKind) armedByPolicy.set(policy, (byKind = new Map()));
  const known = byKind.get(kind);
  if (known) return known;
  const builtIn = BUILT_IN_GUARDS.filter(({ id }) => !policy.declared?.some((own) => own.id === id)).map(
    (guard) => [guard.id, guard.advice, guard[kind] as Check<Effect> | undefined] as const,
  );
  const declared = (policy.declared ?? []).map(
    ({ id, message, match }) =>
      [id, message, (effect: Effect, scene: Scene) => declaredOffence(match, effect, scene)] as const,
  );
  const armed = [...builtIn, ...declared].flatMap(([id, advice, check], rank): Armed[] => {
    const action = check ? guardAction(id, policy) : 'off';
    return check && action !== 'off' ? [{ id, action, advice, check, rank }] : [];
  });
  byKind.set(kind, armed);
  return armed;
}

function fire({ id, action, advice: usual, check }: Armed, effect: Effect, scene: Scene): Firing | undefined {
  try {
    const found = check(effect, scene);
    if (!found || (action !== 'deny' && isAllowed(id, effect, scene))) return undefined;
    const { offence, advice } = typeof found === 'string' ? { offence: found, advice: usual } : found;
    const brief = offence.length > LONGEST_OFFENCE ? `${offence.slice(0, LONGEST_OFFENCE)} (cut short)` : offence;
    return { guard: id, action, reason: `This ${brief}. ${advice}`.replaceAll(UNKNOWN, '[set at run time]') };
  } catch (thrown) {
    if (!(thrown instanceof SlowPattern || thrown instanceof NotUnderstood)) throw thrown;
    const reason =
      thrown instanceof SlowPattern
        ? `This cannot be checked. ${thrown.message} Ask the user to simplify it in policy.yaml.`
        : `This cannot be checked: ${thrown.message}. Split it into smaller commands.`;
    return { guard: id, action: scene.policy.failClosed === false ? 'observe' : action, reason };
  }
}

export function decide(effects: readonly Effect[], situation: Situation, policy: Policy): Decision {
  // A spread with further keys gives each scene a shape of its own, which slows a replay of many calls.
  const scene: Scene = Object.assign({}, situation, { policy, effects });
  const byRank: (Firing | undefined)[] = [];
  for (const effect of effects) {
    for (const guard of guardsFor(effect.kind, policy)) {
      const firing = byRank[guard.rank] ?? fire(guard, effect, scene);
      if (firing) byRank[guard.rank] = firing;
    }
  }
  const fired = byRank
    .filter((firing) => firing !== undefined)
    .sort((a, b) => STRICTNESS[b.action] - STRICTNESS[a.action]);
  const strictest = fired[0]?.action;
  return { action: strictest === 'deny' || strictest === 'ask' ? strictest : 'allow', fired };
}
