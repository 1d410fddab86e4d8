import { errorMessage, ValoxError } from '../../core/findings.ts';
import { gitClient, type SimpleGit } from './client.ts';

// simple-git hides GIT_ variables from git. These say who commits and which settings apply, so they must arrive.
const PERSONAL_VARIABLES = /^GIT_((AUTHOR|COMMITTER)_(NAME|EMAIL|DATE)|CONFIG_(GLOBAL|SYSTEM|NOSYSTEM)|EXEC_PATH)$/;
const GUARDED_VARIABLES = /^(GIT_|EDITOR$|VISUAL$|PAGER$|PREFIX$|SSH_ASKPASS$)/i;

/** Changes a platform's repo, as the person would. */
export async function changePlatform(
  folder: string,
  change: (git: SimpleGit) => Promise<unknown>,
  variables: Record<string, string> = {},
): Promise<void> {
  const env = Object.entries({ ...process.env, ...variables }).filter(
    ([name]) => PERSONAL_VARIABLES.test(name) || !GUARDED_VARIABLES.test(name),
  );
  const git = gitClient(folder, {
    env: Object.fromEntries(env),
    keepPath: true,
    allowEnvironment: env.map(([name]) => name).filter((name) => PERSONAL_VARIABLES.test(name)),
  });
  try {
    await change(git);
  } catch (thrown) {
    throw new ValoxError(`git failed in ${folder}: ${errorMessage(thrown).trim()}`);
  }
}
