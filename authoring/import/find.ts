// Turns the paths that were typed into the files to import.
import { basename, dirname, join, relative } from 'node:path';
import { error, warning, type Finding } from '../../core/findings.ts';
import { markdownStem } from '../../core/sources/names.ts';
import { exists, findUp, isFolder, linkStat, listFiles, listFolder, realPath } from '../../host/files.ts';
import { tryGit } from '../../host/git.ts';
import { OTHER_TOOLING, PRIVATE_FILE, recognise, recogniseLoose, SKILL, type Recognised } from './formats.ts';

export interface Original extends Recognised {
  /** The folder that `path` and the file's globs start from. */
  repo: string;
  path: string;
  /** It was named on the command line, and not found by a scan. */
  named: boolean;
}

export interface Search {
  originals: Original[];
  findings: Finding[];
}

const UNSEARCHED = /(^|\/)(node_modules|\.git|\.valox|\.venv|\.claude\/worktrees)\//;
const TOOL_FOLDER = /[/\\]\.(claude|cursor|grok|github|agents?|codex|rulesync|ruler)([/\\].*)?$/;
const PAPERWORK = /^(readme|license|changelog|contributing|security|code_of_conduct)\b/i;

export const fromRoot = (root: string, path: string): string => relative(root, path).replaceAll('\\', '/');

export function isInside(root: string, path: string): boolean {
  return !/^(\.\.(\/|$)|[a-z]:)/i.test(fromRoot(root, path));
}

/** Rules are delivered at a repo's root, so that is where scopes start, even when only a subfolder is imported. */
const rootOf = (folder: string): string => findUp(folder, '.git') ?? folder.replace(TOOL_FOLDER, '');

function gitFiles(folder: string, ...flags: string[]): string[] | undefined {
  return tryGit(folder, ['ls-files', '-z', '--others', '--exclude-standard', ...flags])
    ?.split('\0')
    .filter(Boolean);
}

function plainFiles(folder: string, prefix: string = ''): string[] {
  return listFolder(join(folder, prefix)).flatMap((entry) => {
    const path = prefix + entry.name;
    if (!entry.isDirectory()) return [path];
    if (UNSEARCHED.test(`${path}/`)) return [];
    return exists(join(folder, path, '.git')) ? [`${path}/`] : plainFiles(folder, `${path}/`);
  });
}

/** The files below `folder` that git does not ignore. Another repo is listed as its folder, with a final slash. */
export function filesBelow(folder: string): string[] {
  const listed = gitFiles(folder, '--cached');
  return [...new Set(listed?.length ? listed : plainFiles(folder))].filter((path) => !UNSEARCHED.test(path)).sort();
}

/** Rule folders are often links to one shared folder. */
function throughFolderLink(repo: string, path: string): string[] {
  const absolute = join(repo, path);
  if (!TOOL_FOLDER.test(`/${path}`) || !linkStat(absolute)?.isSymbolicLink() || !isFolder(absolute)) return [path];
  return listFiles(absolute, (name) => UNSEARCHED.test(`${name}/`)).map((inner) => `${path}/${inner}`);
}

/** Says what a scan saw and left out, so that nobody takes the import for complete. */
function leftOut(repo: string, folder: string, paths: readonly string[]): Finding[] {
  const ignored = (gitFiles(folder, '--ignored', '--directory') ?? [])
    .map((path) => fromRoot(repo, join(folder, path)))
    .filter((path) => !paths.some((each) => each.startsWith(`${path}/`)) && !/valox/.test(path))
    .filter((path) =>
      [path, `${path}/x.md`, `${path}/rules/x.md`].some((each) => recognise(each) && exists(join(repo, dirname(each)))),
    );
  const note = (code: string, message: string, fix?: string) => (path: string) =>
    warning(code, message, { path: join(repo, path), fix });
  return [
    ...[...ignored, ...paths.filter((path) => PRIVATE_FILE.test(path))].map(
      note(
        'not-imported',
        'Left out, as it may be private or generated: it is ignored by git, or meant for one person.',
        'Name it on the command line to import it.',
      ),
    ),
    ...[...new Set(paths.flatMap((path) => OTHER_TOOLING.exec(path)?.[0] ?? []))].map(
      note('not-imported', 'Left as it is: only rules and skills are imported.'),
    ),
  ];
}

function scan(folder: string): Search {
  const repo = rootOf(folder);
  const listed = filesBelow(folder).map((path) => fromRoot(repo, join(folder, path)) + (path.endsWith('/') ? '/' : ''));
  const paths = listed.flatMap((path) => throughFolderLink(repo, path));
  const isDirectly = (path: string): boolean => dirname(join(repo, path)) === folder;
  const skills = paths.filter(
    (path) =>
      /(^|\/)skills\/(.+\/)?SKILL\.md$/.test(path) ||
      (basename(path) === 'SKILL.md' && (folder !== repo || !findUp(repo, '.git') || isDirectly(path))),
  );
  const inSkill = (path: string): boolean =>
    skills.some(
      (skill) => skill !== path && skill !== 'SKILL.md' && path.startsWith(skill.slice(0, -'SKILL.md'.length)),
    );
  // In a mere folder of files, any Markdown is a rule. In a repo, only what a tool reads is.
  const hasToolFiles = paths.some((path) => recognise(path));
  const isCollection = !hasToolFiles && !exists(join(folder, '.git')) && !skills.some(isDirectly);
  const isLoose = (path: string): boolean =>
    /\.(mdc|instructions\.md|cursorrules)$/.test(path)
      ? !hasToolFiles || isDirectly(path)
      : isCollection && isDirectly(path) && markdownStem(path) !== undefined && !PAPERWORK.test(basename(path));

  const originals = paths.flatMap((path): Original[] => {
    if (inSkill(path) || PRIVATE_FILE.test(path)) return [];
    const found = skills.includes(path)
      ? { format: SKILL, folder: '', name: '' }
      : (recognise(path) ?? (isLoose(path) ? recogniseLoose(path) : undefined));
    return found && linkStat(join(repo, path)) ? [{ ...found, repo, path, named: false }] : [];
  });
  // A folder of repos is searched repo by repo. A repo's own submodules and nested repos belong to someone else.
  const nested = findUp(folder, '.git')
    ? []
    : paths.filter((path) => path.endsWith('/')).map((path) => scan(join(repo, path.slice(0, -1))));
  return {
    originals: [...originals, ...nested.flatMap((each) => each.originals)],
    findings: [...leftOut(repo, folder, paths), ...nested.flatMap((each) => each.findings)],
  };
}

function search(typed: string): Search {
  if (isFolder(typed)) return scan(realPath(typed) ?? typed);
  const folder = realPath(dirname(typed));
  if (!folder || !linkStat(typed))
    return { originals: [], findings: [error('not-found', 'There is no such file or folder.', { path: typed })] };
  const repo = rootOf(folder);
  const path = fromRoot(repo, join(folder, basename(typed)));
  const found = path.endsWith('SKILL.md') ? undefined : recognise(path);
  return { originals: [{ ...(found ?? recogniseLoose(path)), repo, path, named: true }], findings: [] };
}

export const absolutePath = ({ repo, path }: Pick<Original, 'repo' | 'path'>): string => join(repo, path);

export function findOriginals(paths: readonly string[]): Search {
  const searches = paths.map((path) => search(path));
  const originals = new Map<string, Original>();
  for (const original of searches.flatMap((each) => each.originals))
    if (original.named || !originals.has(absolutePath(original))) originals.set(absolutePath(original), original);
  return { originals: [...originals.values()], findings: searches.flatMap((each) => each.findings) };
}
