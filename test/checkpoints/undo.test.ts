import { readdirSync, readFileSync, rmSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { BOUNDS } from '../../evidence/checkpoints/model.ts';
import { CAN_LINK, HAS_UNIX_TOOLS } from '../support/abilities.ts';
import { bash, send } from '../support/hooks.ts';
import { shopSources } from '../support/shop.ts';
import { createWorld } from '../support/world.ts';
import { createScene } from './scene.ts';

const withShell = it.runIf(HAS_UNIX_TOOLS);

withShell.each([true, false])('leaves later work alone until it is forced (end seen: %s)', (ends) => {
  const { repo, call, undo } = createScene();
  call('rm -r src', { ends });
  repo.write({ 'src/b.js': 'later\n', 'a.txt': 'unrelated\n' });
  const first = undo();
  expect([first.codes, repo.read('src/b.js'), repo.has('src/new.sh')]).toEqual([['undo-later-work'], 'later\n', true]);
  expect(undo({ id: first.checkpoint.id, force: true }).text).toContain('overwrites later work in src/b.js');
  expect([repo.read('src/b.js'), repo.read('a.txt')]).toEqual(['two, changed\n', 'unrelated\n']);
  undo();
  expect(repo.read('src/b.js')).toBe('later\n');
});

withShell('passes over a call that was asked about and refused', () => {
  const { repo, call, undo } = createScene();
  call('rm a.txt');
  call('git reset --hard', { does: 'true', ends: false });
  expect([undo().checkpoint.command, repo.has('a.txt')]).toEqual(['rm a.txt', true]);
});

withShell('takes --path from the folder it runs in, and the last checkpoint that holds it', () => {
  const { repo, call, undo, disk } = createScene();
  call('rm src/b.js src/new.sh');
  call('rm a.txt');
  const [before, wanted] = [disk(), { cwd: join(repo.path, 'src'), path: ['b.js'] }];
  expect([undo({ ...wanted, dryRun: true }).text, disk()]).toEqual([expect.stringContaining('would restore'), before]);
  undo(wanted);
  expect(['src/b.js', 'src/new.sh', 'a.txt'].map(repo.has)).toEqual([true, false, false]);
  expect(() => undo({ id: 'none' })).toThrow('No checkpoint');
});

it.runIf(HAS_UNIX_TOOLS && CAN_LINK)('never writes through a link that has taken the place of a folder', () => {
  const { repo, call, undo } = createScene();
  call('rm -r src');
  symlinkSync('build', join(repo.path, 'src'));
  expect([undo().codes, repo.has('build/b.js')]).toEqual([['undo-blocked'], false]);
});

withShell.each([
  ['rm -r build .env big.bin a.txt', ['.env', 'big.bin', 'build/']],
  ['git clean -fdxq', ['.env', 'big.bin', 'build/']],
  ['rm build/out.js', [expect.stringMatching(/^build\//)]],
])('says what it left out of %s', (command, leftOut) => {
  const { repo, call, undo } = createScene();
  repo.write({ 'big.bin': '' });
  truncateSync(join(repo.path, 'big.bin'), BOUNDS.largestFile + 1);
  call(command);
  expect(undo({ list: true }).text).toMatch(/left out .*ignored/);
  const { checkpoint, codes } = undo();
  expect([checkpoint.leftOut.map(({ path }) => path).sort(), codes]).toEqual([leftOut, ['undo-left-out']]);
});

withShell('keeps worktrees apart, and follows a call into one', () => {
  const { repo, sh, call, undo } = createScene();
  sh('git worktree add -q ../side && echo mine > ../side/a.txt');
  const cwd = join(repo.path, '../side');
  call('cd ../side && git restore .');
  call('rm a.txt');
  undo({ cwd });
  expect([repo.read('../side/a.txt'), repo.has('a.txt')]).toEqual(['mine\n', false]);
  call('git worktree remove --force ../side');
  undo();
  expect(repo.read('../side/a.txt')).toBe('mine\n');
});

withShell.each([{ at: 0 }, { bytes: BOUNDS.totalBytes + 1 }])('drops a checkpoint with %j', (fields) => {
  const { valoxHome, call, undo } = createScene();
  call('rm a.txt');
  const file = join(valoxHome, 'checkpoints', undo({ list: true }).checkpoints[0].id, 'checkpoint.json');
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), ...fields }));
  call('rm list.txt');
  expect(undo({ list: true }).checkpoints.map(({ command }) => command)).toEqual(['rm list.txt']);
});

describe('in a wired repo', () => {
  const world = createWorld();
  const { repo } = world.wired(shopSources());
  const begin = (command, env) => send(repo, 'claude', { name: 'pre-tool', call: bash(command) }, env);

  it('loads none of it for a call that only reads, and keeps nothing for a denied one', () => {
    begin('git status 2>/dev/null | grep -c a');
    expect(begin('rm .valox/policy.json').outcome).toBe('deny');
    expect(readdirSync(world.valoxHome, { recursive: true }).join()).toMatch(/^(?!.*checkpoints).*unbash/);
  });

  it("undoes an approved call with the repo's own copy, and leaves no trace in git", () => {
    repo.write({ 'README.md': 'mine\n' });
    const seen = () => [repo.git('status', '-s', '--ignored'), repo.git('for-each-ref'), repo.git('count-objects')];
    const before = seen();
    expect(begin('git reset --hard').outcome).toBe('ask');
    repo.git('reset', '--hard');
    send(repo, 'claude', { name: 'post-tool', call: bash('git reset --hard'), result: { output: '', exitCode: 0 } });
    expect(repo.vendored('undo', '--list').stdout).toMatch(/git reset --hard\n +holds README.md/);
    expect(repo.vendored('undo')).toMatchObject({ status: 0, stdout: expect.stringContaining('restored README.md') });
    expect([repo.read('README.md'), seen()]).toEqual(['mine\n', before]);
    expect(['', ' --force'].map((flag) => begin(`node .valox/valox.cjs undo${flag}`).outcome)).toEqual([
      'allow',
      'deny',
    ]);
  });

  it('lets the call through, and says so, where no checkpoint can be written', () => {
    rmSync(join(world.valoxHome, 'checkpoints'), { recursive: true });
    writeFileSync(join(world.valoxHome, 'checkpoints'), '');
    expect(begin('rm README.md')).toMatchObject({
      outcome: 'allow',
      notice: expect.stringContaining('cannot be undone'),
    });
  });
});
