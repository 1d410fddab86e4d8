import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** Runs `work` with a home folder of its own, which is deleted afterwards. `run` also times the program. */
export function withScratchMachine(work) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'valox-bench-')));
  const { PATH, SystemRoot, PATHEXT } = process.env;
  const env = { PATH, SystemRoot, PATHEXT, HOME: root, USERPROFILE: root, VALOX_HOME: join(root, 'valox-home') };

  function run(program, args, { cwd = '.', input } = {}) {
    const started = performance.now();
    const result = spawnSync(program, args, { cwd: join(root, cwd), env, input, encoding: 'utf8', maxBuffer: 2 ** 28 });
    if (result.status !== 0 && result.status !== 1)
      throw new Error(`${args.join(' ')} failed: ${result.error ?? result.stderr}`);
    return { ...result, ms: performance.now() - started };
  }

  function write(files) {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), content);
    }
  }

  try {
    return work({ root, cli: join(import.meta.dirname, '../dist/valox.js'), run, write });
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}
