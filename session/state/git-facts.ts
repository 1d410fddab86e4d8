import { posix } from 'node:path';
import { quietly } from '../../core/quietly.ts';
import type { Place } from '../../guards/effects/model.ts';
import { resolvePath } from '../../guards/effects/paths.ts';
import type { CountableStake, GitFacts } from '../../guards/policy/situation.ts';
import {
  countCleaned,
  countOwnCommits,
  countStashedFiles,
  countUnmerged,
  everHeld,
  fileStatuses,
  isCommitted,
} from '../../host/git/at-stake.ts';
import { findGitFolder } from '../../host/git/folder.ts';

/** After this much time spent on one call, git is asked nothing more, and the guards ask the person. */
const BUDGET_MS = 3000;

function countAtStake(stake: CountableStake): number | undefined {
  switch (stake.kind) {
    case 'changes':
      // A file that is only deleted holds no work.
      return fileStatuses(stake.folder, stake.paths)?.filter((status) =>
        status === '??' ? stake.andUntracked : /[^ D]/.test(stake.unstagedOnly ? status[1]! : status),
      ).length;
    case 'untracked':
      return countCleaned(stake.folder, stake.options, stake.paths);
    case 'commits':
      return countOwnCommits(stake.folder, stake.branches, stake.kept);
    case 'stash':
      return countStashedFiles(stake.folder, stake.entry);
  }
}

export function gitFacts(place: Place): GitFacts {
  let deadline: number | undefined;
  const ask = <T>(question: () => T): T | undefined =>
    Date.now() < (deadline ??= Date.now() + BUDGET_MS) ? quietly(question) : undefined;
  return {
    atStake: (stake) => ask(() => countAtStake(stake)),
    unmergedOnRemote: (folder, remote, branch) => ask(() => countUnmerged(folder, remote, branch)),
    isCommitted: (path) => ask(() => isCommitted(posix.dirname(path), posix.basename(path))) ?? false,
    everHeld: (path) => ask(() => everHeld(posix.dirname(path), posix.basename(path))),
    repositoryFolder(folder) {
      const found = quietly(() => findGitFolder(folder));
      return found && resolvePath(found.common, place);
    },
  };
}
