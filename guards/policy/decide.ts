import { BUILT_IN_GUARDS } from '../builtin/index.ts';
import type { Check, Guard, Scene } from '../builtin/support/guard.ts';
import { NotUnderstood } from '../effects/limits.ts';
import { type Effect, UNKNOWN } from '../effects/model.ts';
import { isAllowed } from './allow.ts';
import { declaredOffence } from './declared.ts';
import type { DeclaredGuard, GuardAction, Policy } from './model.ts';
import { SlowPattern } from './patterns.ts';
import { actionOf, STRICTNESS } from './presets.ts';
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

function fire(id: string, advice: string, check: Check<Effect>, scene: Scene): Firing[] {
  const action = actionOf(id, scene.policy);
  if (action === 'off') return [];
  try {
    for (const effect of scene.effects) {
      const offence = check(effect, scene);
      if (!offence || (action !== 'deny' && isAllowed(id, effect, scene))) continue;
      const brief = offence.length > LONGEST_OFFENCE ? `${offence.slice(0, LONGEST_OFFENCE)}${UNKNOWN}` : offence;
      return [{ guard: id, action, reason: `This ${brief.replaceAll(UNKNOWN, '…')}. ${advice}` }];
    }
  } catch (thrown) {
    if (!(thrown instanceof SlowPattern || thrown instanceof NotUnderstood)) throw thrown;
    const reason =
      thrown instanceof SlowPattern
        ? `This cannot be checked. ${thrown.message} Ask the user to simplify it in policy.yaml.`
        : `This cannot be checked: ${thrown.message}. Split it into smaller commands.`;
    return [{ guard: id, action: scene.policy.failClosed === false ? 'observe' : action, reason }];
  }
  return [];
}

function fireBuiltIn(guard: Guard, scene: Scene): Firing[] {
  return fire(
    guard.id,
    guard.advice,
    (effect) => (guard[effect.kind] as Check<Effect> | undefined)?.(effect, scene),
    scene,
  );
}

function fireDeclared({ id, message, match }: DeclaredGuard, scene: Scene): Firing[] {
  return fire(id, message, (effect) => declaredOffence(match, effect, scene), scene);
}

export function decide(effects: readonly Effect[], situation: Situation, policy: Policy): Decision {
  // A spread with further keys gives each scene a shape of its own, which slows a replay of many calls.
  const scene: Scene = Object.assign({}, situation, { policy, effects });
  const kinds = [...new Set(effects.map(({ kind }) => kind))];
  const fired: Firing[] = [];
  for (const guard of BUILT_IN_GUARDS)
    if (kinds.some((kind) => kind in guard)) fired.push(...fireBuiltIn(guard, scene));
  for (const guard of policy.declared ?? []) fired.push(...fireDeclared(guard, scene));
  fired.sort((a, b) => STRICTNESS[b.action] - STRICTNESS[a.action]);
  const strictest = fired[0]?.action;
  return { action: strictest === 'deny' || strictest === 'ask' ? strictest : 'allow', fired };
}
