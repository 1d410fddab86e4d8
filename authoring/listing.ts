// Which sources `list` shows: the platform's work tree where it is at hand, and otherwise a wired repo's pin.
import { join } from 'node:path';
import { ValoxError, warning, type Finding } from '../core/findings.ts';
import type { Computer } from '../core/computer.ts';
import { shortId } from '../core/snapshot/objects.ts';
import { affectsRepo, changesBetween, summariseChanges } from '../core/sources/changes.ts';
import { contextCost } from '../core/sources/cost.ts';
import type { Layer } from '../core/sources/model.ts';
import { resolveSources } from '../core/sources/resolve.ts';
import { exists } from '../host/files.ts';
import { findLocalPlatform } from '../wiring/platform/registry.ts';
import { findWiredRoot, readRepoConfig, requireWiredRoot } from '../wiring/repo/config.ts';
import { readWiredRepo } from '../wiring/repo/state.ts';
import { locatePlatform, requireProject } from './platform.ts';
import { workTreeLayers, readWorkTree } from './work-tree.ts';

export interface Listing {
  /** The platform's folder, or the commit of a wired repo's pin. */
  from: { platform: string } | { commit: string };
  project?: string;
  layers: Layer[];
  /** Every project of the platform, when none was chosen. `bytes` is what its own layer adds to a session. */
  projects?: { name: string; rules: number; skills: number; bytes: number }[];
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
  return { from: { platform }, project, layers: workTreeLayers(tree), findings: tree.findings };
}

function platformListing(platform: string): Listing {
  const { shared, projects, findings } = readWorkTree(platform);
  const summaries = [...projects].map(([name, layer]) => {
    const { sources } = resolveSources([layer]);
    return { name, rules: sources.rules.length, skills: sources.skills.length, bytes: contextCost(sources) };
  });
  return { from: { platform }, layers: [shared], projects: summaries, findings };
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
