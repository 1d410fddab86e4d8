import { error, type Finding } from '../../core/findings.ts';
import { BLOCK_MARKERS, WIRED } from '../../core/repo/outputs.ts';
import { decodeText } from '../../core/text.ts';
import type { Policy } from '../../guards/policy/model.ts';
import { tryGit } from '../../host/git/run.ts';
import { asFields } from '../../protocols/fields.ts';
import { IN_HOOK, readBlobs, type StagedFile } from './staged.ts';

function outsideBlock(bytes: Buffer): string {
  let text = decodeText(bytes);
  for (const { begin, end } of Object.values(BLOCK_MARKERS)) {
    const [from, to] = [text.indexOf(begin), text.indexOf(end)];
    if (from >= 0 && to > from) text = text.slice(0, from) + text.slice(to + end.length);
  }
  return text.replace(/\n+/g, '\n').trim();
}

/** In a file that is shared with the user, only Valox's part counts as its own. */
function isOwnOnly(root: string, staged: readonly StagedFile[]): boolean {
  const manifests = readBlobs(root, [`HEAD:${WIRED.manifest}`, `:${WIRED.manifest}`]).map((bytes) =>
    asFields(decodeText(bytes)),
  );
  const records = (section: string, path: string): (string | undefined)[] =>
    manifests.map((manifest) => JSON.stringify(asFields(manifest[section])[path]));
  return staged.every(({ path, before, after }) => {
    if (path === WIRED.config || path.startsWith(`${WIRED.folder}/`) || records('files', path).some(Boolean))
      return true;
    // The manifest holds the JSON entries themselves, so it changes whenever Valox changes one.
    if (new Set(records('json', path)).size > 1) return true;
    return (
      records('blocks', path).some(Boolean) && new Set(readBlobs(root, [before, after]).map(outsideBlock)).size === 1
    );
  });
}

export function defaultBranchFindings(root: string, staged: readonly StagedFile[], policy: Policy): Finding[] {
  const ask = (...args: string[]): string | undefined => tryGit(root, args, IN_HOOK);
  const branch = ask('symbolic-ref', '-q', 'HEAD')?.replace('refs/heads/', '');
  const named =
    policy.defaultBranch ?? ask('symbolic-ref', '-q', 'refs/remotes/origin/HEAD')?.replace('refs/remotes/origin/', '');
  if (!branch || !(named ? [named] : ['main', 'master', ask('config', 'init.defaultBranch')]).includes(branch))
    return [];
  const has = (ref: string): boolean => ask('rev-parse', '-q', '--verify', ref) !== undefined;
  // Concluding a merge is not a direct commit: git runs no pre-commit hook for one without conflicts.
  if (!has('HEAD') || has('MERGE_HEAD') || (staged.length > 0 && isOwnOnly(root, staged))) return [];
  return [
    error('default-branch', `This commit would land directly on "${branch}", the default branch.`, {
      fix: 'Run `git switch -c my-change`, which keeps what is staged, and commit again. To work on this branch, set `workflow: trunk` in policy.yaml.',
    }),
  ];
}
