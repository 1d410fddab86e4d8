import { errorMessage, ValoxError } from '../../core/findings.ts';
import { withoutCredentials } from '../../core/repo/source-address.ts';
import { gitClient } from './client.ts';
import { REMOTE_HEAD } from './objects.ts';
import { gitEnvironment } from './run.ts';

/** Brings the bare repo in `folder` level with `url`. The URL is stored nowhere, since it may hold a token. */
export async function fetchInto(folder: string, url: string, silenceMs: number): Promise<void> {
  const prompts: Record<string, string> = process.stdin.isTTY
    ? {}
    : { GIT_TERMINAL_PROMPT: '0', GCM_INTERACTIVE: 'never' };
  // simple-git hides GIT_ variables by default, but the user's own are how their ssh and credential set-up works.
  const env = gitEnvironment({ env: { ...prompts, GIT_ALLOW_PROTOCOL: 'file:git:http:https:ssh', GIT_DIR: folder } });
  const git = gitClient(folder, {
    env,
    allowEnvironment: Object.keys(env),
    unsafe: { allowUnsafeConfigEnvCount: true },
    timeout: { block: silenceMs },
    completion: { onClose: true, onExit: false },
  });
  try {
    // As a pattern, HEAD may match nothing, which it does when the remote's default branch was never pushed.
    const refspecs = ['+refs/heads/*:refs/heads/*', '+refs/tags/*:refs/tags/*', `+HEAD*:${REMOTE_HEAD}*`];
    await git.raw([
      'fetch',
      '--progress',
      '--prune',
      '--no-write-fetch-head',
      '--update-shallow',
      '--',
      url,
      ...refspecs,
    ]);
  } catch (thrown) {
    const address = withoutCredentials(url);
    const lines = errorMessage(thrown)
      .replaceAll(url, address)
      .replace(/:\/\/[^/\s]*@/g, '://')
      .trim()
      .split(/[\r\n]+/);
    const reason = lines.find((line) => /^(fatal|error|ssh):|denied/i.test(line)) ?? lines.at(-1);
    throw new ValoxError(
      `Could not fetch the platform from ${address}: ${reason}`,
      'Check the address and your access to it, or give --source a local clone.',
    );
  }
}
