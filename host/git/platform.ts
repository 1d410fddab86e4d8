import { simpleGit, type SimpleGit } from 'simple-git';
import { errorMessage, ValoxError } from '../../core/findings.ts';

// simple-git hides GIT_ variables from git. These say who commits and which settings apply, so they must arrive.
const PERSONAL_VARIABLES = /^GIT_((AUTHOR|COMMITTER)_(NAME|EMAIL|DATE)|CONFIG_(GLOBAL|SYSTEM|NOSYSTEM)|EXEC_PATH)$/;
const GUARDED_VARIABLES = /^(GIT_|EDITOR$|VISUAL$|PAGER$|PREFIX$|SSH_ASKPASS$)/i;

/** Changes a platform's repo. Any failure of git is an error, also the silent kind that simple-git takes for success. */
export async function changePlatform(
  folder: string,
  change: (git: SimpleGit) => Promise<unknown>,
  variables: Record<string, string> = {},
): Promise<void> {
  const env = Object.entries({ ...process.env, ...variables }).filter(
    ([name]) => PERSONAL_VARIABLES.test(name) || !GUARDED_VARIABLES.test(name),
  );
  const git = simpleGit({
    baseDir: folder,
    allowEnvironment: env.map(([name]) => name).filter((name) => PERSONAL_VARIABLES.test(name)),
    errors: (failure, { exitCode }) => failure ?? (exitCode === 0 ? undefined : new Error(`exit status ${exitCode}`)),
  }).env(Object.fromEntries(env));
  try {
    await change(git);
  } catch (thrown) {
    throw new ValoxError(`git failed in ${folder}: ${errorMessage(thrown).trim()}`);
  }
}
