// What can be deleted without loss, wherever it is.
import { isAgentNote } from '../../../core/agents/paths.ts';
import type { Effect } from '../../effects/model.ts';
import { earlier, type Scene } from './guard.ts';
import { fromHome, isInside, isTemporary, relativeTo } from './places.ts';
import { isSecretFile } from './secret-names.ts';

const CACHE_NAME = /\/([^/]{0,60}caches?|__pycache__|cacheddata|deriveddata|node_modules|\.?pnpm-store)(\/|$)/;

/** Downloaded packages, which their tool fetches again. */
const PACKAGE_STORE =
  /\/(\.npm|\.m2\/repository|\.gradle\/(wrapper\/dists|daemon)|\.nuget\/packages|go\/pkg|\.cargo\/(registry|git)|pnpm\/store|\.cocoapods\/repos|\.node-gyp|\.deno\/deps|\.[\w-]+\/te?mp|\.(mini|ana)?conda\d?\/pkgs|ms-playwright|var\/lib\/apt\/lists)(\/|$)/;

/** Temporary folders of the user's own making, and those of Windows and WSL as the other one sees them. */
const OTHER_TEMP =
  /^(~|[a-z]:|\/mnt\/[a-z]|\/[a-z]|\/\/wsl[^/]*\/[^/]+)\/(\.?te?mp|scratch)(\/|$)|\/appdata\/local\/temp(\/|$)/;

const USUAL_FOLDER = /^(\.[^/]+|documents|desktop|downloads|pictures|music|videos|movies|library|appdata|onedrive|)$/;

const LEFTOVER =
  /\/(\.ds_store|thumbs\.db|\.zcompdump[^/]*|[^/]*\.(pyc|pid|sock|tmp|swp)|index\.lock)$|^(?!\/var\/log\/).*\/[\w.-]+\.log$/;

/** A temporary folder, a cache or a program's leftover. */
export function isDisposable(path: string, scene: Scene): boolean {
  if (isTemporary(path, scene)) return true;
  // A project or a home folder may itself lie in a folder with such a name.
  const shared = [scene.root, scene.place.home].flatMap((folder) => {
    const names = folder.split('/');
    const tops = names.map((_, at) => names.slice(0, at + 1).join('/'));
    return tops.find((top) => looksDisposable(top, scene)) ?? [];
  });
  const below = shared.map((folder) => relativeTo(folder, path, scene.place)).find((rest) => rest !== undefined);
  const inHome = relativeTo(scene.place.home, path, scene.place);
  return looksDisposable(inHome ? `~/${inHome}` : below === undefined ? path : `/-/${below}`, scene);
}

function looksDisposable(path: string, scene: Scene): boolean {
  const lower = path.toLowerCase().replaceAll('\\', '/');
  const inHome = lower.startsWith('~/') ? lower.slice(2) : fromHome(path, scene);
  return (
    [CACHE_NAME, PACKAGE_STORE, OTHER_TEMP, LEFTOVER].some((pattern) => pattern.test(lower)) ||
    (inHome !== undefined && (isAgentNote(inHome) || OTHER_TEMP.test(`~/${inHome}`)))
  );
}

/** Whether an earlier step of this call, or an earlier call of the session, made the path or a folder above it. */
export function madeByAgent(path: string, user: Effect, scene: Scene): boolean {
  const writes = earlier(user, scene).filter((effect) => effect.kind === 'write');
  const wasMovedThere = (target: string): boolean =>
    isInside(path, target, scene.place) || isInside(target, path, scene.place);
  if (
    earlier(user, scene).some((effect) => effect.kind === 'delete' && effect.movedTo && wasMovedThere(effect.movedTo))
  )
    return false;
  const makesIt = writes.some(({ path: made, how }) => {
    if (how !== 'create' && how !== 'replace') return false;
    const isAbove = isInside(made, path, scene.place);
    // WSL has a disk of its own.
    const disk = user.by?.via.includes('wsl') ? undefined : scene.disk;
    if (disk) return (isAbove || isInside(path, made, scene.place)) && !disk.exists(isAbove ? made : path);
    if (!isAbove) return false;
    // With no disk to ask, it is taken as new unless every home folder has it.
    return !USUAL_FOLDER.test(fromHome(made, scene) ?? '-') && !isSecretFile(made, scene);
  });
  const byMktemp =
    path.includes('XXX') && earlier(user, scene).some((run) => run.kind === 'run' && run.program === 'mktemp');
  return makesIt || byMktemp || scene.madeInSession(path);
}
