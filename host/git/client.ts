// simple-git, for the commands that fetch or change a platform.
import { simpleGit, type SimpleGit, type SimpleGitOptions } from 'simple-git';
import { THIS_OS } from '../loading/search-path.ts';
import { childEnvironment } from '../process/launch.ts';
import { LONG_PATHS, requireGit } from './run.ts';

export type { SimpleGit };

interface ClientOptions extends Partial<SimpleGitOptions> {
  env: NodeJS.ProcessEnv;
  /** The repo's own git hooks will run. */
  keepPath?: boolean;
}

/** Any failure of git is an error, also the silent kind that simple-git takes for success. */
export function gitClient(folder: string, { env, keepPath, ...options }: ClientOptions): SimpleGit {
  return simpleGit({
    ...options,
    baseDir: folder,
    config: [LONG_PATHS],
    binary: requireGit(folder),
    // It takes a space in the path, as in Program Files, for an attack.
    unsafe: { ...options.unsafe, allowUnsafeCustomBinary: true },
    errors: (failure, { exitCode }) => failure ?? (exitCode === 0 ? undefined : new Error(`exit status ${exitCode}`)),
  }).env(childEnvironment({ os: THIS_OS, env }, keepPath));
}
