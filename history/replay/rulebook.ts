// Which rules and policy a past session is held to. Sessions come from many projects, and each has its own L2.
import { basename } from 'node:path';
import { enclosingPlatform, locatePlatform, listProjects } from '../../authoring/platform.ts';
import { readWorkTreeLayers } from '../../authoring/work-tree.ts';
import { cached } from '../../core/cached.ts';
import { hasErrors, ValoxError } from '../../core/findings.ts';
import type { Computer } from '../../core/computer.ts';
import { shortId } from '../../core/snapshot/objects.ts';
import { groupRoot } from '../../core/sources/layers.ts';
import type { Layer, Rule } from '../../core/sources/model.ts';
import { resolveSources } from '../../core/sources/resolve.ts';
import { compilePolicy } from '../../guards/policy/compile.ts';
import type { Policy } from '../../guards/policy/model.ts';
import { isFolder } from '../../host/files.ts';
import { readMachineLayer } from '../../wiring/clone/machine-layer.ts';
import { defaultPlatform } from '../../wiring/platform/registry.ts';
import { findWiredRoot } from '../../wiring/repo/config.ts';
import { readWiredRepo } from '../../wiring/repo/state.ts';
import { findSessionRepo, projectFilter, type SessionRepo } from '../transcripts/projects.ts';

export interface Rulebook {
  /** Where it comes from, for reports. */
  label: string;
  rules: Rule[];
  policy: Policy;
  /** The session's own project has no rules here, so these stand in. Their test command is another project's. */
  isBorrowed?: boolean;
}

/** Where a command runs, and what its options say. */
export interface Standpoint {
  cwd: string;
  computer: Computer;
  source?: string;
  project?: string;
}

export function buildRulebook(label: string, layers: readonly Layer[], computer: Computer, project?: string): Rulebook {
  const { sources, findings } = resolveSources([...layers, ...readMachineLayer(computer, project).layers]);
  const compiled = compilePolicy(sources.policies);
  const problems = [...findings, ...compiled.findings].filter(({ severity }) => severity === 'error');
  if (hasErrors(problems))
    throw new ValoxError(`The rules of ${label} have errors.`, 'Correct them, then run this again.', problems);
  return { label, rules: sources.rules, policy: compiled.policy };
}

/** The wired repo that the command runs in, unless it runs in a platform or names one. */
export function wiredHere({ cwd, source }: Standpoint): SessionRepo | undefined {
  const root = source === undefined ? findWiredRoot(cwd) : undefined;
  return root ? findSessionRepo(root) : undefined;
}

/**
 * The repo whose rules apply. A folder that is here speaks for itself. One that is gone, or was on another computer, is
 * taken for the repo that the command runs in only if its path has that repo's name in it.
 */
export function owningRepo(repo: SessionRepo | undefined, here: SessionRepo | undefined): SessionRepo | undefined {
  if (!here || !repo || repo.present) return repo;
  return [here.name, basename(here.root)].some((name) => projectFilter(name, here.root)(repo)) ? here : repo;
}

/** The session's project, if the platform or the repo's wiring knows of it. */
export function projectIn(
  projects: readonly string[],
  repo: SessionRepo | undefined,
  asked?: string,
): string | undefined {
  return repo?.wired ? repo.name : [repo?.name, asked].find((name) => name !== undefined && projects.includes(name));
}

function pinnedLayers(root: string): { label: string; layers: Layer[]; forEveryone: string[] } {
  const { config, pinned, platformConfig } = readWiredRepo(root);
  return {
    label: `${config.project} at ${shortId(config.commit)}`,
    layers: pinned.layers,
    forEveryone: platformConfig.groups.map(({ name }) => groupRoot(name)),
  };
}

/** In a platform, its work tree; anywhere else, each wired repo's own pin, and the shared rules for the rest. */
export function chooseRulebooks(standpoint: Standpoint): (repo: SessionRepo | undefined) => Rulebook {
  const { cwd, source, computer } = standpoint;
  const here = wiredHere(standpoint);
  const isInPlatform = !here && (source !== undefined || enclosingPlatform(cwd) !== undefined);
  const platform = isInPlatform ? locatePlatform(cwd, source, computer) : defaultPlatform(computer);
  const projects = listProjects(platform);
  const unwired = cached((project: string | undefined): Rulebook => {
    if (here) {
      const { label, layers, forEveryone } = pinnedLayers(here.root);
      return buildRulebook(
        `the shared layer of ${label}`,
        layers.filter(({ kind, root }) => kind === 'shared' || forEveryone.includes(root)),
        computer,
        project,
      );
    }
    if (!isFolder(platform)) return buildRulebook('the built-in policy', [], computer, project);
    return buildRulebook(`the platform at ${platform}`, readWorkTreeLayers(platform, project), computer, project);
  });
  const borrowed = cached((project: string | undefined): Rulebook => ({ ...unwired(project), isBorrowed: true }));
  const wired = cached((root: string): Rulebook | undefined => {
    try {
      const { label, layers } = pinnedLayers(root);
      return buildRulebook(label, layers, computer, findSessionRepo(root).name);
    } catch (thrown) {
      // Another repo's damage is for its own `check` to report.
      if (root === here?.root || !(thrown instanceof ValoxError)) throw thrown;
      return undefined;
    }
  });
  return (repo) => {
    const owner = owningRepo(repo, here);
    const project = projectIn(projects, owner, standpoint.project);
    if (isInPlatform) return unwired(project);
    return (owner?.wired && wired(owner.root)) || (here || project === undefined ? borrowed : unwired)(project);
  };
}
