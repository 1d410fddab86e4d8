import type { Policy } from './model.ts';
import { BUILT_IN_IDS } from './presets.ts';

/** Checks that a rule can name in `enforced-by`, each with the place where it is configured. */
export const OTHER_CHECKS: Readonly<Record<string, string>> = {
  'test-gate': 'the "gates" section',
  'commit-gate': 'the "gates" section',
  'pr-gate': 'the "gates" section',
  verifier: 'the verifier subagent',
  capability: 'the "capabilities" section',
  profile: '`valox profile`',
  blueprint: '`valox blueprint`',
  'git-attribution': 'the "git-hooks" section',
  'git-default-branch': 'the "git-hooks" section',
  'git-secrets': 'the "git-hooks" section',
};

/** Built-in guards whose ids a version 1 policy was free to use. A custom guard of such an id takes the built-in one's place. */
const REPLACEABLE = ['outside-delete', 'runaway-delete', 'credential-loss', 'remote-branch'];

/** Whether the id is one that no custom guard may have. */
export function isReservedId(id: string): boolean {
  return Object.hasOwn(OTHER_CHECKS, id) || (BUILT_IN_IDS.includes(id) && !REPLACEABLE.includes(id));
}

/** The guards that `decide` runs: built-in and declared. */
export function policyGuardIds(policy: Policy): string[] {
  return [...new Set([...BUILT_IN_IDS, ...(policy.declared ?? []).map(({ id }) => id)])];
}

/** Everything that `enforced-by` may name. */
export function knownGuardIds(policy: Policy): string[] {
  return [...policyGuardIds(policy), ...Object.keys(OTHER_CHECKS)];
}
