import { join } from 'node:path';
import { enclosingPlatform } from '../../../authoring/platform.ts';
import { groupLayers, readWorkTreeLayers, requireWorkTree } from '../../../authoring/work-tree.ts';
import { hasErrors, ValoxError } from '../../../core/findings.ts';
import { resolveSources } from '../../../core/sources/resolve.ts';
import { compilePolicy } from '../../../guards/policy/compile.ts';
import type { Policy, Preset } from '../../../guards/policy/model.ts';
import { policyInForce } from '../../../session/state/policy-in-force.ts';
import { whereabouts, type Whereabouts } from '../../../session/call/whereabouts.ts';
import type { Invocation } from '../../command.ts';
import { parseChoice } from '../../options/values.ts';

export const PRESET_OPTION = { value: 'NAME', help: "standard or strict, in place of the policy's own preset" };

export interface PolicyHere {
  policy: Policy;
  /** For a heading. */
  description: string;
  where: Whereabouts;
  hookFile: string;
}

export function parsePreset(typed: string | undefined): Preset | undefined {
  return typed === undefined ? undefined : parseChoice<Preset>(typed, ['standard', 'strict'], 'a preset');
}

/** In a platform, the work tree's: a guard can be tried before it is committed. */
function platformPolicy(platform: string, cwd: string): Policy {
  const project = /^[\\/]consumers[\\/]([^\\/]+)/.exec(cwd.slice(platform.length))?.[1];
  const group = /^[\\/]groups[\\/]([^\\/]+)/.exec(cwd.slice(platform.length))?.[1];
  const tree = group === undefined ? undefined : requireWorkTree(platform, []);
  const own = tree?.groups.get(group ?? '');
  const layers = tree && own ? groupLayers(tree, own) : readWorkTreeLayers(platform, project);
  const { policy, findings } = compilePolicy(resolveSources(layers).sources.policies);
  if (hasErrors(findings)) throw new ValoxError("The platform's policy cannot be used.", undefined, findings);
  return policy;
}

/** The policy that a hook would apply in this folder. */
export async function policyHere(
  { cwd, computer, valox }: Pick<Invocation, 'cwd' | 'computer' | 'valox'>,
  preset?: Preset,
): Promise<PolicyHere> {
  const where = { ...whereabouts(computer, cwd, cwd), valox };
  const platform = where.wired ? undefined : enclosingPlatform(cwd);
  const { policy, problem } = platform
    ? { policy: platformPolicy(platform, cwd), problem: undefined }
    : await policyInForce(where);
  if (problem)
    throw new ValoxError(
      `The policy cannot be used: ${problem.what}.`,
      `${problem.fix[0]?.toUpperCase()}${problem.fix.slice(1)}.`,
    );
  const origin = where.wired ? "this repo's policy" : platform ? "this platform's policy" : 'the default policy';
  return {
    policy: preset ? { ...policy, preset } : policy,
    description: `${origin}, preset ${preset ?? policy.preset ?? 'standard'}`,
    where,
    hookFile: join(where.dataFolder, 'hook.cjs'),
  };
}
