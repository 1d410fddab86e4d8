// A scratch copy of a repo's wiring as it is on disk: what agents read, and the files that those name.
import { dirname, isAbsolute, join, relative } from 'node:path';
import { AGENTS, HEADLESS_AGENTS } from '../../core/agents.ts';
import { LIMITS } from '../../core/limits.ts';
import { manifestPaths } from '../../core/repo/manifest.ts';
import { WIRED } from '../../core/repo/outputs.ts';
import { decodeText } from '../../core/text.ts';
import { isFolder, linkStat, listFiles, readBytes, realPath, stat, writeFile } from '../../host/files.ts';
import { findGitFolder } from '../../host/git/folder.ts';
import { tryLink } from '../../host/links.ts';
import { RENDERERS } from '../../renderers/all.ts';
import { serverFiles } from '../../renderers/mcp/read.ts';
import type { WiredRepo } from '../../wiring/repo/state.ts';
import { initScratchRepo } from '../harness/scratch/repo.ts';

const SKIPPED_FOLDERS = ['.git', 'node_modules', 'worktrees'];
const MOST_FILES = LIMITS.sourceFiles * 4;

/** The top-level files and folders in which any agent looks for something. */
function wiringRoots({ manifest }: WiredRepo): string[] {
  const places = HEADLESS_AGENTS.flatMap((agent) => {
    const { reads, skillFolders } = RENDERERS[agent];
    return [...reads.map(({ path }) => path), ...skillFolders, AGENTS[agent].hooksFile];
  });
  const paths = [...places, ...(manifest ? manifestPaths(manifest) : []), WIRED.config, WIRED.folder, '.gitignore'];
  return [...new Set(paths.map((path) => path.split('/')[0] ?? path))];
}

/** An instruction file may import others, and settings may name a script or a prompt of the repo's. */
function namedPaths(path: string, text: string): string[] {
  if (/\.md$/i.test(path))
    return [...text.matchAll(/(?<=^|\s)@(\S+)/g)].map(([, name = '']) => join(dirname(path), name));
  const holdsServers = serverFiles().some(({ file }) => file === path);
  if (!holdsServers && !/(settings[\w.]*|hooks|hooks\/[^/]+)\.json$/.test(path)) return [];
  return [...text.matchAll(/[\w.-]+(?:\/[\w.-]+)*/g)].flatMap(([name]) => {
    const parts = name.split('/');
    // The first part may be a variable for the repo's root.
    return [name, parts.slice(1).join('/')];
  });
}

const isInside = (path: string): boolean => path !== '' && !isAbsolute(path) && !/^(\.\.|\.git)([\\/]|$)/.test(path);

/** No link in the copy leads out of `scratch`, so nothing that an agent does there can reach the real files. */
export function copyWiring(wired: WiredRepo, copy: string, scratch: string): void {
  const { root } = wired;
  const seen = new Set<string>();
  const links: [string, string][] = [];

  function copyFile(from: string, to: string): Buffer | undefined {
    const stats = stat(from);
    const bytes = stats?.isFile() && stats.size <= LIMITS.editedFileBytes ? readBytes(from) : undefined;
    if (stats && bytes) writeFile(to, bytes, stats.mode & 0o777);
    return bytes;
  }

  function copyWhole(from: string, to: string): void {
    const files = isFolder(from) ? listFiles(from, (name) => SKIPPED_FOLDERS.includes(name)) : [''];
    for (const file of files.slice(0, MOST_FILES)) copyFile(join(from, file), join(to, file));
  }

  function visit(path: string): void {
    const from = join(root, path);
    if (seen.has(from) || seen.size > MOST_FILES) return;
    seen.add(from);
    if (linkStat(from)?.isSymbolicLink()) {
      const real = realPath(from);
      if (!real) return;
      const inside = relative(root, real);
      const target = isInside(inside) ? join(copy, inside) : join(scratch, 'outside', String(seen.size), path);
      if (isInside(inside)) visit(inside);
      else copyWhole(real, target);
      links.push([path, target]);
    } else if (isFolder(from)) {
      for (const file of listFiles(from, (name) => SKIPPED_FOLDERS.includes(name))) visit(`${path}/${file}`);
    } else {
      const bytes = copyFile(from, join(copy, path));
      const named = bytes ? namedPaths(path, decodeText(bytes)) : [];
      for (const each of named)
        if (each.length < LIMITS.pathLength && isInside(join(each)) && isPlainFile(join(root, each))) visit(each);
    }
  }

  initScratchRepo(copy);
  wiringRoots(wired).forEach(visit);
  for (const [path, target] of links)
    if (!tryLink(target, join(copy, path))) copyWhole(join(root, path), join(copy, path));
  const gitFolder = findGitFolder(root)?.common;
  if (gitFolder) copyFile(join(gitFolder, 'info/exclude'), join(copy, '.git/info/exclude'));
}

function isPlainFile(path: string): boolean {
  try {
    return stat(path)?.isFile() ?? false;
  } catch {
    return false; // The text was no path at all.
  }
}
