// The checks that need everything one project sees: names, front matter, policy, lessons and hooks.
import { distinct, error, warning, type Finding } from '../../core/findings.ts';
import { ruleCost } from '../../core/sources/kinds/rules.ts';
import type { Layer, Sources } from '../../core/sources/model.ts';
import { resolveSources } from '../../core/sources/resolve.ts';
import { didYouMean } from '../../core/suggest.ts';
import { formatBytes } from '../../core/text.ts';
import { compilePolicy } from '../../guards/policy/compile.ts';
import { knownGuardIds } from '../../guards/policy/ids.ts';
import { renderForRuntime } from '../../renderers/kinds.ts';
import { isFor } from '../../renderers/rule-text.ts';
import { checkExamples } from '../../wiring/repo/guard-examples.ts';
import type { WorkTree } from '../work-tree.ts';

/** A check of one project's sources that a higher level supplies. */
export type SourcesCheck = (sources: Sources) => Finding[];

function policyFindings({ policies, rules }: Sources): Finding[] {
  const { policy, findings } = compilePolicy(policies);
  // A policy that does not compile has lost its guards, and every rule that names one would be blamed.
  if (findings.some(({ severity }) => severity === 'error')) return findings;
  const known = knownGuardIds(policy);
  const unknown = rules.flatMap(({ enforcedBy, origin }) =>
    enforcedBy
      .filter((id) => !known.includes(id))
      .map((id) =>
        error('unknown-guard', `"enforced-by" names "${id}", which is not a guard here.${didYouMean(id, known)}`, {
          path: origin.path,
          fix: 'Correct the id, or declare the guard in the policy.yaml of this layer.',
        }),
      ),
  );
  return [...findings, ...checkExamples(policy), ...unknown];
}

const CODEX_CUT = 32 * 1024;

function sizeFindings({ rules }: Sources, { root }: Layer): Finding[] {
  const bytes = rules.filter((rule) => isFor(rule, 'codex')).reduce((sum, rule) => sum + ruleCost(rule), 0);
  if (bytes <= CODEX_CUT) return [];
  const message = `The rules cost ${formatBytes(bytes)} in every session, and Codex reads only ${formatBytes(CODEX_CUT)}.`;
  return [
    warning('codex-cut', message, {
      path: root,
      fix: 'Give the largest ones globs or "on-request"; `valox list` shows their sizes.',
    }),
  ];
}

/** Checks L1 alone, as a repo with no project folder gets it, and then with each project. */
export function projectFindings({ shared, projects }: WorkTree, extra?: SourcesCheck): Finding[] {
  const views: Layer[][] = [[shared], ...[...projects.values()].map((layer) => [shared, layer])];
  return distinct(
    views.flatMap((layers) => {
      const { sources, findings } = resolveSources(layers);
      return [
        ...findings,
        ...policyFindings(sources),
        ...sizeFindings(sources, layers.at(-1) ?? shared),
        ...renderForRuntime(sources).findings,
        ...(extra?.(sources) ?? []),
      ];
    }),
  );
}
