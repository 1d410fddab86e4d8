import { type Effect, type Run, UNKNOWN } from '../effects/model.ts';
import { resolvePath } from '../effects/paths.ts';
import { runsGit } from './support/areas.ts';
import { parseGitRun, pointsElsewhere } from './support/git.ts';
import { defineGuard, others } from './support/guard.ts';
import { isInside, isTemporary } from './support/places.ts';

const EVERYTHING = /^(:\/|:\(top\)|:)?(\.[\\/]?)?(\*+|\*\.\*|\*\*\/\*)?$/;
const EXCLUSION = /^:([!^]|\(exclude)/;

const STAGES_ALL = 'stages everything, stray files and secrets included';

const SELECTIVE = ['-p', '--patch', '-i', '--interactive', '-u', '--update', '-N', '--intent-to-add', '--renormalize'];

/** Whether its lines reach `xargs` or a substitution with at most their columns cut. */
function isUnfiltered({ pipedTo: next }: Run): boolean {
  if (!next || next.program === 'xargs') return true;
  const cutsColumns = next.program === 'cut' || (next.program === 'awk' && next.args[0]?.[0] === '{');
  return cutsColumns && isUnfiltered(next);
}

/** As in `git ls-files -o | xargs git add`, with nothing in between to choose from the list. */
function listsUntracked(effect: Effect): boolean {
  const git = effect.kind === 'run' && effect.output !== 'transcript' && isUnfiltered(effect) && parseGitRun(effect);
  if (!git || git.options.operands.length > 0) return false;
  return git.subcommand === 'status' || (git.subcommand === 'ls-files' && git.options.has('-o', '--others'));
}

export default defineGuard({
  id: 'blind-staging',
  standard: 'deny',
  rank: 70,
  area: runsGit('add', 'stage'),
  advice: 'Look at `git status`, then name the files that you changed: `git add FILE...`.',
  run(run, scene) {
    const { place, root } = scene;
    const git = parseGitRun(run);
    if (git?.subcommand !== 'add') return false;
    if (!pointsElsewhere(run) && isTemporary(run.cwd, scene)) return false;
    const { options } = git;
    if (options.has(...SELECTIVE, '-n', '--dry-run', '--pathspec-from-file')) return false;
    if (options.operands.includes(UNKNOWN) && others(scene).some(listsUntracked)) return STAGES_ALL;
    const paths = options.operands.filter((path) => !EXCLUSION.test(path));
    const isWhole = (path: string): boolean =>
      EVERYTHING.test(path) ||
      [root, run.cwd].some((folder) =>
        isInside(resolvePath(path.replace(/[\\/]\*$/, ''), place, run.cwd), folder, place),
      );
    const blind =
      paths.length > 0
        ? paths.some(isWhole)
        : options.has('-A', '--all', '--no-ignore-removal') || options.operands.length > 0;
    return blind && STAGES_ALL;
  },
});
