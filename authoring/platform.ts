// Finds the platform that an authoring command works on, and its projects.
import { dirname, join } from 'node:path';
import { ValoxError } from '../core/findings.ts';
import type { Computer } from '../core/computer.ts';
import { isUrl } from '../core/repo/source-address.ts';
import { groupRoot, GROUPS_ROOT } from '../core/sources/layers.ts';
import { foldName, markdownStem, nameProblem } from '../core/sources/names.ts';
import { PLATFORM_CONFIG } from '../core/sources/platform-config.ts';
import { didYouMean } from '../core/suggest.ts';
import { exists, isFolder, listFolder, realPath } from '../host/files.ts';
import { defaultPlatform, expandPath, findLocalPlatform } from '../wiring/platform/registry.ts';
import { findWiredRoot, readRepoConfig } from '../wiring/repo/config.ts';

export const SHARED_ROOT = 'shared';
export const PROJECTS_ROOT = 'consumers';

export const projectRoot = (project: string): string => `${PROJECTS_ROOT}/${project}`;

export function listProjects(platform: string): string[] {
  return listFolder(join(platform, PROJECTS_ROOT))
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => name)
    .sort();
}

export function requireProject(platform: string, project: string): void {
  const projects = listProjects(platform);
  if (projects.includes(project)) return;
  throw new ValoxError(
    `The platform at ${platform} has no project "${project}".${didYouMean(project, projects)}`,
    'See its projects with `valox list`.',
  );
}

/** Many applications have a `shared/` folder, so only Valox's own shapes count. */
function isPlatform(folder: string): boolean {
  if (exists(join(folder, PLATFORM_CONFIG))) return true;
  const groups = listFolder(join(folder, GROUPS_ROOT)).filter((entry) => entry.isDirectory());
  return [SHARED_ROOT, ...groups.map(({ name }) => groupRoot(name)), ...listProjects(folder).map(projectRoot)].some(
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

function namedPlatform(cwd: string, source: string, computer: Computer): string {
  const folder = isUrl(source)
    ? findLocalPlatform(cwd, { source }, computer)
    : realPath(expandPath(source, cwd, computer));
  if (folder && isFolder(folder)) return folder;
  throw isUrl(source)
    ? new ValoxError(
        'This command works on a checkout of the platform, not on a URL.',
        'Clone it, and give --source the folder.',
      )
    : new ValoxError(`There is no platform at ${source}.`, 'Check the path, or create one with `valox init DIR`.');
}

function wiredPlatform(root: string, computer: Computer): string {
  const config = readRepoConfig(root);
  const folder = findLocalPlatform(root, config, computer);
  if (folder) return folder;
  throw new ValoxError(
    `This repo's platform, ${config.source}, has no checkout that this machine knows of.`,
    'Clone it, and give --source the folder.',
  );
}

/** The folder of the platform to work on: `source`, else the one around `cwd`, else the wired repo's, else the user's. */
export function locatePlatform(cwd: string, source: string | undefined, computer: Computer): string {
  const wired = findWiredRoot(cwd);
  const around = enclosingPlatform(cwd);
  let folder: string;
  if (source !== undefined) folder = namedPlatform(cwd, source, computer);
  else if (around && (!wired || exists(join(around, PLATFORM_CONFIG)))) folder = around;
  else folder = wired ? wiredPlatform(wired, computer) : defaultPlatform(computer);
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

/** The project of the wired repo around `cwd`, if there is one. */
export function wiredProject(cwd: string): string | undefined {
  const root = findWiredRoot(cwd);
  return root && readRepoConfig(root).project;
}

/** For a project or group that may be new. */
export function requireLayerName(noun: 'project' | 'group', name: string, existing: readonly string[]): void {
  const twin = existing.find((each) => each !== name && foldName(each) === foldName(name));
  if (twin) throw new ValoxError(`The platform spells that ${noun} "${twin}".`, 'Use the same spelling.');
  const problem = nameProblem(name);
  if (problem) throw new ValoxError(`The ${noun} name "${name}" ${problem}.`, 'Choose another name.');
}

export function requireProjectName(project: string, existing: readonly string[]): void {
  requireLayerName('project', project, existing);
}
