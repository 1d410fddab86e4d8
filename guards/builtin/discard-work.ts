import { type Effect, type Run, UNKNOWN } from '../effects/model.ts';
import { runsGit } from './support/areas.ts';
import { matchesCommandTable, named } from './support/commands.ts';
import { beforeCall } from './support/discards/before-call.ts';
import { gitStakes, reversesOwnChanges } from './support/discards/commands.ts';
import { deletedFromList, isHistory, overwrittenFromGit } from './support/discards/files.ts';
import { savedInCall } from './support/discards/safeguards.ts';
import { adviceFor, describeStake, type Stake } from './support/discards/stakes.ts';
import { parseGitRun, pointsElsewhere } from './support/git.ts';
import { defineGuard, earlier, type Offence, type Scene } from './support/guard.ts';
import { isScratchRepo } from './support/scratch.ts';

const OTHER_SYSTEMS = ['hg revert|purge|strip', 'hg update|up -C|--clean', 'svn revert'];

const ADVICE = 'To keep a way back, commit or `git stash -u` first.';

const HISTORY_ADVICE =
  'Commits that were never pushed exist nowhere else. To repair a repository, start with `git fsck`.';

/** How much there is to lose, where git can say. */
function measure(stake: Stake, user: Effect, scene: Scene): number | undefined {
  const run = user.kind === 'run' ? user : user.by;
  if (stake.kind === 'history' || run?.remote || (run && pointsElsewhere(run))) return undefined;
  const question = beforeCall(stake, user, scene);
  return question && !JSON.stringify(question).includes(UNKNOWN) ? scene.git?.atStake(question) : undefined;
}

/** The facts are looked at only here, once a command is known to discard. */
function judge(stakes: (Stake | undefined)[], how: string, user: Effect, scene: Scene): Offence {
  const losses = stakes.flatMap((stake) => {
    if (!stake || (stake.seldom && !scene.git)) return [];
    if (isScratchRepo(stake, user, scene) || savedInCall(stake, user, scene)) return [];
    const count = measure(stake, user, scene);
    return count === 0 ? [] : [{ stake, count }];
  });
  if (losses.length === 0) return false;
  return {
    offence: `discards ${losses.map(({ stake, count }) => describeStake(stake, count)).join(' and ')} ${how}`,
    advice: losses.map(({ stake }) => adviceFor(stake) ?? ADVICE).join(' '),
  };
}

/** `git archive HEAD | tar x` writes the committed files over the present ones. */
function unpacksCommit(run: Run, scene: Scene): boolean {
  if (
    run.program !== 'tar' ||
    run.args.some((arg) => /^(-\w*C|--directory)/.test(arg)) ||
    !/^(-?\w*x|--extract)/.test(run.args[0] ?? '')
  )
    return false;
  return earlier(run, scene).some(
    (step) =>
      step.kind === 'run' &&
      step.pipedTo === run &&
      step.cwd === run.cwd &&
      parseGitRun(step)?.subcommand === 'archive',
  );
}

export default defineGuard({
  id: 'discard-work',
  standard: 'ask',
  rank: 170,
  area: runsGit('reset', 'checkout', 'restore', 'clean', 'stash', 'switch'),
  advice: ADVICE,
  run(run, scene) {
    const changes: Stake = { kind: 'changes', folder: run.cwd };
    if (reversesOwnChanges(run, scene)) return judge([changes], 'by applying their diff in reverse', run, scene);
    if (unpacksCommit(run, scene)) return judge([changes], 'by unpacking a commit over them', run, scene);
    const git = parseGitRun(run);
    if (git) return judge(gitStakes(git, run, scene), `with \`git ${git.subcommand}\``, run, scene);
    return (
      matchesCommandTable(run, OTHER_SYSTEMS) && {
        offence: `discards uncommitted changes with ${named(run)}`,
        advice: 'To keep a way back, commit first.',
      }
    );
  },
  write: (write, scene) =>
    write.how === 'replace' && write.by?.program !== 'git' && isHistory(write, scene) && !write.path.endsWith('/.git')
      ? { offence: "overwrites a part of a repository's history", advice: HISTORY_ADVICE }
      : judge([overwrittenFromGit(write, scene)], 'by writing the committed file over them', write, scene),
  delete: (effect, scene) =>
    isHistory(effect, scene)
      ? { offence: "deletes a repository's history", advice: HISTORY_ADVICE }
      : judge([deletedFromList(effect, scene)], 'by deleting what git lists', effect, scene),
});
