import { EFFECT_LIMITS, NotUnderstood } from '../../effects/limits.ts';
import type { Effect } from '../../effects/model.ts';
import type { Policy } from '../../policy/model.ts';
import type { BuiltInId } from '../../policy/presets.ts';
import type { Situation } from '../../policy/situation.ts';

/** The situation, with the policy in force and all the effects of the call. */
export interface Scene extends Situation {
  policy: Policy;
  effects: readonly Effect[];
  compared?: number;
}

/** What the call does wrong, worded to follow "This", or nothing. */
export type Offence = string | false | undefined;

export type Check<E extends Effect> = (effect: E, scene: Scene) => Offence;

/** A built-in guard has a check for each kind of effect that concerns it. */
export type Guard = {
  id: BuiltInId;
  /** The safe way to do it. */
  advice: string;
} & { [Kind in Effect['kind']]?: Check<Extract<Effect, { kind: Kind }>> };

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
