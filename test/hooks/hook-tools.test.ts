// Valox's git hooks beside the real husky, Git LFS and pre-commit.
import { readdirSync, renameSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { toolPath } from '../support/tools.ts';
import { createWorld } from '../support/world.ts';

const [HUSKY, LFS, PRE_COMMIT] = ['husky', 'git-lfs', 'pre-commit'].map((name) => toolPath(name));
const CREDIT = 'Co-Authored-By: Claude <noreply@anthropic.com>';
const says = (words) => `#!/bin/sh\necho "${words}" >&2\n`;
const FRAMEWORK = {
  '.pre-commit-config.yaml':
    'repos:\n  - repo: local\n    hooks:\n      - {id: a, name: framework ran, entry: "true", language: system, always_run: true}\n',
};

function arrange(prepare = () => {}) {
  const world = createWorld();
  world.env.PATH = [world.env.PATH, ...[LFS, PRE_COMMIT].filter(Boolean).map(dirname)].join(delimiter);
  const platform = world.repo('platform', { 'shared/rules/a.md': '# A\n', 'shared/policy.yaml': 'workflow: trunk\n' });
  const repo = world.repo('shop', FRAMEWORK);
  const run = (program, ...args) => expect(world.run(program, args, { cwd: repo.path })).toMatchObject({ status: 0 });
  prepare(repo, run);
  repo.valox('install', '--source', platform.path, '--agents', 'claude');
  repo.commit();
  /** A credited commit is refused by Valox, and each of `others` is heard once. */
  function expectRunning(others, where = repo) {
    const { output } = where.tryGit('commit', '--allow-empty', '-m', 'Try', '-m', CREDIT);
    const all = [...others, 'AI attribution'];
    expect(
      all.map((words) => output.split(words).length - 1),
      output,
    ).toEqual(all.map(() => 1));
  }
  return { world, repo, run, expectRunning };
}

describe.skipIf(!PRE_COMMIT)('`pre-commit install`', () => {
  it.each([
    ['a plain hook', 'mine ran', says('mine ran')],
    ['a hook that goes by its name', 'as pre-commit', says('as $(basename "$0")')],
  ])('works after Valox and %s, again, and undone', (_name, heard, script) => {
    const { repo, run, expectRunning } = arrange((fresh) => fresh.write({ '.git/hooks/pre-commit': script }));
    for (let round = 0; round < 2; round += 1) {
      run(PRE_COMMIT, 'install');
      expectRunning([heard, 'framework ran']);
      expect(repo.valox('sync', '--json').json().cloneChanges ?? []).toEqual([]);
    }
    expect(repo.valox('doctor').output).not.toContain('git hooks');
    repo.valox('uninstall');
    run(PRE_COMMIT, 'uninstall');
    expect(repo.read('.git/hooks/pre-commit')).toBe(script);
  });

  it('works before Valox and again after it', () => {
    const { repo, run, expectRunning } = arrange((_fresh, first) => first(PRE_COMMIT, 'install'));
    run(PRE_COMMIT, 'install');
    expectRunning(['framework ran']);
    repo.write({ 'key.txt': `ghp_${'a1B2c3'.repeat(6)}` });
    repo.git('add', 'key.txt');
    expect(repo.tryGit('commit', '-m', 'Key').output).toContain('looks like a secret');
  });
});

describe.skipIf(!HUSKY)('husky', () => {
  it('may come and go, and the repo may move', () => {
    const { world, repo, run, expectRunning } = arrange((fresh, first) => {
      fresh.write({ '.husky/pre-commit': 'echo "husky ran"\n' });
      first(HUSKY);
    });
    run(HUSKY);
    expectRunning(['husky ran']);
    const moved = world.folder('moved');
    renameSync(repo.path, moved.path);
    expectRunning(['husky ran'], moved);

    moved.git('config', '--unset', 'core.hooksPath');
    moved.valox('sync');
    expect([moved.read('.git/config').includes('valox'), moved.has('.git/valox-hooks')]).toEqual([false, false]);
    expectRunning([], moved);
  });
});

describe.skipIf(!LFS)('`git lfs install`', () => {
  const ownFolder = (fresh) => {
    fresh.write({ '.githooks/pre-commit': says('mine ran') });
    fresh.git('config', 'core.hooksPath', '.githooks');
  };

  it.each([
    ['.git/hooks', () => {}],
    ['.git/hooks', (fresh) => fresh.write({ 'lefthook.yml': '' })],
    ['.githooks', ownFolder],
    ['.githooks', (fresh) => [ownFolder(fresh), fresh.git('lfs', 'install')]],
  ])('works, pushes its files, and outlives Valox in %s (%#)', (folder, prepare) => {
    const { world, repo, expectRunning } = arrange(prepare);
    for (const step of [() => repo.git('lfs', 'install'), () => repo.valox('sync'), () => repo.git('lfs', 'install')])
      step();
    repo.git('lfs', 'track', '*.bin');
    repo.commit({ 'big.bin': 'Big.' });
    repo.git('init', '-q', '--bare', '../origin.git');
    repo.git('remote', 'add', 'origin', join(world.root, 'origin.git'));
    repo.git('push', '-q', 'origin', 'main');
    expect(readdirSync(join(world.root, 'origin.git/lfs/objects'))).toHaveLength(1);
    expectRunning([]);
    repo.valox('uninstall');
    expect([repo.read(`${folder}/pre-push`).includes('git lfs'), repo.has('.git/valox-hooks')]).toEqual([true, false]);
  });

  it("leaves a hook that the user adds later running beside LFS's", () => {
    const { repo } = arrange(ownFolder);
    repo.git('lfs', 'install');
    repo.write({ '.githooks/post-commit': says('later ran') });
    expect(repo.tryGit('commit', '--allow-empty', '-m', 'Try').stderr).toContain('later ran');
    expect(repo.read('.git/valox-hooks/post-commit.before-valox')).toContain('git lfs');
  });
});
