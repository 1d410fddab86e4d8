import { join } from 'node:path';
import { ValoxError } from '../../core/findings.ts';
import { WIRED } from '../../core/repo/outputs.ts';
import { parseRepoConfig, type RepoConfig } from '../../core/repo/config.ts';
import { exists, findUp, readState } from '../../host/files.ts';
import { conflictFindings } from './checkout-state.ts';
import { openDisk } from './disk.ts';

/** The wired repo that holds `folder`. A repo nested inside a wired one is not wired by it. */
export function findWiredRoot(folder: string): string | undefined {
  const root = findUp(folder, WIRED.config);
  const gitRoot = findUp(folder, '.git');
  return root && (!gitRoot || gitRoot.length <= root.length) ? root : undefined;
}

export function requireWiredRoot(folder: string): string {
  const root = findWiredRoot(folder);
  if (root) return root;
  const gitRoot = findUp(folder, '.git') ?? folder;
  if (exists(join(gitRoot, WIRED.manifest))) {
    throw new ValoxError(
      `${gitRoot} has Valox's files but no ${WIRED.config}.`,
      `Restore it with \`git checkout HEAD -- ${WIRED.config}\`.`,
    );
  }
  throw new ValoxError(
    `${folder} is not in a wired repo: there is no ${WIRED.config}.`,
    'Wire it with `valox install`, or name another folder with -C.',
  );
}

export function isPrivateInstall(root: string): boolean {
  return readState<RepoConfig>(join(root, WIRED.config))?.private === true;
}

export function readRepoConfig(root: string): RepoConfig {
  const disk = openDisk(root);
  const { value, findings } = parseRepoConfig(disk.read(WIRED.config) ?? Buffer.alloc(0));
  if (value) return value;
  const conflicts = conflictFindings(disk);
  if (conflicts.length > 0) throw new ValoxError(`${root} is in the middle of a merge.`, undefined, conflicts);
  throw new ValoxError(
    `${WIRED.config} in ${root} cannot be used.`,
    `Correct it, or restore it with \`git checkout HEAD -- ${WIRED.config}\`.`,
    findings,
  );
}
