import { sourceCost, estimateTokens } from '../../core/sources/cost.ts';
import type { LayeredFile, LayerKind, Origin, Rule, Skill, Sources, Subagent } from '../../core/sources/model.ts';
import { formatBytes } from '../../core/text.ts';
import { table } from './output.ts';

const LAYER_LABELS: Record<LayerKind, string> = { shared: 'L1 shared', project: 'L2 project', machine: 'L3 machine' };

export function describeWhenLoaded({ mode, globs, agents }: Rule): string {
  const when = { always: 'always', scoped: `scoped: ${globs.join(', ')}`, 'on-request': 'on request' }[mode];
  return agents ? `${when}; only ${agents.join(', ')}` : when;
}

interface SourceRow {
  kind: string;
  name: string;
  origin: Origin;
  when: string;
  /** Absent for what never enters the context unasked. */
  bytes?: number;
}

function sourceRows(sources: Sources): SourceRow[] {
  const described =
    (kind: string, when: string) =>
    (source: Rule | Skill | Subagent): SourceRow => ({
      kind,
      name: source.name,
      origin: source.origin,
      when: 'mode' in source ? describeWhenLoaded(source) : when,
      bytes: sourceCost(source),
    });
  const file =
    (kind: string, when: string = '') =>
    ({ path, origin }: LayeredFile): SourceRow => ({ kind, name: path, origin, when });
  return [
    ...sources.rules.map(described('rule', '')),
    ...sources.skills.map(described('skill', 'on request')),
    ...sources.subagents.map(described('agent', 'on request')),
    ...sources.lessons.map(file('lesson', 'on a match')),
    ...sources.hooks.map(file('hook')),
    ...sources.scripts.map(file('script')),
    ...sources.policies.map(file('policy')),
  ];
}

export function sourceLines(sources: Sources): string[] {
  const rows = sourceRows(sources).map(({ kind, name, origin, when, bytes }) => [
    kind,
    name,
    LAYER_LABELS[origin.layer],
    bytes === undefined ? '-' : formatBytes(bytes),
    when,
  ]);
  return rows.length > 0 ? table([['KIND', 'NAME', 'LAYER', 'CONTEXT', 'WHEN'], ...rows]) : [];
}

export function sourceData({ rules, skills, subagents, lessons, hooks, scripts, evals, policies }: Sources): object {
  const described = (source: Rule | Skill | Subagent): object => ({
    name: source.name,
    ...source.origin,
    description: source.description,
    ...('mode' in source && {
      mode: source.mode,
      globs: source.globs,
      agents: source.agents,
      why: source.why,
      enforcedBy: source.enforcedBy,
    }),
    bytes: sourceCost(source),
    tokens: estimateTokens(sourceCost(source)),
  });
  const files = (list: LayeredFile[]): object[] => list.map(({ path, origin }) => ({ name: path, ...origin }));
  return {
    rules: rules.map(described),
    skills: skills.map(described),
    agents: subagents.map(described),
    lessons: files(lessons),
    hooks: files(hooks),
    scripts: files(scripts),
    evals: files(evals),
    policies: files(policies),
  };
}
