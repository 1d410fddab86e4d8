import { join } from 'node:path';
import { ValoxError } from '../../core/findings.ts';
import type { Computer } from '../../core/computer.ts';
import { WIRED } from '../../core/repo/outputs.ts';
import { exists, isFolder, listFolder, readText, realPath } from '../../host/files.ts';
import { findGitFolder } from '../../host/git/folder.ts';
import { rememberedRepos } from '../platform/registry.ts';
import { findWiredRoot } from '../repo/config.ts';

const DEEPEST = 8;
// Inside a repo, only its submodules and the top few levels are worth a look.
const DEEPEST_IN_REPO = 3;
const SKIPPED = /^(\..*|node_modules|AppData|Library|venv|__pycache__)$/;

function subfolders(folder: string): string[] {
  try {
    return listFolder(folder)
      .filter((entry) => entry.isDirectory() && !SKIPPED.test(entry.name))
      .map(({ name }) => join(folder, name));
  } catch {
    // A folder that cannot be listed holds no repo that could be updated.
    return [];
  }
}

function submodules(repo: string): string[] {
  const paths = [...(readText(join(repo, '.gitmodules')) ?? '').matchAll(/^\s*path\s*=\s*"?(.+?)"?\s*$/gm)].map(
    ([, path = '']) => path,
  );
  return paths.filter((path) => !path.split(/[/\\]/).includes('..')).map((path) => join(repo, path));
}

function reposUnder(root: string): string[] {
  const found = new Set<string>();
  const visit = (folder: string, levels: number): void => {
    const isRepo = exists(join(folder, '.git'));
    if (found.has(folder)) return;
    if (isRepo) found.add(folder);
    const below = isRepo && folder !== root ? DEEPEST_IN_REPO : levels;
    if (below > 0)
      for (const child of [...(isRepo ? submodules(folder) : []), ...subfolders(folder)]) visit(child, below - 1);
  };
  visit(root, DEEPEST);
  return [...found];
}

/** A repo's worktrees count once, as its main checkout where that is among them. */
function oncePerRepo(roots: readonly string[]): string[] {
  const chosen = new Map<string, string>();
  for (const root of roots.toSorted()) {
    const { common = root, own } = findGitFolder(root) ?? {};
    const key = realPath(common) ?? common;
    if (!chosen.has(key) || own === common) chosen.set(key, root);
  }
  return [...chosen.values()].sort();
}

function requireFolder(root: string): string {
  if (!isFolder(root)) throw new ValoxError(`${root} is not a folder.`, 'Name a repo, or a folder that holds repos.');
  return realPath(root) ?? root;
}

export function findGitRepos(roots: readonly string[]): string[] {
  return oncePerRepo(roots.map(requireFolder).flatMap(reposUnder));
}

export const isWired = (root: string): boolean => exists(join(root, WIRED.config));

/** The wired repos at or under `roots`; with none given, those that this computer has wired or updated. */
export function findWiredRepos(roots: readonly string[], computer: Computer): string[] {
  const around = (root: string): string[] => {
    const inside = reposUnder(root).filter(isWired);
    return inside.length > 0 ? inside : [findWiredRoot(root) ?? []].flat();
  };
  const repos = oncePerRepo(
    roots.length > 0 ? roots.map(requireFolder).flatMap(around) : rememberedRepos(computer).filter(isWired),
  );
  if (repos.length > 0) return repos;
  throw roots.length > 0
    ? new ValoxError(`There is no wired repo under ${roots.join(', ')}.`, 'Wire them with `valox fleet install ROOT`.')
    : new ValoxError(
        'This computer knows of no wired repo.',
        'Name the folder that holds your repos: `valox fleet status ROOT`.',
      );
}
