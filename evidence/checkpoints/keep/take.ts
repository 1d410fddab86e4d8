// Copies what a call can destroy in one work tree.
import { join } from 'node:path';
import { linkStat, removeFolder } from '../../../host/files.ts';
import { readStatus, type WorkTreeStatus } from '../../../host/git/status.ts';
import { keptFiles, takeExactState, type ExactRequest } from '../../state/exact.ts';
import { isAtOrBelow, isInArea } from '../areas.ts';
import { changedIn } from '../committed.ts';
import { packGitWork, readGitWork } from '../git-work.ts';
import { BOUNDS, type Checkpoint, type Contents, type FileEntry, type GitEntry } from '../model.ts';
import { checkpointFolder, newId, pruneCheckpoints, saveCheckpoint } from '../store.ts';
import type { Located } from './locate.ts';

export type Occasion = Pick<Checkpoint, 'command' | 'agent' | 'workTree' | 'startedIn'>;

type Gathered = Contents & { bytes: number };

export function copyFiles(
  request: Pick<ExactRequest, 'workTree' | 'store' | 'paths' | 'choose'>,
): Pick<Gathered, 'files' | 'leftOut' | 'bytes'> {
  const { tree, leftOut, bytes } = takeExactState({ ...BOUNDS, ...request });
  const files = keptFiles(request.store, tree).flatMap(({ path, blob }): FileEntry[] => {
    const mode = linkStat(join(request.workTree, path))?.mode;
    return mode === undefined ? [] : [{ path, before: { blob, mode } }];
  });
  return { files, leftOut, bytes };
}

function gitWorkAtRisk(workTree: string, areas: readonly Located[], status: WorkTreeStatus | undefined): GitEntry[] {
  const entries = (kind: GitEntry['kind'], isAtRisk: (name: string) => boolean): GitEntry[] =>
    [...readGitWork(workTree, kind)].flatMap(([name, before]) => (isAtRisk(name) ? { kind, name, before } : []));
  // Staged content that is also on disk comes back with its file.
  const onlyStaged = new Set(
    status?.files
      .filter(({ staged, unstaged, path }) => staged && unstaged && areas.some((area) => isInArea(area, path)))
      .map(({ path }) => path),
  );
  const branches = areas.flatMap((area) => area.branches ?? []);
  return [
    ...(onlyStaged.size > 0 ? entries('staged', (path) => onlyStaged.has(path)) : []),
    // Oldest first, the order in which they go back.
    ...(areas.some((area) => area.stashes) ? entries('stash', () => true).reverse() : []),
    ...(branches.length > 0 ? entries('branch', (name) => branches.includes(name)) : []),
  ];
}

export function gather(workTree: string, areas: readonly Located[], store: string): Gathered {
  const askGit = (): WorkTreeStatus => readStatus(workTree, { timeoutMs: 5000 });
  let status = areas.some((area) => area.onlyUncommitted || area.harm === 'discard') ? askGit() : undefined;
  const changed = status?.files.map(({ path }) => path) ?? [];
  const listed = areas.filter((area) => !area.onlyUncommitted || area.andIgnored);
  const chosen = new Set(changed.filter((path) => areas.some((area) => isInArea(area, path))));
  const full = areas.filter((area) => !area.onlyUncommitted);
  let notLeftToHead: string[] | undefined;

  const choose = (files: string[]): string[] => {
    const reached = files.filter((path) => !chosen.has(path) && full.some((area) => isInArea(area, path)));
    if (reached.length <= BOUNDS.mostUnchanged) return [...chosen, ...reached];
    notLeftToHead = (status ??= askGit()).files.map(({ path }) => path);
    // A reset cuts the commit loose, so what it changes is copied after all.
    const reset = areas.flatMap(({ resetTo }) => (resetTo ? changedIn(workTree, resetTo) : []));
    if (chosen.size + reset.length <= BOUNDS.mostFiles) notLeftToHead.push(...reset);
    const differs = new Set(notLeftToHead);
    return [...chosen, ...reached.filter((path) => differs.has(path))];
  };
  const paths = [...new Set(listed.map(({ base }) => base || '.'))];
  const { files, leftOut, bytes } = copyFiles({ workTree, store, paths, choose });
  const isReached = (path: string): boolean =>
    listed.some((area) => isInArea(area, path) || isAtOrBelow(path, area.base));
  const git = gitWorkAtRisk(workTree, areas, status);
  const contents: Gathered = {
    settled: false,
    areas: areas.map(({ base, glob, harm, onlyUncommitted }) => ({ base, glob, harm, onlyUncommitted })),
    head: status?.head,
    notLeftToHead,
    files,
    git,
    leftOut: leftOut.filter(({ path, why }) => why !== 'ignored' || isReached(path.replace(/\/$/, ''))),
    bytes,
  };
  try {
    return { ...contents, bytes: bytes + packGitWork(workTree, store, git) };
  } catch {
    // The files are still worth keeping.
    const lost = git.map(({ kind, name }) => ({ path: `${kind} ${name}`, why: 'over-budget' as const }));
    return { ...contents, leftOut: [...contents.leftOut, ...lost] };
  }
}

export function isEmpty({ files, git, leftOut, notLeftToHead }: Contents): boolean {
  return files.length + git.length + leftOut.length === 0 && !notLeftToHead;
}

/** Gives the id, unless there was nothing to keep. `fill` copies into the folder that it is given. */
export function takeCheckpoint(
  valoxHome: string,
  occasion: Occasion,
  fill: (folder: string) => Gathered,
): string | undefined {
  const id = newId();
  const at = Date.now();
  const folder = checkpointFolder(valoxHome, id);
  let isKept = false;
  // First, so that a disk full of old checkpoints has room.
  pruneCheckpoints(valoxHome);
  try {
    const { bytes, ...contents } = fill(folder);
    if (isEmpty(contents)) return undefined;
    saveCheckpoint(valoxHome, { version: 1, id, at, ...occasion, bytes }, contents);
    isKept = true;
    return id;
  } finally {
    if (!isKept && linkStat(folder)) removeFolder(folder);
  }
}
