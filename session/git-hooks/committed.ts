// A secret that was committed earlier must not stop every later change to its file, nor a merge that brings it.
import { join } from 'node:path';
import type { Secret } from '../../core/secrets/scan.ts';
import { decodeText } from '../../core/text.ts';
import { readText } from '../../host/files.ts';
import { findGitFolder } from '../../host/git/folder.ts';
import { git, tryGit } from '../../host/git/run.ts';
import { eachBlob, IN_HOOK } from './staged.ts';

/** The committed files that this commit changes, deletes, renames or copies. */
function earlierBlobs(root: string): string[] {
  const listing = git(root, ['diff', '--cached', '--raw', '--no-abbrev', '--find-copies-harder'], IN_HOOK);
  return [...new Set([...listing.matchAll(/^:1[02]0\d+ \d+ (\w+)/gm)].map(([, id = '']) => id))];
}

/** The commits whose work a merge, squash, rebase, cherry-pick or revert is bringing in. */
function incomingCommits(root: string): string[] {
  const idsIn = (name: string, pattern: RegExp): string[] =>
    readText(join(findGitFolder(root)?.own ?? root, name))?.match(pattern) ?? [];
  const names = ['CHERRY_PICK_HEAD', 'REBASE_HEAD', 'REVERT_HEAD^'];
  return [
    ...idsIn('MERGE_HEAD', /^[\da-f]+$/gm),
    ...idsIn('SQUASH_MSG', /(?<=^commit )[\da-f]+$/m),
    ...names.flatMap((name) => tryGit(root, ['rev-parse', '-q', '--verify', name], IN_HOOK) ?? []),
  ];
}

export function withoutCommitted(root: string, secrets: readonly Secret[]): readonly Secret[] {
  if (secrets.length === 0) return secrets;
  let fresh = secrets;
  for (const [, bytes] of eachBlob(root, earlierBlobs(root))) {
    const text = bytes ? decodeText(bytes) : '';
    fresh = fresh.filter(({ value }) => !text.includes(value));
  }
  const incoming = fresh.length > 0 ? incomingCommits(root) : [];
  const isIncoming = ({ value }: Secret): boolean => {
    const input = value.split('\n').filter(Boolean).join('\n');
    return (
      tryGit(root, ['grep', '-q', '-F', '--all-match', '-f', '-', ...incoming, '--'], { ...IN_HOOK, input }) !==
      undefined
    );
  };
  return incoming.length > 0 ? fresh.filter((secret) => !isIncoming(secret)) : fresh;
}
