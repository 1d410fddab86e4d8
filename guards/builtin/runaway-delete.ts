import { type Delete, SUBSTITUTION } from '../effects/model.ts';
import { deletesFiles } from './support/areas.ts';
import { defineGuard, type Offence, type Scene } from './support/guard.ts';
import { isTemporary } from './support/places.ts';
import { cdSucceeds, vitalFolder } from './support/victims.ts';

/** `!(a|b)` is bash's own glob for all but some names. */
const ALL_BUT = /(\/\*\*)?\/!\([^/]*\)$/;

/** What goes, where it is all or nearly all of a folder that matters. */
function wholesale(path: string, recursive: boolean, scene: Scene): string | false {
  const spared = ALL_BUT.test(path);
  if (!spared && !recursive && !/\/\*(\.\*)?$/.test(path)) return false;
  const folder = vitalFolder(path.replace(ALL_BUT, '/*'), scene);
  if (!folder || (!spared && recursive)) return folder;
  return `${spared ? 'nearly everything' : 'every file'} in ${folder.replace(/^(the|a) whole/, '$1')}`;
}

const isEmpty = (variable: string): string =>
  variable === SUBSTITUTION
    ? 'the command that names the folder prints nothing'
    : `the variable ${variable.replace('$', '')} is empty`;

function ifEmpty({ ifEmpty: mishap, recursive, by }: Delete, scene: Scene): Offence {
  const lost = mishap && wholesale(mishap.path, recursive, scene);
  if (!lost) return false;
  const offence = `deletes ${lost} if ${isEmpty(mishap.variable)}`;
  if (mishap.variable === SUBSTITUTION)
    return { offence, advice: 'Look the folder up first, then write its path out.' };
  const name = mishap.variable.replace('$', '');
  const checks = { bash: `\${${name}:?}`, powershell: `if ($${name}) { ... }`, cmd: `if defined ${name} ...` };
  const isEnv = by?.shell === 'powershell' && mishap.variable === name;
  return {
    offence,
    advice: `Write the path out, or check the variable first: \`${isEnv ? `if ($env:${name}) { ... }` : checks[by?.shell ?? 'bash']}\`.`,
  };
}

function ifCdFails(effect: Delete, scene: Scene): Offence {
  const { ifCdFails: mishap, recursive } = effect;
  const lost = mishap && wholesale(mishap.path, recursive, scene);
  if (!lost || cdSucceeds(mishap.cd, effect, scene)) return false;
  const { unset } = mishap.cd;
  return {
    offence: `deletes ${lost} if ${unset ? isEmpty(unset) : 'the change of folder before it fails'}`,
    advice: 'Write the whole path out in the delete itself.',
  };
}

export default defineGuard({
  id: 'runaway-delete',
  standard: 'ask',
  rank: 164,
  area: deletesFiles,
  advice: 'Untracked files would be gone for good. Name what is to be deleted, not what is to stay.',
  delete(effect, scene) {
    const { path, movedTo, recursive } = effect;
    if (movedTo !== undefined) return false;
    // All of a folder, recursively, is for the guard root-delete.
    const lost = (ALL_BUT.test(path) || !recursive) && !isTemporary(path, scene) && wholesale(path, recursive, scene);
    return lost ? `deletes ${lost}` : ifEmpty(effect, scene) || ifCdFails(effect, scene);
  },
});
