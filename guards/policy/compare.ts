import { weakerCapabilities, weakerGates } from './compare-gates.ts';
import { gitChecks } from './git-checks.ts';
import { policyGuardIds } from './ids.ts';
import type { AllowEntry, Policy } from './model.ts';
import { guardAction, BUILT_IN_IDS, STRICTNESS } from './presets.ts';

const GIT_HOOKS = { attribution: 'attribution', defaultBranch: 'default-branch', secrets: 'secrets' } as const;

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

function weakerGuards(before: Policy, after: Policy): string[] {
  const presetDropped = before.preset === 'strict' && after.preset !== 'strict';
  const remaining = policyGuardIds(after);
  const weaker = policyGuardIds(before).filter(
    (id) => STRICTNESS[remaining.includes(id) ? guardAction(id, after) : 'off'] < STRICTNESS[guardAction(id, before)],
  );
  const byPreset = BUILT_IN_IDS.filter(
    (id) =>
      presetDropped &&
      weaker.includes(id) &&
      guardAction(id, { ...after, preset: 'strict' }) !== guardAction(id, after),
  );
  const lines = weaker
    .filter((id) => !byPreset.some((other) => other === id))
    .map((id) => {
      if (!remaining.includes(id)) return `The guard "${id}" is removed.`;
      if (id === 'unparsed' && after.failClosed === false)
        return 'A call that cannot be understood is no longer stopped.';
      return `The guard "${id}" goes from ${guardAction(id, before)} to ${guardAction(id, after)}.`;
    });
  if (byPreset.length > 0)
    lines.unshift(`The preset goes from strict to standard, which turns off: ${byPreset.join(', ')}.`);
  return lines;
}

/** Whether one pattern covers another cannot be told in general, so any change to a match is shown. */
function changedMatches(before: Policy, after: Policy): string[] {
  return (before.declared ?? [])
    .filter(({ id, match }) => after.declared?.some((guard) => guard.id === id && !same(guard.match, match)))
    .map(({ id }) => `The guard "${id}" matches differently, and may stop less.`);
}

function newAllowances(before: Policy, after: Policy): string[] {
  const target = ({ command, path, tool }: AllowEntry): string => command?.join(' ') ?? path?.glob ?? tool ?? '';
  const covers = (old: AllowEntry, entry: AllowEntry): boolean =>
    target(old) === target(entry) && (!old.guards || (entry.guards?.every((id) => old.guards?.includes(id)) ?? false));
  return [
    ...(after.allow ?? [])
      .filter((entry) => !before.allow?.some((old) => covers(old, entry)))
      .map((entry) => `"${target(entry)}" is allowed without a question.`),
    ...(after.allowHosts ?? [])
      .filter((host) => !before.allowHosts?.includes(host))
      .map((host) => `Files may be sent to ${host}.`),
  ];
}

function weakerGitChecks(before: Policy, after: Policy): string[] {
  const lines = (Object.keys(GIT_HOOKS) as (keyof typeof GIT_HOOKS)[])
    .filter((key) => gitChecks(before)[key] && !gitChecks(after)[key])
    .map((key) => `The git hook "${GIT_HOOKS[key]}" is switched off.`);
  const allowed = (policy: Policy): string[] => [...(policy.allowSecrets ?? []), ...(policy.allowSecretsIn ?? [])];
  for (const entry of allowed(after))
    if (!allowed(before).includes(entry)) lines.push(`The secret scan passes "${entry}".`);
  const branch = (policy: Policy): string => (policy.defaultBranch ? `"${policy.defaultBranch}"` : "git's default");
  if (before.defaultBranch !== after.defaultBranch)
    lines.push(`The protected branch goes from ${branch(before)} to ${branch(after)}.`);
  return lines;
}

/** One sentence for each way in which `after` stops less than `before`. */
export function describeLoosening(before: Policy, after: Policy): string[] {
  return [weakerGuards, changedMatches, newAllowances, weakerGitChecks, weakerGates, weakerCapabilities].flatMap(
    (compare) => compare(before, after),
  );
}
