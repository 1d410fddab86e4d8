// Finds the scenarios to run, each with the layers that it runs against.
import { join } from 'node:path';
import { enclosingPlatform, locatePlatform, requireProject } from '../../authoring/platform.ts';
import { groupLayers, projectLayers, readWorkTree } from '../../authoring/work-tree.ts';
import type { AgentId } from '../../core/agents.ts';
import { distinct, hasErrors, ValoxError, type Finding } from '../../core/findings.ts';
import type { Computer } from '../../core/computer.ts';
import { shortId } from '../../core/snapshot/objects.ts';
import { isInLayer } from '../../core/sources/layers.ts';
import { sourceId } from '../../core/sources/layout.ts';
import type { Layer, Origin, Sources } from '../../core/sources/model.ts';
import { PLATFORM_CONFIG } from '../../core/sources/platform-config.ts';
import { resolveSources } from '../../core/sources/resolve.ts';
import { didYouMean } from '../../core/suggest.ts';
import { exists } from '../../host/files.ts';
import { readMachineLayer } from '../../wiring/clone/machine-layer.ts';
import { findWiredRoot } from '../../wiring/repo/config.ts';
import { readWiredRepo } from '../../wiring/repo/state.ts';
import { namesakeFindings, parseScenario, scenarioName } from './parse.ts';
import type { Scenario } from './model.ts';

/** The layers that one project sees. */
export interface View {
  project?: string;
  layers: Layer[];
  /** The layers whose rules and scenarios are looked at in this view, and in no other. */
  own: Layer[];
  /** Stands before the names of its scenarios and rules, where a group or project is one of several. */
  prefix?: string;
}

export function isOwn({ own }: View, origin: Origin): boolean {
  return own.some((layer) => isInLayer(origin, layer));
}

export interface Case {
  /** The scenario's name, after its project's where several projects are run. */
  name: string;
  scenario: Scenario;
  view: View;
}

export interface Suite {
  /** For reports. */
  subject: string;
  /** The platform's work tree, unless a wired repo's pin is being tested. */
  platform?: string;
  wiredFor?: AgentId[];
  views: (View & { sources: Sources })[];
  cases: Case[];
}

export interface SuiteRequest {
  cwd: string;
  source?: string;
  project?: string;
  /** Take the platform's work tree even inside a wired repo. */
  workTree?: boolean;
  computer: Computer;
}

type Base = Pick<Suite, 'subject' | 'platform' | 'wiredFor'> & { views: View[]; findings: Finding[] };

function pinnedBase(root: string): Base {
  const { config, pinned } = readWiredRepo(root);
  const views: View[] = [{ project: config.project, layers: pinned.layers, own: pinned.layers }];
  return { subject: `${root} at pin ${shortId(config.commit)}`, wiredFor: config.agents, views, findings: [] };
}

function workTreeBase(platform: string, project: string | undefined): Base {
  if (project !== undefined) requireProject(platform, project);
  const tree = readWorkTree(platform, project === undefined ? undefined : [project]);
  const { layers, findings: unknown } = projectLayers(tree, project);
  const findings = [...tree.findings, ...unknown];
  const views: View[] = [{ project, layers, own: layers }];
  if (project === undefined) {
    for (const [name, group] of tree.groups)
      if (!layers.includes(group)) views.push({ layers: groupLayers(tree, group), own: [group], prefix: name });
    for (const [name, own] of tree.projects) {
      const seen = projectLayers(tree, name);
      findings.push(...seen.findings);
      views.push({ project: name, layers: seen.layers, own: [own], prefix: name });
    }
  }
  return { subject: `the work tree of ${platform}`, platform, views, findings };
}

function suiteBase({ cwd, source, project, workTree, computer }: SuiteRequest): Base {
  const wired = findWiredRoot(cwd);
  const around = enclosingPlatform(cwd);
  // A platform may itself be wired.
  const isInPlatform = around !== undefined && exists(join(around, PLATFORM_CONFIG));
  if (wired && !isInPlatform && !workTree && source === undefined && project === undefined) return pinnedBase(wired);
  return workTreeBase(locatePlatform(cwd, source, computer), project);
}

/** Private rules and policy stay out of a shared scenario's run, so that it gives everyone the same result. */
function machineViews([first]: readonly View[], computer: Computer): View[] {
  const { layers } = readMachineLayer(computer, first?.project);
  return first && layers.length > 0
    ? [{ project: first.project, layers: [...first.layers, ...layers], own: layers }]
    : [];
}

export function loadSuite(request: SuiteRequest): Suite {
  const { findings, views: platformViews, ...base } = suiteBase(request);
  const cases: Case[] = [];
  const views = [...platformViews, ...machineViews(platformViews, request.computer)].map((view) => {
    const { sources, excluded, findings: problems } = resolveSources(view.layers);
    const files = sources.evals.filter(({ path, origin }) => isOwn(view, origin) && scenarioName(path));
    if (files.length > 0 || view === platformViews[0]) findings.push(...problems);
    findings.push(...namesakeFindings(files));
    for (const { bytes, origin } of files) {
      const { value: scenario, findings: broken } = parseScenario(bytes, origin.path);
      findings.push(...broken);
      const isForExcluded = (rule: string): boolean =>
        ['shared', 'group'].includes(origin.layer) &&
        excluded.some(({ id }) => id === sourceId({ kind: 'rules', name: rule }));
      if (!scenario || scenario.rules.some(isForExcluded)) continue;
      cases.push({ name: [view.prefix, scenario.name].filter(Boolean).join('/'), scenario, view });
    }
    return { ...view, sources };
  });
  if (!hasErrors(findings)) return { ...base, views, cases };
  throw new ValoxError(
    'The sources have errors, so nothing was done.',
    'Correct them, then run the command again.',
    distinct(findings.filter(({ severity }) => severity === 'error')),
  );
}

/** Each of `names` is a scenario's name or file, or a rule that scenarios prove. None means all. */
export function selectCases(cases: readonly Case[], names: readonly string[]): Case[] {
  const answersTo = ({ name, scenario }: Case): string[] => [name, scenario.name, ...scenario.rules];
  const isNamed = (each: Case, typed: string): boolean => {
    const path = `/${typed.replaceAll('\\', '/').replace(/^\.\//, '')}`;
    return (
      answersTo(each).includes(typed) ||
      `/${each.scenario.path}`.endsWith(path) ||
      path.endsWith(`/${each.scenario.path}`)
    );
  };
  const unknown = names.find((typed) => !cases.some((each) => isNamed(each, typed)));
  if (unknown === undefined)
    return cases.filter((each) => names.length === 0 || names.some((typed) => isNamed(each, typed)));
  const near = didYouMean(unknown, [...new Set([...cases.flatMap(answersTo), 'new', 'coverage'])]);
  throw new ValoxError(
    `No scenario is named "${unknown}" or proves a rule of that name.${near}`,
    'See them with `valox eval --dry-run`.',
  );
}
