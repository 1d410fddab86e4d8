// What a project's project.yaml must say for it to get what it had, in place of its own copies, and nothing else.
import type { AgentId } from '../../../core/agents.ts';
import { layerLocks } from '../../../core/sources/exclusions.ts';
import { layerName, PROJECT_CONFIG } from '../../../core/sources/layers.ts';
import type { Layer } from '../../../core/sources/model.ts';
import { readProjectConfig } from '../../../core/sources/project-config.ts';
import type { Placed } from '../../content.ts';
import { withFiles } from '../../groups/revise.ts';
import { projectRoot } from '../../platform.ts';
import type { Taken } from '../model.ts';
import type { Survey } from '../survey.ts';
import { presentSources, type Candidates, type SourcesByRoot } from './candidates.ts';
import { revisedProjectFile, type ProjectSettings } from './project-file.ts';

/** Hooks and scripts are enforcement, as the policy is. No agent is told of them. */
const TOLD_KINDS = ['rules', 'skills', 'agents', 'lessons', 'mcp'];
const PER_AGENT_KINDS = ['rules', 'skills', 'agents', 'mcp'];

export interface ProjectChoices {
  /** The repos gain what the platform gives every project. */
  takeShared: boolean;
  /** What moves reaches every agent, also those that did not get it before. */
  everyAgent: boolean;
}

export interface ProjectPlan {
  survey: Survey;
  layer: Layer;
  /** The repo's own copies that go. */
  taken: Taken[];
  settings: ProjectSettings;
  /** What it did not have and gets: by choice, or because it is locked. */
  gains: string[];
  /** What the platform had for every project, and this one is kept from. */
  declined: string[];
  isChanged: boolean;
}

const sourceName = ({ kind, name }: Placed): string => `${kind}/${name}`;

function wantedAgents(taken: ReadonlyMap<Taken, Placed>): Map<string, Set<AgentId>> {
  const readers = new Map<string, Set<AgentId>>();
  for (const [{ piece }, { fullPath }] of taken)
    readers.set(fullPath, new Set([...(readers.get(fullPath) ?? []), ...piece.readers]));
  return readers;
}

export function planProject(
  survey: Survey,
  taken: ReadonlyMap<Taken, Placed>,
  { before, byRoot }: { before: Candidates; byRoot: SourcesByRoot },
  { takeShared, everyAgent }: ProjectChoices,
): ProjectPlan {
  const { project, agents, config, full } = survey;
  const saved = before.tree.projects.get(project) ?? { kind: 'project', root: projectRoot(project), files: [] };
  const present = presentSources(before.tree, before.byRoot, project);
  const readers = wantedAgents(taken);
  const roots = new Set([...present.roots, ...[...taken.values()].map(({ layer }) => layer.root)]);
  const offered = [...roots].flatMap((root) => byRoot.get(root) ?? []);

  const had = new Set((config ? present.gets : []).map(({ fullPath }) => fullPath));
  const chosen = new Set((takeShared ? (config ? present.offered : present.gets) : []).map(({ fullPath }) => fullPath));
  const locked = new Set(offered.flatMap(({ layer }) => layerLocks(layer)).map(({ name }) => name));
  // The repo's own skill keeps its name, whether it stays in the repo or moves.
  const claimed = new Set([...survey.ownNames, ...[...taken.values()].map(sourceName)]);
  const isWanted = (source: Placed): boolean =>
    readers.has(source.fullPath) ||
    source.layer.kind === 'project' ||
    !TOLD_KINDS.includes(source.kind) ||
    locked.has(sourceName(source)) ||
    had.has(source.fullPath) ||
    (chosen.has(source.fullPath) && !claimed.has(sourceName(source)));
  const [gets, excluded] = [offered.filter(isWanted), offered.filter((source) => !isWanted(source))];
  const isAmbiguous = (source: Placed): boolean =>
    offered.some((other) => other !== source && sourceName(other) === sourceName(source));
  const { withhold: wasWithheld, exclude: wasExcluded } = readProjectConfig(saved);
  // A person's own spelling of an exclusion stays.
  const spelled = (source: Placed): string => {
    const full = `${source.layer.root}/${sourceName(source)}`;
    const spellings = isAmbiguous(source)
      ? [full, source.fullPath]
      : [sourceName(source), source.path, full, source.fullPath];
    return spellings.find((each) => wasExcluded.some(({ name }) => name === each)) ?? spellings[0] ?? full;
  };

  function isWithheld(source: Placed, agent: AgentId): boolean {
    if (!PER_AGENT_KINDS.includes(source.kind) || locked.has(sourceName(source))) return false;
    const hadIt = had.has(source.fullPath) && !wasWithheld[agent]?.some(({ name }) => name === sourceName(source));
    if (hadIt || readers.get(source.fullPath)?.has(agent)) return false;
    if (source.kind === 'rules' && full.includes(agent)) return true;
    return !everyAgent && (readers.has(source.fullPath) || had.has(source.fullPath));
  }
  const settings: ProjectSettings = {
    groups: [...roots]
      .filter((root) => !present.roots.includes(root) && root !== saved.root)
      .map((root) => layerName({ ...saved, root })),
    exclude: excluded.map(spelled),
    withhold: Object.fromEntries(
      agents.map((agent) => [agent, gets.filter((source) => isWithheld(source, agent)).map(sourceName)]),
    ),
    policyOnly: !gets.some(({ kind }) => PER_AGENT_KINDS.includes(kind)),
  };
  const bytes = revisedProjectFile(saved, settings);
  const isTold = ({ kind }: Placed): boolean => TOLD_KINDS.includes(kind);
  const wasOffered = new Set(present.gets.map(({ fullPath }) => fullPath));
  return {
    survey,
    layer: bytes ? withFiles(saved, [{ path: PROJECT_CONFIG, bytes, executable: false }]) : saved,
    taken: [...taken.keys()],
    settings,
    gains: gets
      .filter((each) => isTold(each) && !had.has(each.fullPath) && !readers.has(each.fullPath))
      .map(sourceName),
    declined: excluded
      .filter((each) => wasOffered.has(each.fullPath) && !claimed.has(sourceName(each)))
      .map(sourceName),
    isChanged: bytes !== undefined,
  };
}

export function needsMoving({ survey, taken, isChanged }: ProjectPlan): boolean {
  return !survey.config || taken.length > 0 || isChanged;
}
