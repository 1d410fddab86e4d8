// What a checkpoint holds that the work tree now lacks, and whether it can go back without harm.
import { join, posix } from 'node:path';
import { quietly } from '../../../core/quietly.ts';
import { linkStat, listFiles } from '../../../host/files.ts';
import { readStatus } from '../../../host/git/status.ts';
import { isInArea } from '../areas.ts';
import { changedCommittedFiles } from '../committed.ts';
import { presentValues } from '../git-work.ts';
import type { Contents, FileEntry, GitEntry, Version } from '../model.ts';
import { isSameVersion, versionOnDisk } from '../versions.ts';

/**
 * `safe` replaces only what the call left. `unsure` replaces a file that the call named, where its end was not seen.
 * `later` would replace later work, and `blocked` has a folder, file or link in its way.
 */
export type Risk = 'safe' | 'unsure' | 'later' | 'blocked';

export type FileLoss = FileEntry & { now?: Version; risk: Risk };
export type GitLoss = GitEntry & { now?: string; risk: Risk };

export interface Losses {
  files: FileLoss[];
  git: GitLoss[];
}

/** To write through a link would change a file that the call never touched. */
export function isBlocked(workTree: string, path: string): boolean {
  const full = join(workTree, path);
  for (let folder = posix.dirname(path); folder !== '.'; folder = posix.dirname(folder))
    if (linkStat(join(workTree, folder))?.isDirectory() === false) return true;
  return linkStat(full)?.isDirectory() === true && listFiles(full).length > 0;
}

function fileLosses(workTree: string, contents: Contents): FileLoss[] {
  const { settled, areas } = contents;
  let changed: Set<string> | undefined;
  const differsFromIndex = (path: string): boolean =>
    (changed ??= new Set(readStatus(workTree).files.flatMap((file) => (file.unstaged ? file.path : [])))).has(path);

  const riskTo = ({ path, after }: FileEntry, now: Version | undefined): Risk => {
    if (isBlocked(workTree, path)) return 'blocked';
    if (!now) return 'safe';
    if (settled) return isSameVersion(now, after) ? 'safe' : 'later';
    const harms = areas.filter((area) => isInArea(area, path)).map(({ harm }) => harm);
    if (harms.includes('discard') && !differsFromIndex(path)) return 'safe';
    return harms.includes('overwrite') ? 'unsure' : 'later';
  };
  return [...contents.files, ...(quietly(() => changedCommittedFiles(workTree, contents)) ?? [])].flatMap((file) => {
    const now = versionOnDisk(workTree, file.path);
    return !file.committed && isSameVersion(now, file.before) ? [] : { ...file, now, risk: riskTo(file, now) };
  });
}

export function findLosses(workTree: string, contents: Contents): Losses {
  const present = quietly(() => presentValues(workTree, contents.git)) ?? [];
  const git = contents.git.flatMap((entry, index): GitLoss[] => {
    const now = present[index];
    return now === entry.before
      ? []
      : [{ ...entry, now, risk: now === undefined || now === entry.after ? 'safe' : 'later' }];
  });
  return { files: fileLosses(workTree, contents), git };
}
