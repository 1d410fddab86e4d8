// The checks that need everything one project sees: names, front matter, policy, lessons and hooks.
import { AGENT_IDS, AGENT_NAMES } from '../../core/agents.ts';
import { distinct, error, hasErrors, warning, type Finding } from '../../core/findings.ts';
import { emptySources, KIND_ROWS } from '../../core/sources/kinds/index.ts';
import { ruleCost } from '../../core/sources/kinds/rules.ts';
import type { Layer, Sources } from '../../core/sources/model.ts';
import { resolveSources, type Resolved } from '../../core/sources/resolve.ts';
import { didYouMean } from '../../core/suggest.ts';
import { formatBytes } from '../../core/text.ts';
import { compilePolicy } from '../../guards/policy/compile.ts';
import { knownGuardIds } from '../../guards/policy/ids.ts';
import { RENDERERS } from '../../renderers/all.ts';
import { renderForRuntime } from '../../renderers/kinds.ts';
import { isFor } from '../../renderers/rule-text.ts';
import { checkExamples } from '../../wiring/repo/guard-examples.ts';
import { groupLayers, projectLayers, type WorkTree } from '../work-tree.ts';
import { lockedSourceFindings } from './locks.ts';

/** A check of one project's sources that a higher level supplies. */
export type SourcesCheck = (resolved: Resolved) => Finding[];

/** Most projects share their lists of most kinds, so a check of one list runs once for each list that differs. */
function oncePerList<List extends keyof Sources, Result>(
  list: List,
  check: (sources: Sources) => Result,
): (sources: Sources) => Result {
  const results = new Map<string, Result>();
  return (sources) => {
    const key = sources[list].map(({ origin }) => origin.path).join('\0');
    if (!results.has(key)) results.set(key, check({ ...emptySources(), [list]: sources[list] }));
    return results.get(key) as Result;
  };
}

/** In a repo the setting is only ignored, so that a new lock can always be delivered. Its author must hear of it. */
function failIfLocked(finding: Finding): Finding {
  return finding.code === 'locked' ? { ...finding, severity: 'error' } : finding;
}

/** `known` is absent when the policy does not compile: it has lost its guards, and every rule naming one would be blamed. */
function checkPolicy({ policies }: Sources): { known?: string[]; findings: Finding[] } {
  const { policy, findings } = compilePolicy(policies);
  if (hasErrors(findings)) return { findings };
  return { known: knownGuardIds(policy), findings: [...findings.map(failIfLocked), ...checkExamples(policy)] };
}

export function unknownGuards({ rules }: Sources, known: readonly string[]): Finding[] {
  return rules.flatMap(({ enforcedBy, origin }) =>
    enforcedBy
      .filter((id) => !known.includes(id))
      .map((id) =>
        error('unknown-guard', `"enforced-by" names "${id}", which is not a guard here.${didYouMean(id, known)}`, {
          path: origin.path,
          fix: 'Correct the id, or declare the guard in the policy.yaml of this layer.',
        }),
      ),
  );
}

function sizeFindings({ rules }: Sources, { root }: Layer): Finding[] {
  return AGENT_IDS.flatMap((agent) => {
    const limit = RENDERERS[agent].cut?.bytes;
    if (limit === undefined) return [];
    const bytes = rules.filter((rule) => isFor(rule, agent)).reduce((sum, rule) => sum + ruleCost(rule), 0);
    if (bytes <= limit) return [];
    const message = `The rules cost ${formatBytes(bytes)} in every session, and ${AGENT_NAMES[agent]} reads only ${formatBytes(limit)}.`;
    const fix = 'Give the largest ones globs or "on-request"; `valox list` shows their sizes.';
    return [warning(`${agent}-cut`, message, { path: root, fix })];
  });
}

/** Checks what a repo with no project folder gets, what each project gets, and each group that none takes yet. */
export function projectFindings(tree: WorkTree, extra?: SourcesCheck): Finding[] {
  const views = [undefined, ...tree.projects.keys()].map((project) => projectLayers(tree, project));
  const seen = new Set(views.flatMap(({ layers }) => layers));
  const untaken = [...tree.groups.values()].filter((group) => !seen.has(group));
  const policyCheck = oncePerList('policies', checkPolicy);
  const renderChecks = KIND_ROWS.map(({ list }) => oncePerList(list, (sources) => renderForRuntime(sources).findings));
  return distinct([
    ...views.flatMap(({ findings }) => findings),
    ...lockedSourceFindings(tree),
    ...[...views.map(({ layers }) => layers), ...untaken.map((group) => groupLayers(tree, group))].flatMap((layers) => {
      const resolved = resolveSources(layers);
      const { sources } = resolved;
      const { known, findings } = policyCheck(sources);
      return [
        ...resolved.findings,
        ...findings,
        ...(known ? unknownGuards(sources, known) : []),
        ...sizeFindings(sources, layers.at(-1) ?? tree.shared),
        ...renderChecks.flatMap((check) => check(sources)),
        ...(extra?.(resolved) ?? []),
      ];
    }),
  ]);
}
