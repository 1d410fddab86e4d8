import { pushes } from './support/areas.ts';
import { matchesCommandTable } from './support/commands.ts';
import { parseGitRun, parsePush, pushedRefspecs } from './support/git.ts';
import { defineGuard } from './support/guard.ts';

const OTHER_WAYS = ['gh repo sync * --force', 'gh api +*/git/refs/* +force=true', 'hg push -f|--force'];

const ERASES = "force-pushes, which can erase other people's commits";

export default defineGuard({
  id: 'force-push',
  standard: 'deny',
  rank: 40,
  area: pushes,
  advice: 'Push a new commit instead. If the branch must be rewritten, use `git push --force-with-lease`, which asks.',
  run(run) {
    const push = parsePush(run);
    if (!push) return matchesCommandTable(run, OTHER_WAYS) && ERASES;
    const configured = [...(parseGitRun(run)?.config ?? [])].flatMap(([key, value]) =>
      key.endsWith('.push') ? [value] : [],
    );
    const forced =
      push.has('-f', '--force', '--mirror') || [...pushedRefspecs(push), ...configured].some((ref) => ref[0] === '+');
    return forced && ERASES;
  },
});
