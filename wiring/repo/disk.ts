// A repo's files, reached only by paths that stay inside it.
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { cached } from '../../core/cached.ts';
import { error, ValoxError } from '../../core/findings.ts';
import { LIMITS } from '../../core/limits.ts';
import type { Disk } from '../../core/plan/plan.ts';
import { formatBytes } from '../../core/text.ts';
import { exists, linkStat, listFolder, readBytes, readLink, realPath, stat } from '../../host/files.ts';
import { hasRunBit, keepsRunBits, stagedRunBits } from '../../host/git/run-bits.ts';

export interface RepoDisk extends Disk {
  root: string;
  /** Where a path really leads once every link is followed, from the root. */
  realPathOf(path: string): string;
  /** Why Valox may not write or delete there, as the end of a sentence. */
  refusal(path: string): string | undefined;
  /** False where the file system has no run bit, as on Windows, so that git's index is the only record of it. */
  hasRunBits(): boolean;
}

const MOST_LINK_HOPS = 16;
const NEEDS_JOIN = /(^|\/)\.{0,2}(\/|$)|\\/;

function once<T>(compute: () => T): () => T {
  let result: { value: T } | undefined;
  return () => (result ??= { value: compute() }).value;
}

/** Reads are remembered, so open it again after writing. `watch` is told every absolute path that was looked at. */
export function openDisk(folder: string, watch: (path: string) => void = () => {}): RepoDisk {
  const root = realPath(folder) ?? folder;
  const prefix = root.endsWith(sep) ? root : root + sep;
  const fromRoot = (absolute: string): string => relative(root, absolute).split(sep).join('/');
  const resolved = new Map<string, string>([[root, root]]);
  const contents = new Map<string, Uint8Array | undefined>();
  // Each of hundreds of paths is asked about several times, and `join` alone is slower than the system call.
  const absoluteOf = cached((path: string) =>
    NEEDS_JOIN.test(path) ? join(root, path) : prefix + path.replaceAll('/', sep),
  );
  const entryAt = cached(linkStat);
  const isRepo = cached((path: string) => exists(absoluteOf(`${path}/.git`)));

  // Unlike realpath, this also follows links to files that do not exist yet, which a write would create.
  function follow(absolute: string, hops: number = 0): string {
    let real = resolved.get(absolute);
    if (real !== undefined) return real;
    const parent = dirname(absolute);
    if (parent === absolute || hops > MOST_LINK_HOPS) return absolute;
    const realParent = follow(parent, hops);
    real = realParent === parent ? absolute : join(realParent, basename(absolute));
    if (entryAt(real)?.isSymbolicLink()) real = follow(resolve(dirname(real), readLink(real)), hops + 1);
    resolved.set(absolute, real);
    return real;
  }
  const realPathOf = (path: string): string => {
    const absolute = absoluteOf(path);
    return follow(absolute) === absolute ? path : fromRoot(follow(absolute));
  };
  const isOutside = (real: string): boolean => real === '..' || real.startsWith('../') || isAbsolute(real);

  function refusal(path: string): string | undefined {
    const real = realPathOf(path);
    if (isOutside(real)) return `leads through a symbolic link to ${real}, outside the repo`;
    if (/(^|\/)(\.git[. ]*|git~\d)(\/|$)/i.test(real)) return "leads into git's own folder";
    for (let parent = dirname(real); parent !== '.'; parent = dirname(parent)) {
      if (isRepo(parent)) return `lies in ${parent}, which is another git repo`;
    }
    return undefined;
  }

  function read(path: string): Uint8Array | undefined {
    if (contents.has(path)) return contents.get(path);
    const absolute = absoluteOf(path);
    watch(absolute);
    const stats = entryAt(absolute)?.isSymbolicLink() ? stat(absolute) : entryAt(absolute);
    const limit = path.startsWith('.valox/') ? LIMITS.storedFileBytes : LIMITS.editedFileBytes;
    if (stats?.isFile() && stats.size > limit) {
      const finding = error('too-large', `It is larger than the limit of ${formatBytes(limit)}.`, { path });
      throw new ValoxError(`${path} is too large to read.`, undefined, [finding]);
    }
    // A link may lead to a device or a pipe, which would never end.
    contents.set(path, stats?.isFile() ? readBytes(absolute) : undefined);
    return contents.get(path);
  }

  function list(path: string): string[] {
    const within = path === '' || path === '.' ? '' : `${path.replace(/\/$/, '')}/`;
    watch(absoluteOf(path));
    return listFolder(absoluteOf(path))
      .flatMap((entry) =>
        !entry.isDirectory() ? [within + entry.name] : entry.name === '.git' ? [] : list(within + entry.name),
      )
      .sort();
  }

  const hasRunBits = once(() => keepsRunBits(root));
  const staged = once(() => stagedRunBits(root));
  const isExecutable = (path: string): boolean | undefined =>
    hasRunBits() ? hasRunBit(root, realPathOf(path), true) : staged()?.has(realPathOf(path));

  function linkTarget(path: string): string | undefined {
    return entryAt(absoluteOf(path))?.isSymbolicLink() ? realPathOf(path) : undefined;
  }

  return { root, read, list, linkTarget, isExecutable, realPathOf, refusal, hasRunBits };
}
