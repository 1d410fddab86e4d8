import { type Effect, UNKNOWN } from '../effects/model.ts';
import { resolvePath } from '../effects/paths.ts';
import { gitOf, inScratchRepo } from './support/git.ts';
import { type Guard, others } from './support/guard.ts';
import { isInside } from './support/places.ts';

const EVERYTHING = /^(:\/|:\(top\)|:)?(\.[\\/]?)?(\*+|\*\.\*|\*\*\/\*)?$/;
const EXCLUSION = /^:([!^]|\(exclude)/;

const STAGES_ALL = 'stages everything, stray files and secrets included';

/** As in `git ls-files -o | xargs git add`, with nothing in between to choose from the list. */
function listsUntracked(effect: Effect): boolean {
  if (effect.kind !== 'run' || (effect.pipedTo && effect.pipedTo.program !== 'xargs')) return false;
  const git = gitOf(effect);
  return git?.subcommand === 'ls-files' && git.options.has('-o', '--others') && git.options.operands.length === 0;
}

export const blindStaging: Guard = {
  id: 'blind-staging',
  advice: 'Look at `git status`, then name the files that you changed: `git add FILE...`.',
  run(run, scene) {
    const { place, root } = scene;
    const git = gitOf(run);
    if (git?.subcommand !== 'add' || inScratchRepo(run, scene)) return false;
    const { options } = git;
    const selective = [
      '-p',
      '--patch',
      '-i',
      '--interactive',
      '-u',
      '--update',
      '-N',
      '--intent-to-add',
      '--renormalize',
    ];
    if (options.has(...selective, '-n', '--dry-run', '--pathspec-from-file')) return false;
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
};
