import { sameJson } from '../../core/formats/json.ts';
import { policyGuardIds } from '../../guards/policy/ids.ts';
import type { Policy } from '../../guards/policy/model.ts';
import { guardAction } from '../../guards/policy/presets.ts';

/** The settings that any guard may read. */
function commonSettings(policy: Policy): object {
  return {
    ...policy,
    version: null,
    workflow: null,
    locked: null,
    allowSecrets: null,
    allowSecretsIn: null,
    preset: null,
    guards: null,
    declared: null,
    gates: null,
    gitHooks: null,
    capabilities: null,
  };
}

/** Both policies with only the guards that differ between them. A call that none of these fires on is judged alike by both. */
export function changedGuards(current: Policy, draft: Policy): Policy[] {
  if (!sameJson(commonSettings(current), commonSettings(draft))) return [current, draft];
  const settingOf = (id: string, policy: Policy): unknown[] => [
    guardAction(id, policy),
    policy.declared?.find((guard) => guard.id === id)?.match ?? null,
  ];
  const alike = policyGuardIds(current).filter((id) => sameJson(settingOf(id, current), settingOf(id, draft)));
  const off = Object.fromEntries(alike.map((id) => [id, 'off' as const]));
  return [current, draft].map((policy) => ({ ...policy, guards: { ...policy.guards, ...off } }));
}
