// Publishes the commits that a fleet made, and nothing of the person's. It never forces.
import { ValoxError } from '../../core/findings.ts';
import { count, quoteArgument } from '../../core/text.ts';
import { currentBranch, findGitFolder } from '../../host/git/folder.ts';
import { git, runGit, tryGit } from '../../host/git/run.ts';

const OWN_SUBJECT = /^(Update agent rules to|Wire agent rules with Valox at) [0-9a-f]{7}$/;
const PUSH_TIMEOUT_MS = 300_000;

function pushRemote(root: string, branch: string): string | undefined {
  const remotes = git(root, ['remote']).split('\n').filter(Boolean);
  const settings = [`branch.${branch}.pushRemote`, 'remote.pushDefault', `branch.${branch}.remote`];
  const named = [...settings.map((key) => tryGit(root, ['config', key])), 'origin'];
  return named.find((name) => name && remotes.includes(name)) ?? (remotes.length === 1 ? remotes[0] : undefined);
}

/** Gives `REMOTE/BRANCH`, or nothing where no commit of Valox's waits. A later run takes up a push that failed. */
export function pushOwnCommits(root: string): string | undefined {
  const folder = findGitFolder(root);
  const branch = folder && currentBranch(folder);
  if (!branch) return undefined;
  const log = tryGit(root, ['log', '--no-show-signature', '--format=%s', 'HEAD', '--not', '--remotes', '--']);
  const waiting = log ? log.split('\n') : [];
  const others = waiting.filter((subject) => !OWN_SUBJECT.test(subject));
  if (others.length === waiting.length) return undefined;
  const remote = pushRemote(root, branch);
  if (!remote) throw new ValoxError('it has no remote to push to.', 'Add one with `git remote add origin URL`.');
  if (others.length > 0)
    throw new ValoxError(
      `that would also publish ${count(others.length, 'commit')} of yours, such as "${others[0]}".`,
      `When you are ready, run \`git push ${quoteArgument(remote)} ${quoteArgument(branch)}\` there.`,
    );

  const hasUpstream = tryGit(root, ['config', `branch.${branch}.merge`]) !== undefined;
  const flags = ['--porcelain', '--no-follow-tags', '--recurse-submodules=no', ...(hasUpstream ? [] : ['-u'])];
  // A refspec of our own outranks a forcing one in the repo's settings.
  const { status, stdout, stderr } = runGit(
    root,
    ['push', ...flags, '--', remote, `refs/heads/${branch}:refs/heads/${branch}`],
    {
      env: { GIT_TERMINAL_PROMPT: '0', GCM_INTERACTIVE: 'never' },
      timeoutMs: PUSH_TIMEOUT_MS,
    },
  );
  if (status === 0) return `${remote}/${branch}`;
  const rejection = /^!\t.*\t(.*)$/m.exec(stdout.toString())?.[1];
  if (rejection?.startsWith('[rejected]'))
    throw new ValoxError(
      `${remote}/${branch} has commits that this clone lacks.`,
      `Run \`git pull --rebase ${quoteArgument(remote)} ${quoteArgument(branch)}\` there, then this command again.`,
    );
  const reason = [rejection, stderr.split('\n')[0]?.trim()].filter(Boolean).join(' ');
  throw new ValoxError(
    `git said: ${reason.replace(/:\/\/[^/\s]*@/g, '://')}`,
    'Clear the cause, then run this command again. For a protected branch, use --branch NAME.',
  );
}
