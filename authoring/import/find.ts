// Turns the paths that were typed into the files to import.
import { basename, dirname, join, relative } from 'node:path';
import { anyPath, WORKTREE_FOLDERS } from '../../core/agents/paths.ts';
import { error, type Finding } from '../../core/findings.ts';
import { markdownStem } from '../../core/sources/names.ts';
import { exists, findUp, isFolder, linkStat, listFiles, listFolder, realPath } from '../../host/files.ts';
import { tryGit } from '../../host/git/run.ts';
import { recogniseCallable } from './callables.ts';
import { PRIVATE_FILE, recognise, recogniseLoose, TOOL_FOLDERS, type Recognised } from './formats.ts';
import { leftOutFindings } from './left-out.ts';

export interface Original extends Recognised {
  /** The folder that `path` and the file's globs start from. */
  repo: string;
  path: string;
  /** It was named on the command line, and not found by a scan. */
  named: boolean;
}

interface Search {
  originals: Original[];
  findings: Finding[];
}

const UNSEARCHED = new RegExp(`(^|/)${anyPath(['node_modules', '.git', '.valox', '.venv', ...WORKTREE_FOLDERS])}/`);
const TOOL_FOLDER = new RegExp(String.raw`[/\\]${anyPath(TOOL_FOLDERS)}([/\\].*)?$`);
const RULE_ENDING = /\.(mdc|instructions\.md|cursorrules)$/;
const PAPERWORK = /^(readme|license|changelog|contributing|security|code_of_conduct)\b/i;

export const fromRoot = (root: string, path: string): string => relative(root, path).replaceAll('\\', '/');

export function isInside(root: string, path: string): boolean {
  return !/^(\.\.(\/|$)|[a-z]:)/i.test(fromRoot(root, path));
}

/** Rules are delivered at a repo's root, so that is where scopes start, even when only a subfolder is imported. */
const searchRoot = (folder: string): string => findUp(folder, '.git') ?? folder.replace(TOOL_FOLDER, '');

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
function filesBelow(folder: string): string[] {
  const listed = gitFiles(folder, '--cached');
  return [...new Set(listed?.length ? listed : plainFiles(folder))].filter((path) => !UNSEARCHED.test(path)).sort();
}

/** Rule folders are often links to one shared folder. */
function throughFolderLink(repo: string, path: string): string[] {
  const absolute = join(repo, path);
  if (!TOOL_FOLDER.test(`/${path}`) || !linkStat(absolute)?.isSymbolicLink() || !isFolder(absolute)) return [path];
  return listFiles(absolute, (name) => UNSEARCHED.test(`${name}/`)).map((inner) => `${path}/${inner}`);
}

/** Naming a folder of commands or subagents is asking for them, whichever tool or plugin it belongs to. */
const isCallableFolder = (folder: string): boolean =>
  /^(commands|prompts|(sub)?agents)$/.test(basename(folder)) && !exists(join(folder, '.git'));

/** A file that a person named, from its repo's root. The folder's name counts even where there is no repo. */
function recogniseNamed(repo: string, path: string): Recognised | undefined {
  const known = recognise(path);
  if (known?.format.id === 'rule') return known;
  return known ?? recogniseCallable(path, true) ?? recogniseCallable(`${basename(repo)}/${path}`, true);
}

/** A folder that is no repo, no skill and has no tool's files is a mere collection, in which any Markdown is a rule. */
function recogniserFor(
  repo: string,
  folder: string,
  paths: readonly string[],
): (path: string) => Recognised | undefined {
  const isDirectly = (path: string): boolean => dirname(join(repo, path)) === folder;
  const isRepo = exists(join(folder, '.git'));
  const skills = paths.filter(
    (path) => basename(path) === 'SKILL.md' && (!isRepo || isDirectly(path) || /(^|\/)skills\//.test(path)),
  );
  const skillFolders = skills
    .filter((path) => !isRepo || !isDirectly(path))
    .map((path) => path.slice(0, -'SKILL.md'.length));
  const isCollection = !isRepo && !paths.some((path) => recognise(path));
  return (path) => {
    const owner = skillFolders.filter((each) => path.startsWith(each));
    if (skills.includes(path)) return owner.length > 1 ? undefined : recogniseLoose(path);
    if (owner.length > 0 || PRIVATE_FILE.test(path)) return undefined;
    const callable =
      isCallableFolder(folder) && markdownStem(path) ? recogniseNamed(repo, path) : recogniseCallable(path, false);
    if (callable) return recognise(path) ?? callable;
    const isLoose =
      RULE_ENDING.test(path) ||
      (isCollection && isDirectly(path) && markdownStem(path) && !PAPERWORK.test(basename(path)));
    return recognise(path) ?? (isLoose ? recogniseLoose(path) : undefined);
  };
}

function scan(folder: string): Search {
  const repo = searchRoot(folder);
  const inRepo = (path: string): string => fromRoot(repo, join(folder, path));
  const listed = filesBelow(folder);
  const paths = listed.filter((path) => !path.endsWith('/')).flatMap((path) => throughFolderLink(repo, inRepo(path)));
  const recogniseHere = recogniserFor(repo, folder, paths);
  const originals = paths.flatMap((path): Original[] => {
    const found = recogniseHere(path);
    return found && linkStat(join(repo, path)) ? [{ ...found, repo, path, named: false }] : [];
  });
  // A folder of repos is searched repo by repo. A repo's own submodules and nested repos belong to someone else.
  const nested = exists(join(folder, '.git'))
    ? []
    : listed.filter((path) => path.endsWith('/')).map((path) => scan(join(folder, path.slice(0, -1))));
  // Naming an ignored folder is asking for it.
  const ignored = gitFiles(folder, '--ignored', '--directory')
    ?.map(inRepo)
    .filter((path) => !paths.includes(path));
  return {
    originals: [...originals, ...nested.flatMap((each) => each.originals)],
    findings: [
      ...leftOutFindings(repo, paths, ignored ?? [], isCallableFolder(folder)),
      ...nested.flatMap((each) => each.findings),
    ],
  };
}

/** The repos that an import of `typed` may change. It need not exist: a killed run may have removed it. */
export function reposAround(typed: string): string[] {
  const enclosing = findUp(typed, '.git');
  const nested =
    isFolder(typed) && !exists(join(typed, '.git')) ? filesBelow(typed).filter((path) => path.endsWith('/')) : [];
  return [...(enclosing ? [enclosing] : []), ...nested.map((path) => join(typed, path))];
}

function search(typed: string): Search {
  if (isFolder(typed)) return scan(realPath(typed) ?? typed);
  const folder = realPath(dirname(typed));
  if (!folder || !linkStat(typed))
    return { originals: [], findings: [error('not-found', 'There is no such file or folder.', { path: typed })] };
  const repo = searchRoot(folder);
  const path = fromRoot(repo, join(folder, basename(typed)));
  const found = path.endsWith('SKILL.md') ? undefined : recogniseNamed(repo, path);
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
