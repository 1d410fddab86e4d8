// What the guards may ask about this machine and this session. Nothing is looked up until one asks.
import { join } from 'node:path';
import { comparablePlace, resolvePath } from '../../guards/effects/paths.ts';
import type { Situation } from '../../guards/policy/situation.ts';
import { exists, linkStat, readText, stat } from '../../host/files.ts';
import { currentBranch, findGitFolder, recordedDefaultBranch, type GitFolder } from '../../host/git/folder.ts';
import type { HookContext } from '../call/context.ts';
import { quietly } from '../../core/quietly.ts';
import { gitFacts } from './git-facts.ts';

const READABLE_BYTES = 2 * 1024 * 1024;

/** Something that the session did: made a path, moved a file to it, or asked about or reached a host. */
export type Deed = ['made' | 'moved' | 'asked' | 'reached', string];

export const deedsFile = (stateFolder: string): string => join(stateFolder, 'deeds.jsonl');

export function readDeeds(stateFolder: string, kind: Deed[0]): string[] {
  const lines = quietly(() => readText(deedsFile(stateFolder)))?.split('\n') ?? [];
  return lines.flatMap((line) => {
    const deed = line ? quietly(() => JSON.parse(line) as Deed) : undefined;
    return deed?.[0] === kind ? [deed[1]] : [];
  });
}

const covers = (folder: string, path: string): boolean => path === folder || path.startsWith(`${folder}/`);

export function gatherSituation({
  place,
  computer,
  stateFolder,
}: Pick<HookContext, 'place' | 'computer'> & { stateFolder?: string }): Situation {
  const known: Partial<Record<Deed[0], string[]>> = {};
  const deeds = (kind: Deed[0]): string[] => (known[kind] ??= stateFolder ? readDeeds(stateFolder, kind) : []);
  const ofRepo = (read: (git: GitFolder) => string | undefined) => (folder: string) =>
    quietly(() => {
      const git = findGitFolder(folder);
      return git && read(git);
    });
  const temp = computer.env.TMPDIR ?? computer.env.TEMP;
  return {
    place: comparablePlace(place),
    root: resolvePath(place.project, place),
    valoxHome: resolvePath(computer.valoxHome, place),
    temp: temp ? resolvePath(temp, place) : undefined,
    currentBranch: ofRepo(currentBranch),
    defaultBranch: ofRepo(recordedDefaultBranch),
    // A new folder stops being the agent's own once an older file is moved into it.
    madeInSession: (path) =>
      deeds('made').some((made) => covers(made, path)) &&
      !deeds('moved').some((moved) => covers(moved, path) || covers(path, moved)),
    hostApproved: (host) => deeds('reached').includes(host),
    git: gitFacts(place),
    disk: {
      exists: (path) => quietly(() => exists(path) || linkStat(path) !== undefined) ?? false,
      readText: (path) =>
        quietly(() => {
          const stats = stat(path);
          return stats?.isFile() && stats.size <= READABLE_BYTES ? readText(path) : undefined;
        }),
    },
  };
}
