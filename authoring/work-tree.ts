// Reads a platform's sources as they are on disk, committed or not.
import { join } from 'node:path';
import { error, hasErrors, ValoxError, type Finding } from '../core/findings.ts';
import { LIMITS } from '../core/limits.ts';
import { takenGroups } from '../core/sources/groups.ts';
import { groupRoot, GROUPS_ROOT } from '../core/sources/layers.ts';
import type { Mention } from '../core/sources/mentions.ts';
import type { Layer } from '../core/sources/model.ts';
import { parsePlatformConfig, PLATFORM_CONFIG } from '../core/sources/platform-config.ts';
import { resolveSources, type Resolved } from '../core/sources/resolve.ts';
import { formatBytes } from '../core/text.ts';
import { linkStat, listFiles, readBytes } from '../host/files.ts';
import { tryGit } from '../host/git/run.ts';
import { keepsRunBits } from '../host/git/run-bits.ts';
import { projectRoot, PROJECTS_ROOT, listProjects, SHARED_ROOT } from './platform.ts';

/** The paths that a commit of everything would hold below `roots`, each with its mode in git's index if it has one. */
function listSources(platform: string, roots: readonly string[]): Map<string, string | undefined> {
  const list = (...flags: string[]): string[] | undefined =>
    tryGit(platform, ['--literal-pathspecs', 'ls-files', '-z', ...flags, '--', ...roots])
      ?.split('\0')
      .filter(Boolean);
  const entries = list('--stage', '--others', '--exclude-standard');
  if (!entries)
    return new Map(
      roots.flatMap((root) => listFiles(join(platform, root)).map((path) => [`${root}/${path}`, undefined])),
    );
  return new Map(
    entries.map((entry) => {
      const [, mode, path = entry] = /^(\d{6}) \w+ \d\t(.*)$/s.exec(entry) ?? [];
      return [path, mode];
    }),
  );
}

export function readPlatformConfig(platform: string): ReturnType<typeof parsePlatformConfig> {
  const file = join(platform, PLATFORM_CONFIG);
  if (linkStat(file)?.isFile() !== false) return parsePlatformConfig(readBytes(file));
  const details = { path: PLATFORM_CONFIG, fix: 'Put a copy of the file in its place.' };
  const message = 'Only plain files travel to wired repos, and this is a link or a folder.';
  return { ...parsePlatformConfig(undefined), findings: [error('not-a-file', message, details)] };
}

export interface WorkTree {
  shared: Layer;
  groups: Map<string, Layer>;
  /** The groups that `valox.yaml` gives every project. */
  forEveryone: Mention[];
  projects: Map<string, Layer>;
  /** Files that could not be read into a layer. */
  findings: Finding[];
}

/** Reads `shared/`, the groups and the named projects, by default all of them. Files that git ignores are not sources. */
export function readWorkTree(platform: string, only?: readonly string[]): WorkTree {
  const layerAt = (kind: Layer['kind'], root: string): Layer => ({ kind, root, files: [] });
  const shared = layerAt('shared', SHARED_ROOT);
  const projects = new Map(
    (only ?? listProjects(platform)).map((name) => [name, layerAt('project', projectRoot(name))]),
  );
  const groups = new Map<string, Layer>();
  function layerHolding(path: string): Layer | undefined {
    const [top, name = '', ...inside] = path.split('/');
    if (top === SHARED_ROOT) return shared;
    if (top === PROJECTS_ROOT) return projects.get(name);
    // As in a commit, a group exists once it holds a file.
    if (inside.length > 0 && !groups.has(name)) groups.set(name, layerAt('group', groupRoot(name)));
    return groups.get(name);
  }
  const { config, findings } = readPlatformConfig(platform);
  const listed = listSources(platform, [SHARED_ROOT, GROUPS_ROOT, ...(only?.map(projectRoot) ?? [PROJECTS_ROOT])]);
  const sizes = new Map<Layer, number>();
  const runBitsOnDisk = keepsRunBits(platform);

  for (const path of [...listed.keys()].sort()) {
    const stats = linkStat(join(platform, path));
    const layer = stats && layerHolding(path);
    const mode = listed.get(path);
    if (stats && (!stats.isFile() || mode === '120000')) {
      const message = 'Only plain files travel to wired repos, and this is a link or a nested repo.';
      findings.push(error('not-a-file', message, { path, fix: 'Put a copy of the files in its place.' }));
    } else if (stats && stats.size > LIMITS.sourceFileBytes) {
      findings.push(
        error('too-large', `The file is larger than the limit of ${formatBytes(LIMITS.sourceFileBytes)}.`, { path }),
      );
    } else if (stats && layer) {
      sizes.set(layer, (sizes.get(layer) ?? 0) + stats.size);
      if (layer.files.length >= LIMITS.sourceFiles || (sizes.get(layer) ?? 0) > LIMITS.sourceTotalBytes)
        throw new ValoxError(
          `${layer.root} exceeds the limit of ${LIMITS.sourceFiles} files or ${formatBytes(LIMITS.sourceTotalBytes)}.`,
        );
      const executable = runBitsOnDisk ? (stats.mode & 0o100) !== 0 : mode === '100755';
      const bytes = readBytes(join(platform, path)) ?? Buffer.alloc(0);
      layer.files.push({ path: path.slice(layer.root.length + 1), bytes, executable });
    }
  }
  return { shared, groups, forEveryone: config.groups, projects, findings };
}

/** The layers that a project sees. With no project, or one that has no folder, those that every project sees. */
export function projectLayers(tree: WorkTree, project?: string): { layers: Layer[]; findings: Finding[] } {
  const own = project === undefined ? undefined : tree.projects.get(project);
  const { groups, findings } = takenGroups(tree.forEveryone, own, tree.groups);
  return { layers: [tree.shared, ...groups.values(), ...(own ? [own] : [])], findings };
}

export function resolveProject(tree: WorkTree, project?: string): Resolved {
  const { layers, findings } = projectLayers(tree, project);
  const resolved = resolveSources(layers);
  return { ...resolved, findings: [...findings, ...resolved.findings] };
}

/** The projects that see a layer. */
export function projectsTaking(tree: WorkTree, { root }: Pick<Layer, 'root'>): string[] {
  return [...tree.projects.keys()].filter((project) =>
    projectLayers(tree, project).layers.some((layer) => layer.root === root),
  );
}

/** What a project would see if it took only this group. */
export function groupLayers(tree: WorkTree, group: Layer): Layer[] {
  return [...new Set([...projectLayers(tree).layers, group])];
}

/** One project's layers as they are in the work tree. */
export function readWorkTreeLayers(platform: string, project?: string): Layer[] {
  const { layers, findings } = projectLayers(
    requireWorkTree(platform, project === undefined ? [] : [project]),
    project,
  );
  if (hasErrors(findings)) throw new ValoxError(`The platform at ${platform} cannot be read.`, undefined, findings);
  return layers.filter(({ kind, files }) => kind === 'shared' || files.length > 0);
}

export function workTreeLayers({ shared, groups, projects }: WorkTree): Layer[] {
  return [shared, ...groups.values(), ...projects.values()];
}

/** The whole work tree, for a command that must not act on part of it. */
export function requireWorkTree(platform: string, only?: readonly string[]): WorkTree {
  const tree = readWorkTree(platform, only);
  if (hasErrors(tree.findings))
    throw new ValoxError(`The platform at ${platform} cannot be read.`, undefined, tree.findings);
  return tree;
}
