// Every file of a skill: its scripts may need the hidden, ignored and linked ones too.
import { join, posix } from 'node:path';
import { containsSecret } from '../../core/secrets/redact.ts';
import { decodeText } from '../../core/text.ts';
import { isFolder, listFolder, realPath } from '../../host/files.ts';
import { tryGit } from '../../host/git/run.ts';
import { isInside } from './find.ts';

/** What tools make again by themselves, and git's own folder. */
const LEFTOVER = /^(\.git|node_modules|\.?venv|__pycache__|\.(pytest|mypy|ruff)_cache|\.DS_Store|Thumbs\.db)$/;

/** A link to a folder is followed while it stays within `roots` and does not lead in a circle. */
export function filesOfSkill(folder: string, roots: readonly string[], above: readonly string[] = []): string[] {
  const trail = [...above, realPath(folder) ?? folder];
  return listFolder(folder)
    .filter(({ name }) => !LEFTOVER.test(name))
    .flatMap(({ name }) => {
      const real = realPath(join(folder, name));
      const isWalked =
        real && isFolder(real) && roots.some((root) => isInside(root, real)) && !trail.some((at) => isInside(real, at));
      return isWalked ? filesOfSkill(join(folder, name), roots, trail).map((inner) => `${name}/${inner}`) : [name];
    })
    .sort();
}

/** The files below `folder` that git ignores, as paths from it. */
export function ignoredBelow(folder: string): string[] {
  return tryGit(folder, ['ls-files', '-z', '--others', '--ignored', '--exclude-standard'])?.split('\0') ?? [];
}

/** For a file that git ignores, which is where people keep their secrets. */
export function looksPrivate(path: string, bytes: Uint8Array): boolean {
  const byName = /^\.env($|\.(?!example|sample|template))|^\.(npmrc|netrc)$|secret|credential|\.local\.|\.(pem|key)$/i;
  return byName.test(posix.basename(path)) || containsSecret(decodeText(bytes));
}
