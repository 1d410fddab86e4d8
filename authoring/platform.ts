// Finds the platform that an authoring command works on, and reads its work tree.
import { dirname, join } from 'node:path';
import { error, hasErrors, ValoxError, type Finding } from '../core/findings.ts';
import { LIMITS } from '../core/limits.ts';
import type { Machine } from '../core/machine.ts';
import { isUrl } from '../core/source-address.ts';
import type { Layer } from '../core/sources/model.ts';
import { foldName, markdownStem, nameProblem } from '../core/sources/names.ts';
import { PLATFORM_CONFIG } from '../core/sources/platform-config.ts';
import { didYouMean } from '../core/suggest.ts';
import { formatBytes } from '../core/text.ts';
import { exists, isFolder, linkStat, listFiles, listFolder, readBytes, realPath } from '../host/files.ts';
import { tryGit } from '../host/git.ts';
import { keepsRunBits } from '../host/run-bits.ts';
import { defaultPlatform, expandPath, localPlatformOf } from '../wiring/registry.ts';
import { findWiredRoot, readRepoConfig } from '../wiring/repo-config.ts';

export const SHARED_ROOT = 'shared';
export const PROJECTS_ROOT = 'consumers';

export const projectRoot = (project: string): string => `${PROJECTS_ROOT}/${project}`;

export function projectsOf(platform: string): string[] {
  return listFolder(join(platform, PROJECTS_ROOT))
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => name)
    .sort();
}

export function requireProject(platform: string, project: string): void {
  const projects = projectsOf(platform);
  if (projects.includes(project)) return;
  throw new ValoxError(
    `The platform at ${platform} has no project "${project}".${didYouMean(project, projects)}`,
    'See its projects with `valox list`.',
  );
}

/** Many applications have a `shared/` folder, so only Valox's own shapes count. */
function isPlatform(folder: string): boolean {
  if (exists(join(folder, PLATFORM_CONFIG))) return true;
  return [SHARED_ROOT, ...projectsOf(folder).map(projectRoot)].some(
    (root) =>
      listFolder(join(folder, root, 'rules')).some(({ name }) => markdownStem(name)) ||
      listFolder(join(folder, root, 'skills')).some(({ name }) =>
        exists(join(folder, root, 'skills', name, 'SKILL.md')),
      ),
  );
}

/** The platform that `folder` is inside, looking no further up than its git repo. */
export function enclosingPlatform(folder: string): string | undefined {
  if (isPlatform(folder)) return folder;
  return exists(join(folder, '.git')) || dirname(folder) === folder ? undefined : enclosingPlatform(dirname(folder));
}

function namedPlatform(cwd: string, source: string, machine: Machine): string {
  const folder = isUrl(source) ? localPlatformOf(cwd, { source }, machine) : realPath(expandPath(source, cwd, machine));
  if (folder && isFolder(folder)) return folder;
  throw isUrl(source)
    ? new ValoxError(
        'This command works on a checkout of the platform, not on a URL.',
        'Clone it, and give --source the folder.',
      )
    : new ValoxError(`There is no platform at ${source}.`, 'Check the path, or create one with `valox init DIR`.');
}

function wiredPlatform(root: string, machine: Machine): string {
  const config = readRepoConfig(root);
  const folder = localPlatformOf(root, config, machine);
  if (folder) return folder;
  throw new ValoxError(
    `This repo's platform, ${config.source}, has no checkout that this machine knows of.`,
    'Clone it, and give --source the folder.',
  );
}

/** The folder of the platform to work on: `source`, else the one around `cwd`, else the wired repo's, else the user's. */
export function locatePlatform(cwd: string, source: string | undefined, machine: Machine): string {
  const wired = findWiredRoot(cwd);
  const around = enclosingPlatform(cwd);
  let folder: string;
  if (source !== undefined) folder = namedPlatform(cwd, source, machine);
  else if (around && (!wired || exists(join(around, PLATFORM_CONFIG)))) folder = around;
  else folder = wired ? wiredPlatform(wired, machine) : defaultPlatform(machine);
  if (!isFolder(folder))
    throw new ValoxError(
      'There is no platform here, and you have none yet.',
      'Create one with `valox init DIR`, or name one with --source.',
    );
  if (exists(join(folder, 'HEAD')) && isFolder(join(folder, 'objects')))
    throw new ValoxError(
      `${folder} is a bare repo, which has no work tree.`,
      'Clone it, and give --source the folder.',
    );
  return folder;
}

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

export interface WorkTree {
  shared: Layer;
  projects: Map<string, Layer>;
  /** Files that could not be read into a layer. */
  findings: Finding[];
}

/** Reads `shared/` and the named projects, by default all of them. Files that git ignores are not sources. */
export function readWorkTree(platform: string, only?: readonly string[]): WorkTree {
  const layerAt = (kind: Layer['kind'], root: string): Layer => ({ kind, root, files: [] });
  const shared = layerAt('shared', SHARED_ROOT);
  const projects = new Map((only ?? projectsOf(platform)).map((name) => [name, layerAt('project', projectRoot(name))]));
  const findings: Finding[] = [];
  const listed = listSources(platform, [SHARED_ROOT, ...(only?.map(projectRoot) ?? [PROJECTS_ROOT])]);
  const sizes = new Map<Layer, number>();
  const runBitsOnDisk = keepsRunBits(platform);

  for (const path of [...listed.keys()].sort()) {
    const stats = linkStat(join(platform, path));
    const layer = path.startsWith(`${SHARED_ROOT}/`) ? shared : projects.get(path.split('/')[1] ?? '');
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
  return { shared, projects, findings };
}

/** L1 and the project's L2, if it has one, as they are in the work tree. */
export function readWorkTreeLayers(platform: string, project?: string): Layer[] {
  const { shared, projects } = requireWorkTree(platform, project === undefined ? [] : [project]);
  return [shared, ...[...projects.values()].filter((layer) => layer.files.length > 0)];
}

export function layersOf({ shared, projects }: WorkTree): Layer[] {
  return [shared, ...projects.values()];
}

/** The whole work tree, for a command that must not act on part of it. */
export function requireWorkTree(platform: string, only?: readonly string[]): WorkTree {
  const tree = readWorkTree(platform, only);
  if (hasErrors(tree.findings))
    throw new ValoxError(`The platform at ${platform} cannot be read.`, undefined, tree.findings);
  return tree;
}

/** The project of the wired repo around `cwd`, if there is one. */
export function wiredProject(cwd: string): string | undefined {
  const root = findWiredRoot(cwd);
  return root && readRepoConfig(root).project;
}

/** For a project that may be new. */
export function requireProjectName(project: string, existing: readonly string[]): void {
  const twin = existing.find((name) => name !== project && foldName(name) === foldName(project));
  if (twin) throw new ValoxError(`The platform spells that project "${twin}".`, 'Use the same spelling.');
  const problem = nameProblem(project);
  if (problem) throw new ValoxError(`The project name "${project}" ${problem}.`, 'Choose another name.');
}
