// Which projects the platform's uncommitted changes would alter.
import { AGENT_IDS } from '../core/agents.ts';
import { distinct, type Finding } from '../core/findings.ts';
import type { Computer } from '../core/computer.ts';
import { affectsRepo, changesBetween, type SourceChange } from '../core/sources/changes.ts';
import { contextCost } from '../core/sources/cost.ts';
import { resolveSources } from '../core/sources/resolve.ts';
import { realPath } from '../host/files.ts';
import { resolveRef } from '../wiring/platform/ref.ts';
import { readPlatform } from '../wiring/platform/read.ts';
import { findLocalPlatform, rememberedRepos } from '../wiring/platform/registry.ts';
import { readRepoConfig } from '../wiring/repo/config.ts';
import { readWorkTree, resolveProject } from './work-tree.ts';

export interface Impact {
  /** Null stands for every project with no folder of its own. */
  project: string | null;
  changes: SourceChange[];
  contextChange: number;
  /** The project's repos on this machine. */
  repos: string[];
}

function wiredTo(platform: string, computer: Computer): { root: string; project: string }[] {
  return rememberedRepos(computer).flatMap((root) => {
    try {
      const config = readRepoConfig(root);
      return realPath(findLocalPlatform(root, config, computer) ?? root) === realPath(platform)
        ? [{ root, project: config.project }]
        : [];
    } catch {
      // A repo that is no longer wired is not altered.
      return [];
    }
  });
}

/** Compares the work tree with `ref`, by default the last commit, as each project sees them. */
export function impactOfWorkTree(
  platform: string,
  ref: string | undefined,
  computer: Computer,
): { impacts: Impact[]; findings: Finding[] } {
  const reader = readPlatform(platform);
  const { commit } = resolveRef(platform, ref, `at ${platform}`);
  const tree = readWorkTree(platform);
  const { projects, findings } = tree;
  const repos = wiredTo(platform, computer);
  const names = new Set([
    ...projects.keys(),
    ...(reader.projectsAt(commit)?.keys() ?? []),
    ...repos.map(({ project }) => project),
  ]);
  const impacts = [...[...names].sort(), null].map((project): Impact => {
    const before = resolveSources(reader.pin(commit, project ?? '').layers).sources;
    const after = resolveProject(tree, project ?? undefined);
    findings.push(...after.findings);
    return {
      project,
      changes: changesBetween(before, after.sources, AGENT_IDS).filter(affectsRepo),
      contextChange: contextCost(after.sources) - contextCost(before),
      repos: repos.filter((repo) => repo.project === project).map(({ root }) => root),
    };
  });
  return {
    impacts,
    findings: distinct(findings),
  };
}
