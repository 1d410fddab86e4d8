// A person who meets a refusal should not have to search for the setting behind it.
import type { HookAnswer } from '../../core/hooks/events.ts';
import { policyGuardIds } from '../../guards/policy/ids.ts';
import type { Policy } from '../../guards/policy/model.ts';

const SETTINGS: Readonly<Record<string, string>> = {
  'test-gate': '`gates.tests-before-stop`',
  'commit-gate': '`gates.tests-before-commit`',
  'pr-gate': '`gates.pr-before-stop`',
  unparsed: '`fail-closed`',
};

/** The profile's refusals name their own command, and the verifier's limits have no setting. */
export function withSetting(answer: HookAnswer, policy: Policy): HookAnswer {
  const { decision } = answer;
  if (!decision) return answer;
  const { guard, reason } = decision;
  const isGuard = policyGuardIds(policy).includes(guard);
  const setting = Object.hasOwn(SETTINGS, guard) ? SETTINGS[guard] : isGuard && `\`guards.${guard}\``;
  if (!setting) return answer;
  return { ...answer, decision: { ...decision, reason: `${reason} (The user's setting: ${setting} in policy.yaml.)` } };
}
