// Which sources `list` shows: the platform's work tree where it is at hand, and otherwise a wired repo's pin.
import { join } from 'node:path';
import { distinct, ValoxError, warning, type Finding } from '../core/findings.ts';
import type { Computer } from '../core/computer.ts';
import { shortId } from '../core/snapshot/objects.ts';
import { affectsRepo, changesBetween, summariseChanges } from '../core/sources/changes.ts';
import { contextCost } from '../core/sources/cost.ts';
import { isPack } from '../core/sources/layers.ts';
import type { Layer, Sources } from '../core/sources/model.ts';
import { readProjectConfig } from '../core/sources/project-config.ts';
import { resolveSources } from '../core/sources/resolve.ts';
import { exists } from '../host/files.ts';
import { findLocalPlatform } from '../wiring/platform/registry.ts';
import { findWiredRoot, readRepoConfig, requireWiredRoot } from '../wiring/repo/config.ts';
import { readWiredRepo } from '../wiring/repo/state.ts';
import { locatePlatform, requireProject } from './platform.ts';
import { projectLayers, projectsTaking, readWorkTree, resolveProject, type WorkTree } from './work-tree.ts';

interface Totals {
  rules: number;
  skills: number;
  /** Of context, in every session. */
  bytes: number;
}

export interface Listing {
  /** The platform's folder, or the commit of a wired repo's pin. */
  from: { platform: string } | { commit: string };
  project?: string;
  layers: Layer[];
  /** Every project of the platform, when none was chosen. The figures are on top of what all projects get. */
  projects?: (Totals & { name: string; groups: string[] })[];
  /** Every group, likewise. `projects` take it, and so does a repo with no folder if it is for `everyone`. */
  groups?: (Totals & { name: string; pack: boolean; everyone: boolean; projects: string[] })[];
  findings: Finding[];
}

interface ListRequest {
  project?: string;
  source?: string;
  pinned: boolean;
}

function pinnedListing(root: string): Listing {
  const { config, pinned } = readWiredRepo(root);
  return { from: { commit: config.commit }, project: config.project, layers: pinned.layers, findings: [] };
}

function projectListing(platform: string, project: string): Listing {
  const tree = readWorkTree(platform, [project]);
  const { layers, findings } = projectLayers(tree, project);
  return { from: { platform }, project, layers, findings: [...tree.findings, ...findings] };
}

function totals(sources: Sources, less: Totals = { rules: 0, skills: 0, bytes: 0 }): Totals {
  return {
    rules: sources.rules.length - less.rules,
    skills: sources.skills.length - less.skills,
    bytes: contextCost(sources) - less.bytes,
  };
}

export function groupSummaries(tree: WorkTree): NonNullable<Listing['groups']> {
  return [...tree.groups].map(([name, layer]) => ({
    name,
    ...totals(resolveSources([layer]).sources),
    pack: isPack(layer),
    everyone: tree.forEveryone.some((each) => each.name === name),
    projects: projectsTaking(tree, layer),
  }));
}

function platformListing(platform: string): Listing {
  const tree = readWorkTree(platform);
  const { layers, findings } = projectLayers(tree);
  const common = totals(resolveSources(layers).sources);
  const projects = [...tree.projects].map(([name, layer]) => ({
    name,
    ...totals(resolveProject(tree, name).sources, common),
    groups: readProjectConfig(layer).groups.map((group) => group.name),
  }));
  const unknown = [...tree.projects.keys()].flatMap((name) => projectLayers(tree, name).findings);
  return {
    from: { platform },
    layers,
    projects,
    groups: groupSummaries(tree),
    findings: distinct([...tree.findings, ...findings, ...unknown]),
  };
}

function unpinnedChanges(root: string, layers: readonly Layer[]): Finding[] {
  const { config, sources } = readWiredRepo(root);
  const changes = changesBetween(sources, resolveSources(layers).sources, config.agents).filter(affectsRepo);
  if (changes.length === 0) return [];
  const message = `The platform's work tree differs from this repo's pin, ${shortId(config.commit)}: ${summariseChanges(changes)}.`;
  return [
    warning('not-pinned', message, {
      fix: 'Commit the platform and run `valox update`. `valox list --pinned` shows what the repo has now.',
    }),
  ];
}

export function listingFor(cwd: string, { project, source, pinned }: ListRequest, computer: Computer): Listing {
  if (pinned && (project !== undefined || source !== undefined))
    throw new ValoxError('--pinned shows the wired repo as it is, so it takes no project or source.');
  if (pinned) return pinnedListing(requireWiredRoot(cwd));
  const root = source === undefined ? findWiredRoot(cwd) : undefined;
  const config = root ? readRepoConfig(root) : undefined;
  if (root && config && (project ?? config.project) === config.project) {
    const platform = findLocalPlatform(root, config, computer);
    if (!platform || !exists(join(platform, '.git'))) return pinnedListing(root);
    const listing = projectListing(platform, config.project);
    return { ...listing, findings: [...listing.findings, ...unpinnedChanges(root, listing.layers)] };
  }
  const platform = locatePlatform(cwd, source, computer);
  if (project === undefined) return platformListing(platform);
  requireProject(platform, project);
  return projectListing(platform, project);
}
