// A scratch machine for end-to-end tests: its own HOME and VALOX_HOME, real git repos, and the built bundles.
import { spawnSync } from 'node:child_process';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, relative } from 'node:path';

export const PROJECT_ROOT = join(import.meta.dirname, '../..');
export const CLI = join(PROJECT_ROOT, 'dist/valox.js');

/** Other people's public data, kept beside the checkout. Tests that read it are skipped where it is absent. */
export const PUBLIC_DATA = process.env.VALOX_PUBLIC_DATA ?? join(PROJECT_ROOT, '../shared/data');

const IDENTITY = {
  GIT_AUTHOR_NAME: 'Test',
  GIT_AUTHOR_EMAIL: 'test@example.com',
  GIT_COMMITTER_NAME: 'Test',
  GIT_COMMITTER_EMAIL: 'test@example.com',
};

/** What sh says each time that it starts under Wine. */
const WINE_NOISE = /^Cygwin WARNING:\r?\n  Couldn't compute FAST_CWD[^]*?problems\.html\s*/gm;

const isScript = (content) => typeof content === 'string' && content.startsWith('#!');

/** Writes a map of path to content; `null` deletes, and content that starts with `#!` is made executable. */
export function writeFiles(root, files) {
  for (const [path, content] of Object.entries(files)) {
    const target = join(root, path);
    if (content === null) {
      rmSync(target, { recursive: true, force: true });
      continue;
    }
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, content);
    if (isScript(content)) chmodSync(target, 0o755);
  }
}

/** Every file outside .git, byte for byte, for before-and-after comparisons. */
export function readTree(root) {
  const files = readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(root, join(entry.parentPath, entry.name)).replaceAll('\\', '/'))
    .filter((path) => !/(^|\/)\.git(\/|$)/.test(path));
  return Object.fromEntries(files.sort().map((path) => [path, readFileSync(join(root, path), 'latin1')]));
}

export function createWorld() {
  const root = mkdtempSync(join(process.env.VALOX_TEST_SCRATCH, 'world-'));
  const home = join(root, 'home');
  const valoxHome = join(home, '.valox');
  mkdirSync(home);
  const { PATH, SystemRoot, PATHEXT, TEMP } = process.env;
  const env = {
    PATH,
    SystemRoot,
    PATHEXT,
    TEMP,
    HOME: home,
    USERPROFILE: home,
    VALOX_HOME: valoxHome,
    GIT_CONFIG_NOSYSTEM: '1',
  };

  function run(program, args, options = {}) {
    const {
      status,
      stdout,
      stderr: printed,
      error,
    } = spawnSync(program, args, {
      cwd: options.cwd ?? root,
      input: options.input ?? '',
      env: { ...env, ...options.env },
      shell: options.shell,
      encoding: 'utf8',
      // Vitest cannot time out a test that waits here, so a hung program would hang the whole run.
      timeout: 170_000,
      maxBuffer: 256 * 1024 * 1024,
    });
    if (error && error.code !== 'EPIPE') throw error;
    const stderr = printed?.replace(WINE_NOISE, '');
    return { status, stdout, stderr, output: stdout + stderr, json: () => JSON.parse(stdout) };
  }

  function succeed(result) {
    if (result.status !== 0) throw new Error(`exit status ${result.status}:\n${result.output}`);
    return result;
  }

  /** A handle on a folder, which need not exist yet. */
  function folder(name) {
    const path = join(root, name);
    const git = (...args) => succeed(run('git', args, { cwd: path, env: IDENTITY })).stdout.trim();
    return {
      path,
      git,
      /** Git as a person runs it, hooks included; a failure is a result. */
      tryGit: (...args) => run('git', args, { cwd: path, env: IDENTITY }),
      valox: (...args) => run(process.execPath, [CLI, ...args], { cwd: path }),
      /** The repo's own copy, as in a clone with nothing installed. */
      vendored: (...args) => run(process.execPath, ['.valox/valox.cjs', ...args], { cwd: path }),
      hook: (args, payload, hookEnv) =>
        run(process.execPath, ['.valox/hook.cjs', ...args], {
          cwd: path,
          env: hookEnv,
          input: typeof payload === 'string' ? payload : JSON.stringify(payload),
        }),
      write: (files) => writeFiles(path, files),
      read: (file) => readFileSync(join(path, file), 'utf8'),
      has: (file) => existsSync(join(path, file)),
      tree: () => readTree(path),
      /** Writes `files`, commits everything without hooks, and gives the commit. */
      commit(files = {}, message = 'Change files') {
        writeFiles(path, files);
        git('add', '-A');
        // Windows has no run bit for git to find.
        const scripts = process.platform === 'win32' ? Object.keys(files).filter((file) => isScript(files[file])) : [];
        if (scripts.length) git('add', '--force', '--chmod=+x', '--', ...scripts);
        git('commit', '-q', '--no-verify', '--allow-empty', '-m', message);
        return git('rev-parse', 'HEAD');
      },
    };
  }

  /** A git repo on `main`, with one commit of `files` when they are given. */
  function repo(name, files) {
    const created = folder(name);
    mkdirSync(created.path, { recursive: true });
    created.git('init', '-q', '-b', 'main');
    if (files) created.commit(files);
    return created;
  }

  function clone(origin, name, ...gitOptions) {
    succeed(run('git', ['clone', '-q', ...gitOptions, origin.path, name]));
    return folder(name);
  }

  /** A platform holding `sources`, and a repo named `shop` wired to it and committed. */
  function wired(sources, { files = { 'README.md': '# Shop\n' }, install = [] } = {}) {
    const platform = repo('platform', sources);
    const shop = repo('shop', files);
    succeed(shop.valox('install', '--source', platform.path, ...install));
    shop.commit();
    return { platform, repo: shop };
  }

  const valox = (...args) => run(process.execPath, [CLI, ...args]);
  return { root, home, valoxHome, env, run, valox, folder, repo, clone, wired };
}
