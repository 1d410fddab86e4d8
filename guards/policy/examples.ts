import { error, type Finding } from '../../core/findings.ts';
import { caseCall, caseSituation, type GuardCase } from '../cases/case.ts';
import { deriveEffects } from '../effects/index.ts';
import { decide } from './decide.ts';
import type { CallSpec, DeclaredGuard, Policy } from './model.ts';
import { guardAction } from './presets.ts';

function decideExample(example: CallSpec, policy: Policy) {
  const situation = caseSituation(example);
  return decide(deriveEffects(caseCall(example), situation.place), situation, policy);
}

function labelled({ examples }: DeclaredGuard) {
  return [
    ...examples.fires.map((example) => ({ example, fires: true })),
    ...examples.passes.map((example) => ({ example, fires: false })),
  ];
}

/** An error for each example that its declared guard gets wrong, whatever action the guard is set to. */
export function exampleFindings(policy: Policy): Finding[] {
  return (policy.declared ?? []).flatMap((guard) => {
    const alone: Policy = { version: 1, declared: [{ ...guard, action: 'deny' }] };
    return labelled(guard)
      .filter(
        ({ example, fires }) => decideExample(example, alone).fired.some((hit) => hit.guard === guard.id) !== fires,
      )
      .map(({ example, fires }) => {
        const shown = JSON.stringify(example.command ?? example.path ?? example.url ?? example.name);
        const fault = fires ? 'does not fire on its "fires"' : 'fires on its "passes"';
        return error('guard-example', `The guard "${guard.id}" ${fault} example ${shown}.`, {
          path: guard.source,
          fix: 'Correct its "match" or the example.',
        });
      });
  });
}

/** The declared guards' examples as cases, labelled for `policy`: the guard's action on top of what the others do. */
export function exampleCases(policy: Policy): GuardCase[] {
  return (policy.declared ?? []).flatMap((guard) => {
    const own = guardAction(guard.id, policy);
    const without: Policy = { ...policy, guards: { ...policy.guards, [guard.id]: 'off' } };
    return labelled(guard).map(({ example, fires }, index): GuardCase => {
      const others = decideExample(example, without).action;
      return {
        ...example,
        id: `${guard.id}-${index + 1}`,
        area: fires ? guard.id : `lookalike:${guard.id}`,
        expect: fires && others !== 'deny' && (own === 'deny' || own === 'ask') ? own : others,
        why: `an example in ${guard.source}`,
      };
    });
  });
}
