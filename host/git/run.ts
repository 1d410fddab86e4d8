import { ValoxError } from '../../core/findings.ts';
import { withInput } from '../process/child-input.ts';
import { startAndWait } from '../process/start.ts';
import { findGit } from '../loading/search-path.ts';
import { errorCode, isFolder } from '../files.ts';
import { gitRefusal } from './refusal.ts';

export interface GitOptions {
  input?: string | Uint8Array;
  env?: Record<string, string>;
  /** Inside a git hook, where GIT_INDEX_FILE and its kin name what is being committed. */
  keepRepoVariables?: boolean;
  /** Output past this throws an error with the code ENOBUFS. */
  mostBytes?: number;
  /** Git is ended after this long, which throws. */
  timeoutMs?: number;
}

export interface GitResult {
  status: number;
  stdout: Buffer;
  stderr: string;
}

// Set when Valox runs inside a git hook; they would send every command to that repo, whatever its folder.
const REPO_VARIABLES =
  /^GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|NAMESPACE)$/;

// A repo's own configuration must not make a read run a program, or swap one object for another.
const SAFE_GIT_ARGUMENTS = ['--no-replace-objects', '-c', 'core.fsmonitor=false', '-c', 'core.quotePath=false'];

/** Without it, Git for Windows cannot reach a path of more than 260 characters, which Node writes gladly. */
export const LONG_PATHS = 'core.longpaths=true';

/** These run the repo's git hooks, as they would for the person. */
const RUN_HOOKS = ['commit', 'push', 'switch'];

export function requireGit(cwd: string): string {
  const path = findGit(cwd);
  if (path) return path;
  throw new ValoxError(
    'Could not run git: there is none on PATH, outside the repo.',
    'Install git and put it on PATH.',
  );
}

export function gitEnvironment(options: GitOptions = {}): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(
    ([name]) => options.keepRepoVariables || !REPO_VARIABLES.test(name),
  );
  return { ...Object.fromEntries(inherited), GIT_OPTIONAL_LOCKS: '0', LC_ALL: 'C', ...options.env };
}

/** Runs one local git command, whatever its exit status. simple-git costs 50 ms more a call, so quick reads come here. */
export function runGit(cwd: string, args: readonly string[], options: GitOptions = {}): GitResult {
  const { error, status, stdout, stderr } = withInput(options.input, (stdin) =>
    startAndWait(requireGit(cwd), [...SAFE_GIT_ARGUMENTS, '-c', LONG_PATHS, ...args], {
      ...stdin,
      cwd,
      env: gitEnvironment(options),
      maxBuffer: Math.ceil(options.mostBytes ?? 512 * 1024 * 1024),
      timeout: options.timeoutMs,
      keepPath: RUN_HOOKS.includes(args[0] ?? ''),
    }),
  );
  if (errorCode(error) === 'ENOBUFS') throw error;
  // EPIPE only means that git gave up before reading its input; its status and message say why.
  if (error && errorCode(error) !== 'EPIPE') {
    if (!isFolder(cwd)) throw new ValoxError(`${cwd} is not a folder.`);
    throw new ValoxError(`Could not run git: ${error.message}.`, 'Install git and put it on PATH.');
  }
  return { status: status ?? 1, stdout, stderr: stderr.toString().trim() };
}

/** The command's output without its final newline. A failure is an error that quotes git. */
export function git(cwd: string, args: readonly string[], options?: GitOptions): string {
  const { status, stdout, stderr } = runGit(cwd, args, options);
  const refusal = status === 0 ? undefined : gitRefusal(stderr);
  if (refusal) throw new ValoxError(refusal.message, refusal.fix);
  if (status !== 0) throw new ValoxError(`git ${args[0]} failed in ${cwd}: ${stderr || `exit status ${status}`}`);
  return stdout.toString().replace(/\r?\n$/, '');
}

/** As `git`, for questions whose failure is an answer. */
export function tryGit(cwd: string, args: readonly string[], options?: GitOptions): string | undefined {
  const { status, stdout } = runGit(cwd, args, options);
  return status === 0 ? stdout.toString().replace(/\r?\n$/, '') : undefined;
}

/** Variables that let a commit succeed on a machine with no git identity; empty where there is one. */
export function fallbackIdentity(cwd: string): Record<string, string> {
  if (['GIT_AUTHOR_IDENT', 'GIT_COMMITTER_IDENT'].every((name) => tryGit(cwd, ['var', name]) !== undefined)) return {};
  const [name, email] = ['Valox', 'valox@localhost'];
  return { GIT_AUTHOR_NAME: name, GIT_AUTHOR_EMAIL: email, GIT_COMMITTER_NAME: name, GIT_COMMITTER_EMAIL: email };
}
