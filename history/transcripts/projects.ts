import { isAbsolute, join, resolve } from 'node:path';
import { WIRED } from '../../core/repo/outputs.ts';
import { findUp, isFolder, readState } from '../../host/files.ts';
import { findWiredRoot } from '../../wiring/repo/config.ts';
import { projectSlug } from './slug.ts';

/** The repo that a session ran in, as far as this computer can still tell. */
export interface SessionRepo {
  /** The wired project's name, or else the folder's. */
  name: string;
  root: string;
  wired: boolean;
  /** Whether `root` is a folder here, which can be looked into. */
  present: boolean;
}

/** A transcript from another computer names paths that mean nothing here; merely looking at a network share signs in to it. */
function isLocal(path: string): boolean {
  return isAbsolute(path) && !/^[\\/]{2}/.test(path) && !path.includes('\0') && path.length < 1000;
}

function pathSegments(path: string): string[] {
  return path.split(/[\\/]/).filter(Boolean);
}

export function findSessionRepo(recorded: string): SessionRepo {
  // Cursor writes a drive's letter in lower case, which would make two repos of one.
  const cwd = recorded.replace(/^[a-z]:/, (drive) => drive.toUpperCase());
  const byName = { name: pathSegments(cwd).at(-1) ?? '', root: cwd, wired: false, present: false };
  if (!isLocal(cwd)) return byName;
  try {
    const wiredRoot = findWiredRoot(cwd);
    const project = wiredRoot && readState<{ project?: unknown }>(join(wiredRoot, WIRED.config))?.project;
    if (wiredRoot && typeof project === 'string') return { name: project, root: wiredRoot, wired: true, present: true };
    const root = findUp(cwd, '.git') ?? cwd;
    return { name: pathSegments(root).at(-1) ?? '', root, wired: false, present: isFolder(root) };
  } catch {
    return byName;
  }
}

/** A test for `--project`, which takes a project's name or a folder. */
export function projectFilter(wanted: string, cwd: string): (repo: SessionRepo | undefined, slug?: string) => boolean {
  const fold = (path: string): string => `/${pathSegments(path).join('/').toLowerCase()}/`;
  if (/[\\/]|^\.\.?$/.test(wanted)) {
    const folder = /^[a-z]:/i.test(wanted) ? wanted : resolve(cwd, wanted);
    const { root } = findSessionRepo(folder);
    return (repo, slug) =>
      repo ? fold(repo.root).startsWith(fold(root)) : projectSlug(slug ?? '') === projectSlug(root);
  }
  return (repo, slug) => {
    if (!repo) return `-${projectSlug(slug ?? '')}`.endsWith(`-${projectSlug(wanted)}`);
    // Of a folder that is gone, any part of the path may have been the repo.
    return fold(repo.present ? `${repo.name}/${pathSegments(repo.root).at(-1)}` : repo.root).includes(fold(wanted));
  };
}
