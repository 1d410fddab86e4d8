import type { GuardAction, Policy } from './model.ts';

/** Every built-in guard, with its action under the preset `standard`. */
const STANDARD = {
  'self-protection': 'deny',
  'root-delete': 'deny',
  'disk-wipe': 'deny',
  'force-push': 'deny',
  'push-main': 'deny',
  'skip-hooks': 'deny',
  'blind-staging': 'deny',
  secrets: 'deny',
  'env-dump': 'deny',
  'download-run': 'deny',
  encoded: 'deny',
  persistence: 'deny',
  'security-off': 'deny',
  upload: 'deny',
  'skip-test': 'deny',
  unparsed: 'deny',
  'discard-work': 'ask',
  'destroy-infra': 'ask',
  'destroy-data': 'ask',
  privilege: 'ask',
  'system-change': 'ask',
  'force-with-lease': 'ask',
  'ci-config': 'ask',
  'pull-request': 'ask',
  'global-install': 'warn',
  install: 'off',
  delete: 'off',
  push: 'off',
  'outside-write': 'off',
  network: 'off',
  dns: 'off',
  email: 'off',
} as const satisfies Record<string, GuardAction>;

export type BuiltInId = keyof typeof STANDARD;

export const BUILT_IN_IDS = Object.keys(STANDARD) as BuiltInId[];

/** What a built-in or declared guard does under a policy. `strict` asks wherever `standard` is off. */
export function guardAction(id: string, policy: Policy): GuardAction {
  if (policy.guards && Object.hasOwn(policy.guards, id)) return policy.guards[id] as GuardAction;
  if (!Object.hasOwn(STANDARD, id)) return policy.declared?.find((guard) => guard.id === id)?.action ?? 'off';
  if (id === 'unparsed' && policy.failClosed === false) return 'observe';
  const action = STANDARD[id as BuiltInId];
  return action === 'off' && policy.preset === 'strict' ? 'ask' : action;
}

export const STRICTNESS: Record<GuardAction, number> = { off: 0, observe: 1, warn: 2, ask: 3, deny: 4 };
