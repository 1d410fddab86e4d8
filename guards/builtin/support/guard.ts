import { EFFECT_LIMITS, NotUnderstood } from '../../effects/limits.ts';
import type { Effect } from '../../effects/model.ts';
import type { GuardAction, Policy } from '../../policy/model.ts';
import type { Situation } from '../../policy/situation.ts';
import type { Area } from './areas.ts';

/** The situation, with the policy in force and all the effects of the call. */
export interface Scene extends Situation {
  policy: Policy;
  effects: readonly Effect[];
  compared?: number;
}

/** What the call does wrong, worded to follow "This", or nothing. It brings advice where the guard's would not help. */
export type Offence = string | { offence: string; advice: string } | false | undefined;

export type Check<E extends Effect> = (effect: E, scene: Scene) => Offence;

/** A built-in guard has a check for each kind of effect that concerns it. */
export type Guard = {
  /** Also the name of its file. */
  id: string;
  /** Its action under the preset `standard`. `strict` asks wherever this is `off`. */
  standard: GuardAction;
  /** Among guards that fire with the same action, the one with the lowest rank is reported first. */
  rank: number;
  /** The calls that could have broken its rule, which `score` counts against. */
  area: Area;
  /** The safe way to do it. */
  advice: string;
} & { [Kind in Effect['kind']]?: Check<Extract<Effect, { kind: Kind }>> };

/** Gives a guard's checks their types. */
export const defineGuard = (guard: Guard): Guard => guard;

/** All the effects of the call. Looking at them for each of them is quadratic, so the looks are counted. */
export function others(scene: Scene): readonly Effect[] {
  scene.compared = (scene.compared ?? 0) + scene.effects.length;
  if (scene.compared > EFFECT_LIMITS.comparisons) throw new NotUnderstood('it has too many steps to compare');
  return scene.effects;
}

/** The effects that come before this one in the call. */
export function earlier(effect: Effect, scene: Scene): readonly Effect[] {
  return others(scene).slice(0, scene.effects.indexOf(effect));
}
