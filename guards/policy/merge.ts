import type { CapabilitySettings } from './gate-settings.ts';
import type { Policy } from './model.ts';

function joinKeys<T extends object>(base: T | undefined, over: T | undefined): T | undefined {
  return base && over ? { ...base, ...over } : (over ?? base);
}

function joinLists<T>(base: T[] | undefined, over: T[] | undefined): T[] | undefined {
  return base && over ? [...new Set([...base, ...over])] : (over ?? base);
}

/** Lists are joined, so that a later layer cannot take a command out of a capability. */
function joinCapabilities(base?: CapabilitySettings, over?: CapabilitySettings): CapabilitySettings | undefined {
  if (!base || !over) return over ?? base;
  const joined = Object.entries(over).map(([name, later]) => {
    const earlier: Record<string, unknown> = { ...base[name] };
    const keys = Object.entries(later).map(([key, value]) => {
      const before = earlier[key];
      return [key, Array.isArray(before) && Array.isArray(value) ? joinLists(before, value) : value];
    });
    return [name, { ...earlier, ...Object.fromEntries(keys) }];
  });
  return { ...base, ...Object.fromEntries(joined) };
}

/** A later layer's `workflow` also replaces what an earlier one said of its two parts. */
function withoutWorkflowParts({ guards, gitHooks, ...policy }: Policy): Policy {
  const { 'push-main': _guard, ...otherGuards } = guards ?? {};
  const { defaultBranch: _hook, ...otherHooks } = gitHooks ?? {};
  return { ...policy, guards: guards && otherGuards, gitHooks: gitHooks && otherHooks };
}

/** A later layer on top of an earlier one: its settings win, and its lists are added. */
export function mergePolicies(earlier: Policy, over: Policy): Policy {
  const base = over.workflow ? withoutWorkflowParts(earlier) : earlier;
  const fresh = over.declared?.filter(({ id }) => !base.declared?.some((guard) => guard.id === id));
  const merged: Policy = {
    version: 1,
    workflow: over.workflow ?? base.workflow,
    preset: over.preset ?? base.preset,
    guards: joinKeys(base.guards, over.guards),
    declared: joinLists(base.declared, fresh),
    allow: joinLists(base.allow, over.allow),
    allowHosts: joinLists(base.allowHosts, over.allowHosts),
    failClosed: over.failClosed ?? base.failClosed,
    gitHooks: joinKeys(base.gitHooks, over.gitHooks),
    defaultBranch: over.defaultBranch ?? base.defaultBranch,
    allowSecrets: joinLists(base.allowSecrets, over.allowSecrets),
    allowSecretsIn: joinLists(base.allowSecretsIn, over.allowSecretsIn),
    gates: joinKeys(base.gates, over.gates),
    capabilities: joinCapabilities(base.capabilities, over.capabilities),
    locked: joinKeys(over.locked, base.locked),
  };
  if (merged.workflow === 'trunk' || merged.allowSecrets || merged.allowSecretsIn || merged.locked) merged.version = 2;
  for (const key of Object.keys(merged) as (keyof Policy)[]) if (merged[key] === undefined) delete merged[key];
  return merged;
}
