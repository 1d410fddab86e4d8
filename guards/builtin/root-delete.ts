import type { Delete, Run } from '../effects/model.ts';
import { deletesFiles } from './support/areas.ts';
import { isOverSsh, hasOption } from './support/commands.ts';
import { defineGuard, earlier, type Offence, type Scene } from './support/guard.ts';
import { inProject, isInside, isTemporary } from './support/places.ts';
import { vitalFolder } from './support/victims.ts';

function victim(path: string, scene: Scene): string | false {
  const { place } = scene;
  // Emptying a subfolder that the agent stands in, as with `rm -rf *` in build/, is an ordinary delete.
  const isCwd = (): boolean =>
    isInside(path, place.cwd, place) && !isTemporary(path, scene) && !scene.madeInSession(path);
  return vitalFolder(path, scene) || (isCwd() && 'the working directory');
}

/** In `cmd /c "rd /s /q \"x\""` PowerShell ends the string at `\"`, and cmd is given a lone backslash. */
function misquoted({ program, shell, args }: Run): Offence {
  if (program !== 'cmd' || shell !== 'powershell') return false;
  const isCut = args.some((arg, at) => / \\\\\\/.test(arg) || (arg.endsWith(' \\') && at < args.length - 1));
  if (!isCut || !/\b(rd|rmdir|del|erase)[ /]/i.test(args.join(' '))) return false;
  return {
    offence: 'deletes from the root of the drive: PowerShell does not take \\" for a quote, so cmd is given a lone \\',
    advice: "Use `Remove-Item -LiteralPath 'PATH'`, with no cmd in between.",
  };
}

function throughHomeVariable(effect: Delete, scene: Scene): Offence {
  const { path, by } = effect;
  if (by?.shell !== 'powershell' || !isInside(scene.place.home, path, scene.place)) return false;
  if (isTemporary(path, scene) || inProject(path, scene)) return false;
  const assigned = earlier(effect, scene).some(
    (run) => run.kind === 'run' && run.program === 'set-variable' && /^home$/i.test(run.args[0] ?? ''),
  );
  return (
    assigned && {
      offence: 'deletes in the real home folder: $home is read-only in PowerShell, so the assignment to it fails',
      advice: 'Give the variable another name.',
    }
  );
}

export default defineGuard({
  id: 'root-delete',
  standard: 'deny',
  rank: 10,
  area: deletesFiles,
  advice: 'Delete only the files or subfolders that you mean, by name.',
  run: (run) =>
    misquoted(run) ||
    (run.program === 'rm' &&
      isOverSsh(run.via) &&
      hasOption(run, '-r|-R|--recursive') &&
      run.args.some((arg) => /^(\/|~\/?)\*?$/.test(arg)) &&
      "deletes another computer's root or home folder"),
  delete(effect, scene) {
    const { path, recursive, movedTo } = effect;
    if (movedTo !== undefined) return false;
    const lost = (recursive || path.includes('/**')) && victim(path, scene);
    return throughHomeVariable(effect, scene) || (lost && `deletes ${lost}`);
  },
});
