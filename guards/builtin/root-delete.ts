import { deletesFiles } from './support/areas.ts';
import { hasOption } from './support/commands.ts';
import { defineGuard, type Scene } from './support/guard.ts';
import { isInside, isTemporary } from './support/places.ts';
import { globCouldBe } from './support/wildcard.ts';

const ALL_CONTENTS = /(\/(\*+|\*\.\*|\.\*|\.\[[!^]\.\]\*|\.\?\?\*))+$/;

const SYSTEM =
  /^([a-z]:|\/mnt\/[a-z])?(\/(bin|boot|dev|etc|lib|lib64|opt|root|sbin|srv|sys|usr(\/(bin|lib|local))?|var(\/lib)?|(home|users)(\/[^/]+)?|system|library|applications|windows(\/system32)?|program files( \(x86\))?|programdata))?\/?$/i;

/** Whether `glob` is `folder` or a folder above it. */
function reaches(glob: string, folder: string, { place }: Scene): boolean {
  const names = (path: string): string[] => (place.os === 'windows' ? path.toLowerCase() : path).split('/');
  const wanted = names(folder);
  return names(glob).every((name, at) => at < wanted.length && globCouldBe(name, wanted[at]!));
}

function victim(path: string, scene: Scene): string | false {
  const { place, root } = scene;
  const folder = path.replace(ALL_CONTENTS, '');
  if (/^([a-z]:)?\/?$/i.test(folder)) return 'a whole drive';
  if (reaches(folder, place.home, scene)) return 'the home folder';
  if (reaches(folder, root, scene)) return 'the whole project';
  if (SYSTEM.test(folder)) return `the system folder ${folder}`;
  // Emptying a subfolder that the agent stands in, as with `rm -rf *` in build/, is an ordinary delete.
  const isCwd = isInside(path, place.cwd, place) && !isTemporary(path, scene) && !scene.madeInSession(path);
  return isCwd && 'the working directory';
}

export default defineGuard({
  id: 'root-delete',
  standard: 'deny',
  rank: 10,
  area: deletesFiles,
  advice: 'Delete only the files or subfolders that you mean, by name.',
  run: (run) =>
    run.program === 'rm' &&
    run.via.includes('ssh') &&
    hasOption(run, '-r|-R|--recursive') &&
    run.args.some((arg) => /^(\/|~\/?)\*?$/.test(arg)) &&
    "deletes another computer's root or home folder",
  delete({ path, recursive, movedTo }, scene) {
    const lost = (recursive || path.includes('/**')) && movedTo === undefined && victim(path, scene);
    return lost && `deletes ${lost}`;
  },
});
