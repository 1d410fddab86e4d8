// What sits in the wrong place in a platform: misnamed top folders, sources that git ignores, and private files that it tracks.
import { join, relative } from 'node:path';
import { error, warning, type Finding } from '../../core/findings.ts';
import type { Computer } from '../../core/computer.ts';
import { GROUPS_ROOT } from '../../core/sources/layers.ts';
import { POLICY_FILE } from '../../core/sources/layout.ts';
import { foldName, markdownStem, nameProblem } from '../../core/sources/names.ts';
import { PLATFORM_CONFIG } from '../../core/sources/platform-config.ts';
import { nearNames } from '../../core/suggest.ts';
import { compareText, quoteArgument } from '../../core/text.ts';
import { isFolder, listFolder, readText, realPath } from '../../host/files.ts';
import { tryGit } from '../../host/git/run.ts';
import { PACKAGE_ROOT } from '../../host/self.ts';
import { PROJECTS_ROOT, SHARED_ROOT } from '../platform.ts';

const PRIVATE_PATH =
  /^machine\/|(^|\/)\.valox\/machine\/|^(shared|(groups|consumers)\/[^/]+)\/machine\/|(^|\/)CLAUDE\.local\.md$/;

function gitPaths(folder: string, ...args: string[]): string[] {
  return (tryGit(folder, ['ls-files', '-z', ...args]) ?? '').split('\0').filter(Boolean);
}

function topFindings(platform: string): Finding[] {
  return listFolder(platform).flatMap((entry) => {
    const { name } = entry;
    const proper = entry.isDirectory() ? [SHARED_ROOT, GROUPS_ROOT, PROJECTS_ROOT] : [PLATFORM_CONFIG];
    if (proper.includes(name) || name.startsWith('.')) return [];
    const meant =
      /^(projects?|consumer)$/i.test(name) && entry.isDirectory()
        ? PROJECTS_ROOT
        : nearNames(name, proper).find((each) => Math.abs(each.length - name.length) < 2);
    const holdsSources =
      ['rules', 'skills'].includes(name) &&
      listFolder(join(platform, name)).some((each) => name === 'skills' || markdownStem(each.name));
    if (!meant && !holdsSources && name !== POLICY_FILE) return [];
    const fix = meant ? `Rename it to "${meant}".` : `Move it to ${SHARED_ROOT}/${name}.`;
    return [
      error(entry.isDirectory() ? 'misnamed-folder' : 'misplaced-file', `Valox does not read "${name}" here.`, {
        path: name,
        fix,
      }),
    ];
  });
}

/** `top` holds one folder for each project or group. */
function layerFolderFindings(platform: string, top: string, noun: string): Finding[] {
  const spellings = new Map<string, string>();
  const entries = listFolder(join(platform, top)).sort((a, b) => compareText(a.name, b.name));
  return entries.flatMap((entry) => {
    const { name } = entry;
    const path = `${top}/${name}`;
    if (entry.isFile() && !/^(\.|README|CODEOWNERS|Thumbs\.db|desktop\.ini)/.test(name)) {
      const fix = `Move it below ${top}/<${noun}>/.`;
      return [error('misplaced-file', `The file belongs to no ${noun}, so it is not delivered.`, { path, fix })];
    }
    if (!entry.isDirectory()) return [];
    const twin = spellings.get(foldName(name));
    spellings.set(foldName(name), name);
    const problem = twin ? `is the same as "${twin}" on Windows and macOS` : nameProblem(name);
    return problem ? [error('unsafe-name', `The ${noun} name "${name}" ${problem}.`, { path, fix: 'Rename it.' })] : [];
  });
}

function ignoredFindings(platform: string): Finding[] {
  return gitPaths(
    platform,
    '--others',
    '--ignored',
    '--exclude-standard',
    '--directory',
    '--',
    SHARED_ROOT,
    GROUPS_ROOT,
    PROJECTS_ROOT,
  )
    .filter((path) => !/(^|\/)(\.[^/]+|node_modules|__pycache__|Thumbs\.db|desktop\.ini)(\/|$)|(~|\.pyc)$/.test(path))
    .map((path) =>
      warning('ignored-source', 'Git ignores this, so it is neither checked nor delivered.', {
        path,
        fix: `Run \`git add --force -- ${quoteArgument(path)}\` in the platform, or delete it.`,
      }),
    );
}

function trackedPrivateFindings(platform: string, computer: Computer): Finding[] {
  const isTemplate = (path: string): boolean =>
    readText(join(PACKAGE_ROOT, path)) === (readText(join(platform, path)) ?? '');
  const tracked = gitPaths(platform).filter(
    (path) => PRIVATE_PATH.test(path) && !path.endsWith('/.gitkeep') && !isTemplate(path),
  );
  // The machine layer itself may lie inside this repo or another, such as one of dotfiles.
  const layer = realPath(join(computer.valoxHome, 'machine'));
  const own = layer && isFolder(layer) ? gitPaths(layer).map((path) => join(layer, path)) : [];
  const paths = [
    ...tracked,
    ...own.map((path) =>
      relative(platform, path).startsWith('..') ? path : relative(platform, path).replaceAll('\\', '/'),
    ),
  ];
  return [...new Set(paths)].map((path) =>
    error(
      'machine-layer-tracked',
      'Git tracks this file of the machine layer, which is private and is never committed.',
      {
        path,
        fix: `Run \`git rm --cached -- ${quoteArgument(path)}\` in its repo, and keep it in ${join(computer.valoxHome, 'machine')}.`,
      },
    ),
  );
}

export function placementFindings(platform: string, computer: Computer): Finding[] {
  return [
    ...topFindings(platform),
    ...layerFolderFindings(platform, GROUPS_ROOT, 'group'),
    ...layerFolderFindings(platform, PROJECTS_ROOT, 'project'),
    ...ignoredFindings(platform),
    ...trackedPrivateFindings(platform, computer),
  ];
}
