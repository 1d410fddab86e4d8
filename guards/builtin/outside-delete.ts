import type { Delete, Run } from '../effects/model.ts';
import { deletesFiles } from './support/areas.ts';
import { inContainer } from './support/commands.ts';
import { isDisposable, madeByAgent } from './support/disposable.ts';
import { defineGuard, type Offence, type Scene } from './support/guard.ts';
import { couldBeAnywhere, inProject, shown } from './support/places.ts';
import { vitalFolder } from './support/victims.ts';

/** These refuse a folder that has anything in it. */
function removesOnlyEmptyFolders({ by, recursive }: Pick<Delete, 'by' | 'recursive'>): boolean {
  if (by?.program === 'find') return by.args.includes('-empty');
  return !recursive && /^(rmdir|rd)$/.test(by?.program ?? '') && !by?.args.some((arg) => /^\/s/i.test(arg));
}

function onAnotherComputer(run: Run, scene: Scene): Offence {
  if (!run.deletesThere || inContainer(run) || removesOnlyEmptyFolders({ by: run, recursive: false })) return false;
  const path = run.deletesThere.find((each) => !isDisposable(each, scene));
  return path && `deletes ${shown(path, scene)} on another computer`;
}

export default defineGuard({
  id: 'outside-delete',
  standard: 'ask',
  rank: 162,
  area: deletesFiles,
  advice: "This project's git cannot bring it back. Keep scratch files in the temporary folder, where nobody is asked.",
  delete(effect, scene) {
    const { path, movedTo, recursive } = effect;
    if (movedTo !== undefined || inProject(path, scene) || couldBeAnywhere(path)) return false;
    if (isDisposable(path, scene) || removesOnlyEmptyFolders(effect) || madeByAgent(path, effect, scene)) return false;
    const lost = (recursive && vitalFolder(path, scene)) || `${shown(path, scene)}, outside the project`;
    return `deletes ${lost}`;
  },
  run: onAnotherComputer,
});
