import type { Computer } from '../core/computer.ts';
import { findGitFolder } from '../host/git/folder.ts';
import { computerScope, type WriteScope } from '../host/transaction/index.ts';
import { repoScope } from '../wiring/transaction.ts';

/** A platform that is not a git repo yet has nowhere to keep an undo file, so the computer's is used. */
export function platformScope(platform: string, computer: Computer): WriteScope {
  return findGitFolder(platform) ? repoScope(platform) : computerScope(computer);
}
