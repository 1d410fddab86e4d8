// The platform that repos are moved into: found, or made for the purpose.
import { dirname, join } from 'node:path';
import type { Computer } from '../../core/computer.ts';
import { ValoxError } from '../../core/findings.ts';
import { contextCost } from '../../core/sources/cost.ts';
import { allSources } from '../../core/sources/kinds/index.ts';
import type { Layer } from '../../core/sources/model.ts';
import { isUrl } from '../../core/repo/source-address.ts';
import { count, quoteArgument } from '../../core/text.ts';
import { exists, isFolder, listFolder, realPath } from '../../host/files.ts';
import { findGitFolder } from '../../host/git/folder.ts';
import { tryGit } from '../../host/git/run.ts';
import { readStatus } from '../../host/git/status.ts';
import { platformOfNeighbours } from '../../wiring/platform/named.ts';
import { defaultPlatform, expandPath } from '../../wiring/platform/registry.ts';
import { starterLayer } from '../init.ts';
import { enclosingPlatform, locatePlatform, SHARED_ROOT } from '../platform.ts';
import { requireWorkTree, resolveProject, type WorkTree } from '../work-tree.ts';

export interface Platform {
  folder: string;
  /** It holds nothing yet, and may not exist. */
  isNew: boolean;
  /** As it is committed. */
  tree: WorkTree;
}

/** `source`, else the platform around `cwd`, else the one that these repos or their neighbours are wired to, else the user's. */
export function findPlatformFolder(
  source: string | undefined,
  repos: readonly string[],
  cwd: string,
  computer: Computer,
): string {
  if (source !== undefined && isUrl(source)) return locatePlatform(cwd, source, computer);
  const named = source === undefined ? undefined : expandPath(source, cwd, computer);
  const around = enclosingPlatform(cwd);
  const ofWired = (): string | undefined =>
    exists(defaultPlatform(computer)) ? undefined : platformOfNeighbours(repos, computer);
  const folder =
    named ?? (around && exists(join(around, 'valox.yaml')) ? around : ofWired()) ?? defaultPlatform(computer);
  return realPath(folder) ?? join(realPath(dirname(folder)) ?? dirname(folder), folder.slice(dirname(folder).length));
}

/** Nothing is there but, at most, a repo with no commit. */
export function isVacant(folder: string): boolean {
  if (!exists(folder)) return true;
  const isBare = isFolder(folder) && listFolder(folder).every(({ name }) => name === '.git');
  return (
    isBare && (!exists(join(folder, '.git')) || tryGit(folder, ['rev-parse', '--verify', '-q', 'HEAD']) === undefined)
  );
}

function refuseUncommitted(folder: string): void {
  const [first, ...more] = readStatus(folder).files.filter(({ path }) =>
    /^(shared\/|groups\/|consumers\/|valox\.yaml$)/.test(path),
  );
  if (!first) return;
  const others = more.length > 0 ? ` and ${count(more.length, 'other file')}` : '';
  throw new ValoxError(
    `The platform has uncommitted changes, in ${first.path}${others}, and adopt commits it.`,
    `Commit or stash them in ${quoteArgument(folder)}.`,
  );
}

export function openPlatform(folder: string): Platform {
  const shared: Layer = { kind: 'shared', root: SHARED_ROOT, files: [] };
  if (isVacant(folder))
    return {
      folder,
      isNew: true,
      tree: { shared, groups: new Map(), forEveryone: [], projects: new Map(), findings: [] },
    };
  if (findGitFolder(folder)?.workTree !== folder || enclosingPlatform(folder) !== folder)
    throw new ValoxError(`${folder} is not a platform.`, 'Give --source a platform, or a new or empty folder.');
  refuseUncommitted(folder);
  const tree = requireWorkTree(folder);
  const isNew =
    tree.shared.files.every(({ path }) => path.endsWith('.gitkeep')) && tree.groups.size + tree.projects.size === 0;
  return { folder, isNew, tree };
}

/** A new platform always gets the starter's policy, which is what turns the guards and gates on. */
export function withStarter({ tree, isNew }: Platform, whole: boolean): WorkTree {
  if (!isNew) return tree;
  const starter = starterLayer();
  return {
    ...tree,
    shared: { ...starter, files: starter.files.filter(({ path }) => whole || path === 'policy.yaml') },
  };
}

/** What a repo would gain by taking all that the platform gives every project. */
export function sharedOffer(platform: Platform): { sources: number; bytes: number } {
  const { sources } = resolveProject(withStarter(platform, true));
  return { sources: allSources(sources).filter(({ kind }) => 'cost' in kind).length, bytes: contextCost(sources) };
}
