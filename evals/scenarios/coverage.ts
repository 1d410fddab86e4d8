// Says of each rule what, if anything, would notice when an agent breaks it.
import type { Rule } from '../../core/sources/model.ts';
import { enabledGates } from '../../guards/policy/gate-settings.ts';
import { compilePolicy } from '../../guards/policy/compile.ts';
import { knownGuardIds, policyGuardIds } from '../../guards/policy/ids.ts';
import type { Policy } from '../../guards/policy/model.ts';
import { gitChecks } from '../../guards/policy/git-checks.ts';
import { guardAction } from '../../guards/policy/presets.ts';
import { runsForFree } from './assertions/check.ts';
import { isOwn, type Suite } from './suite.ts';

export interface RuleCoverage {
  rule: string;
  path: string;
  /** `guarded` wins where a rule also has scenarios. */
  status: 'guarded' | 'evaluated' | 'hope';
  guards: string[];
  /** Named in `enforced-by`, but unknown, switched off, or only watching. */
  idleGuards: string[];
  scenarios: { name: string; scripted: boolean }[];
}

function isEnforced(id: string, policy: Policy): boolean {
  if (policyGuardIds(policy).includes(id)) return ['deny', 'ask'].includes(guardAction(id, policy));
  const gitHooks = gitChecks(policy);
  const gates = enabledGates(policy.gates);
  const switches: Record<string, boolean | undefined> = {
    'git-attribution': gitHooks.attribution,
    'git-default-branch': gitHooks.defaultBranch,
    'git-secrets': gitHooks.secrets,
    'test-gate': gates.beforeStop,
    'commit-gate': gates.beforeCommit,
    'pr-gate': gates.pullRequest,
  };
  return switches[id] ?? knownGuardIds(policy).includes(id);
}

export function ruleCoverage({ views, cases }: Suite): RuleCoverage[] {
  return views.flatMap(({ sources, ...seen }) => {
    const { policy } = compilePolicy(sources.policies);
    const cover = ({ name, origin, enforcedBy }: Rule): RuleCoverage => {
      const guards = enforcedBy.filter((id) => isEnforced(id, policy));
      const scenarios = cases
        .filter(
          ({ scenario, view }) =>
            scenario.rules.includes(name) && view.layers.some(({ root }) => origin.path.startsWith(`${root}/`)),
        )
        .map((each) => ({ name: each.name, scripted: runsForFree(each.scenario) }));
      return {
        rule: name,
        path: origin.path,
        status: guards.length > 0 ? 'guarded' : scenarios.length > 0 ? 'evaluated' : 'hope',
        guards,
        idleGuards: enforcedBy.filter((id) => !guards.includes(id)),
        scenarios,
      };
    };
    return sources.rules.filter(({ origin }) => isOwn(seen, origin)).map(cover);
  });
}
