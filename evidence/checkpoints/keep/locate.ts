// Finds targets on disk: in which work tree each lies, and which part of it.
import { basename, dirname, isAbsolute, join, relative } from 'node:path';
import { quietly } from '../../../core/quietly.ts';
import { UNKNOWN } from '../../../guards/effects/model.ts';
import { isFolder, linkStat, realPath } from '../../../host/files.ts';
import { findGitFolder, type GitFolder } from '../../../host/git/folder.ts';
import type { Area } from '../model.ts';
import type { Target } from './targets.ts';

export type Located = Area & Pick<Target, 'andIgnored' | 'resetTo' | 'stashes' | 'branches'>;

/** Undefined for a path outside `folder`. */
export function pathFrom(folder: string, path: string): string | undefined {
  const within = relative(folder, path).replaceAll('\\', '/');
  return /^\.\.(\/|$)/.test(within) || isAbsolute(within) ? undefined : within;
}

const isThere = (path: string): boolean => quietly(() => linkStat(path)) !== undefined;

/** The part that names one file or folder, and the rest. A name such as `[id].tsx` that is on disk is no glob. */
function splitPattern(path: string): { fixed: string; rest?: string } {
  const parts = path.split('/');
  const upTo = (end: number): string => parts.slice(0, end).join('/');
  const at = parts.findIndex(
    (part, index) => part.includes(UNKNOWN) || (/[*?[{]/.test(part) && !isThere(upTo(index + 1))),
  );
  return at < 0 ? { fixed: path } : { fixed: `${upTo(at)}/`, rest: parts.slice(at).join('/') };
}

/** `cp a.txt docs` overwrites docs/a.txt. */
function destination({ path, from }: Target): string {
  return from && quietly(() => isFolder(path) && !isFolder(from)) ? `${path}/${basename(from)}` : path;
}

/** A call may act on a link or, through it, on what it leads to. */
function realPaths(path: string): string[] {
  const real = quietly(() => realPath(path));
  const isLink = quietly(() => linkStat(path)?.isSymbolicLink());
  return [real, isLink && join(realPath(dirname(path))!, basename(path))].filter((each) => typeof each === 'string');
}

/** The session's work tree, another of the same repo, or a repo nested in it. */
function workTreeAround(path: string, own: GitFolder): string | undefined {
  const repo = findGitFolder(linkStat(path)?.isDirectory() ? path : dirname(path));
  const isOurs =
    repo && (pathFrom(own.workTree, repo.workTree) !== undefined || realPath(repo.common) === realPath(own.common));
  return isOurs ? repo.workTree : undefined;
}

function locate(target: Target, own: GitFolder): [string, Located][] {
  const { path: _path, from: _from, wholeTree, ...kept } = target;
  const { fixed, rest } = splitPattern(destination(target));
  const isVague = rest?.includes(UNKNOWN) ?? false;
  const harm = isVague && kept.harm === 'overwrite' ? 'unknown' : kept.harm;
  if (target.path.startsWith(UNKNOWN)) return [[own.workTree, { ...kept, harm, base: '' }]];
  return realPaths(fixed).flatMap((path): [string, Located][] => {
    const workTree = workTreeAround(path, own);
    if (workTree) {
      const base = wholeTree ? '' : pathFrom(workTree, path)!;
      const glob = isVague || wholeTree ? undefined : rest;
      return /^\.git(\/|$)/.test(base) ? [] : [[workTree, { ...kept, harm, base, glob }]];
    }
    // As in `rm -r ../*`.
    const isAbove = pathFrom(path, own.workTree) !== undefined;
    return isAbove ? [[own.workTree, { ...kept, harm: harm === 'delete' ? harm : 'unknown', base: '' }]] : [];
  });
}

/** By work tree. A target that is not on disk has nothing to lose. */
export function locateTargets(targets: readonly Target[], own: GitFolder): Map<string, Located[]> {
  const found = new Map<string, Located[]>();
  const distinct = new Map(targets.map((target) => [JSON.stringify(target), target]));
  for (const [workTree, area] of [...distinct.values()].flatMap((target) => locate(target, own))) {
    if (!found.has(workTree)) found.set(workTree, []);
    found.get(workTree)!.push(area);
  }
  return found;
}
