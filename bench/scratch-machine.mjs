import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

const CLI = join(import.meta.dirname, '../dist/valox.js');

/**
 * Runs `work` with a home folder of its own, which is deleted afterwards. The environment is cleared, since a variable
 * such as NODE_EXTRA_CA_CERTS slows the empty process, and so flatters every ratio.
 */
export function withScratchMachine(work) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'valox-bench-')));
  const { PATH, SystemRoot, PATHEXT } = process.env;
  const cleared = { PATH, SystemRoot, PATHEXT, HOME: root, USERPROFILE: root, VALOX_HOME: join(root, 'valox-home') };

  /** Also times the program. It must exit with one of `statuses`. */
  function run(program, args, { cwd = '.', input, env, shell, statuses = [0] } = {}) {
    const options = {
      cwd: join(root, cwd),
      env: { ...cleared, ...env },
      input,
      shell,
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
    };
    const started = performance.now();
    const result = spawnSync(program, args, options);
    const ms = performance.now() - started;
    if (!statuses.includes(result.status))
      throw new Error(`${args.join(' ')} failed: ${result.error ?? result.stdout + result.stderr}`);
    return { ...result, ms };
  }

  function write(files) {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), content);
    }
  }

  /** Commits all that is in the folder, making it a repo first if need be. */
  function commit(cwd) {
    run('git', ['init', '-q', cwd]);
    run('git', ['add', '-A'], { cwd });
    run('git', ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.com', 'commit', '-qnm', 'Add files'], { cwd });
  }

  const node = (args, options) => run(process.execPath, args, options);
  const valox = (args, options) => node([CLI, ...args], options);

  /** A committed repo wired to the platform in the folder `source`, or else to the starter content. */
  function wire(repo, source) {
    run('git', ['init', '-q', repo]);
    valox(['install', repo, ...(source ? ['--source', join(root, source)] : [])]);
    commit(repo);
  }

  write({ 'empty.cjs': '' });
  const emptyProcess = (program = process.execPath) => run(program, ['empty.cjs']);
  const remove = (...paths) => paths.forEach((path) => rmSync(join(root, path), { recursive: true, force: true }));

  try {
    return work({ root, cli: CLI, run, node, valox, emptyProcess, write, remove, commit, wire });
  } finally {
    remove('.');
  }
}
