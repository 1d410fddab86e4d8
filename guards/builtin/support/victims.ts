import { type Effect, UNKNOWN, type UnsureCd } from '../../effects/model.ts';
import { resolvePath, tempFolder } from '../../effects/paths.ts';
import { earlier, type Scene } from './guard.ts';
import { isInside } from './places.ts';
import { globCouldBe } from './wildcard.ts';

const ALL_CONTENTS = /(\/(\*+|\*\.\*|\.\*|\.\[[!^]\.\]\*|\.\?\?\*))+$/;

const SYSTEM =
  /^([a-z]:|\/mnt\/[a-z])?(\/(bin|boot|dev|etc|lib|lib64|opt|root|sbin|srv|sys|usr(\/(bin|lib|local))?|var(\/lib)?|(home|users)(\/[^/]+)?|system|library|applications|windows(\/system32)?|program files( \(x86\))?|programdata))?\/?$/i;

/** Whether `glob` is `folder` or a folder above it. */
function reaches(glob: string, folder: string, { place }: Scene): boolean {
  const names = (path: string): string[] => (place.os === 'windows' ? path.toLowerCase() : path).split('/');
  const wanted = names(folder);
  return names(glob).every((name, at) => at < wanted.length && globCouldBe(name, wanted[at]!));
}

/** What is lost with this path, where that is a drive, a system folder, home or the project, or all in one of them. */
export function vitalFolder(path: string, scene: Scene): string | false {
  const folder = path.replace(ALL_CONTENTS, '');
  if (/^([a-z]:)?\/?$/i.test(folder)) return 'a whole drive';
  if (reaches(folder, scene.place.home, scene)) return 'the home folder';
  if (reaches(folder, scene.root, scene)) return 'the whole project';
  return SYSTEM.test(folder) && (folder.includes(UNKNOWN) ? "a user's home folder" : `the system folder ${folder}`);
}

/** Whether the folder of a `cd` is known to be there: on the disk, or made or tested by an earlier step. */
export function cdSucceeds({ to, from, unset }: UnsureCd, later: Effect, scene: Scene): boolean {
  const { place, disk } = scene;
  if (unset) return false;
  if ([from, place.cwd, tempFolder(place)].some((folder) => isInside(to, folder, place))) return true;
  const showsIt = (effect: Effect): boolean => {
    if (effect.kind === 'write') return isInside(to, effect.path, place);
    if (effect.kind !== 'run') return false;
    if (effect.program === 'mktemp') return to.includes('XXX');
    const isTest = /^(test|\[|test-path)$/.test(effect.program);
    return isTest && effect.args.some((arg) => resolvePath(arg, place, effect.cwd) === to);
  };
  return (
    earlier(later, scene).some(showsIt) || (!to.includes(UNKNOWN) && (disk?.exists(to) ?? scene.madeInSession(to)))
  );
}
