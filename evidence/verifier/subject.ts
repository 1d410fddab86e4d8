// What `valox verify` is asked to judge, put into words for the verifier.
import { ValoxError } from '../../core/findings.ts';
import { count } from '../../core/text.ts';
import { tryGit } from '../../host/git/run.ts';
import { readStatus } from '../../host/git/status.ts';
import { inProject, ownCheckout } from '../state/checkout.ts';

const MOST_FILES_NAMED = 200;

export interface SubjectRequest {
  root: string;
  /** It must be the one that is checked out, since the checks run in the work tree. */
  branch?: string;
  base?: string;
  /** From the policy. */
  defaultBranch?: string;
  blueprint?: { path: string; text: string };
  claim?: string;
}

export interface Subject {
  label: string;
  files: string[];
  brief: string;
}

function resolveBaseCommit(root: string, ref: string): string | undefined {
  return tryGit(root, ['rev-parse', '--quiet', '--verify', '--end-of-options', `${ref}^{commit}`]);
}

function requireCommit(root: string, ref: string): string {
  const commit = resolveBaseCommit(root, ref);
  if (!commit)
    throw new ValoxError(
      `"${ref}" is not a branch or commit of this repo.`,
      'Check its name. In CI, fetch the whole history.',
    );
  return commit;
}

function usualBase({ root, defaultBranch }: SubjectRequest): string | undefined {
  const names = defaultBranch
    ? [defaultBranch, `origin/${defaultBranch}`]
    : ['origin/HEAD', 'main', 'master', 'origin/main', 'origin/master'];
  return names.find((name) => resolveBaseCommit(root, name));
}

/** Where the work starts; undefined when it is only what is uncommitted. */
function findBase(request: SubjectRequest): { base: string; commit: string } | undefined {
  const { root, branch, blueprint } = request;
  if (branch !== undefined && requireCommit(root, branch) !== resolveBaseCommit(root, 'HEAD'))
    throw new ValoxError(
      `${branch} is not checked out, so the checks would run on other code.`,
      `Check it out. To compare this branch with it, use --base ${branch}.`,
    );
  const base = request.base ?? ((branch ?? blueprint) ? usualBase(request) : undefined);
  if (base === undefined && branch !== undefined)
    throw new ValoxError('The default branch is not known.', 'Name it with --base.');
  if (base === undefined) return undefined;
  const commit = tryGit(root, ['merge-base', requireCommit(root, base), 'HEAD']);
  if (!commit) throw new ValoxError(`${base} and this branch share no commit.`, 'In CI, fetch the whole history.');
  return { base, commit };
}

export function verificationSubject(request: SubjectRequest): Subject {
  const { root, blueprint, claim } = request;
  const start = findBase(request);
  const committed = start && tryGit(root, ['diff', '--name-only', '--relative', '-z', start.commit, 'HEAD']);
  const checkout = ownCheckout(root);
  const uncommitted = inProject(
    checkout,
    readStatus(checkout.repo.workTree).files.map(({ path }) => path),
  );
  const files = [...new Set([...(committed?.split('\0') ?? []), ...uncommitted])].filter(Boolean);
  const change = start ? `the changes since ${start.base}` : 'the uncommitted changes';
  if (files.length === 0 && !blueprint) {
    const fix = 'For committed work, name where it starts with --base, such as `valox verify --base main`.';
    throw new ValoxError(`There is nothing to verify in ${change}.`, fix);
  }
  const brief = [
    `Verify ${change}: see \`git diff ${start?.commit ?? 'HEAD'}\`, and \`git status\` for new files.`,
    `${count(files.length, 'file')} changed: ${files.slice(0, MOST_FILES_NAMED).join(', ') || 'judge the code as it stands'}.`,
    claim && `What was asked for, or is claimed:\n${claim}`,
    blueprint && `The work must carry out the blueprint ${blueprint.path}, all of it and no more:\n\n${blueprint.text}`,
  ];
  return {
    label: blueprint ? `the blueprint ${blueprint.path}` : change,
    files,
    brief: brief.filter(Boolean).join('\n\n'),
  };
}
