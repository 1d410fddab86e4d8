import { BUILT_IN_GUARDS } from '../builtin/index.ts';
import type { Guard } from '../builtin/support/guard.ts';
import type { GuardAction, Policy } from './model.ts';

export const BUILT_IN_IDS = BUILT_IN_GUARDS.map(({ id }) => id);

export function builtInGuard(id: string): Guard | undefined {
  return BUILT_IN_GUARDS.find((guard) => guard.id === id);
}

/** What a built-in or declared guard does under a policy. `strict` asks wherever `standard` is off. */
export function guardAction(id: string, policy: Policy): GuardAction {
  if (policy.guards && Object.hasOwn(policy.guards, id)) return policy.guards[id] as GuardAction;
  if (id === 'push-main' && policy.workflow === 'trunk') return 'off';
  const own = policy.declared?.find((guard) => guard.id === id);
  const standard = builtInGuard(id)?.standard;
  if (own || !standard) return own?.action ?? 'off';
  if (id === 'unparsed' && policy.failClosed === false) return 'observe';
  return standard === 'off' && policy.preset === 'strict' ? 'ask' : standard;
}

export const STRICTNESS: Record<GuardAction, number> = { off: 0, observe: 1, warn: 2, ask: 3, deny: 4 };
