// What the guards learn from a real repo and a real session before they ask.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { gatherSituation } from '../../session/state/situation.ts';
import { tryCommand } from '../support/hooks.ts';
import { createWorld, writeFiles } from '../support/world.ts';
import { judge, STANDARD } from './support.ts';

let world;
let count = 0;
beforeAll(() => void (world = createWorld()));

/** A clone on the branch `topic`, and what the guards say there: "allow", or the first sentence of the reason. */
function project() {
  const origin = world.repo(`origin-${++count}`, {
    'a.txt': 'a\n',
    'b.txt': 'b\n',
    '.gitignore': '.env\n',
    '.env.test': 'A=1\n',
  });
  const repo = world.clone(origin, `clone-${count}`);
  repo.git('switch', '-qc', 'topic');
  const place = {
    os: process.platform === 'win32' ? 'windows' : 'posix',
    cwd: repo.path,
    project: repo.path,
    home: world.home,
  };
  const said = (command) => {
    const situation = gatherSituation({ place, computer: { env: {}, valoxHome: world.valoxHome } });
    return judge(command, STANDARD, situation).fired[0]?.reason.split('. ')[0] ?? 'allow';
  };
  return { repo, said };
}

test('changes and untracked files are counted, under the paths that are named', () => {
  const { repo, said } = project();
  for (const command of ['git reset --hard', 'git checkout .', 'git clean -fdx', 'git show HEAD:a.txt > a.txt'])
    expect(said(command), command).toBe('allow');
  expect(said('echo work >> a.txt && git reset --hard')).toContain('uncommitted changes');
  expect(said('sed -i s/a/b/ a.txt; npm test; git checkout -- a.txt')).toBe('allow');
  expect(said('git rm -f a.txt')).toBe('allow');
  expect(said('git stash pop && git reset --hard')).toContain('uncommitted changes');
  expect(said('git --work-tree=../other reset --hard')).toContain('uncommitted changes');

  repo.git('config', 'status.showUntrackedFiles', 'no');
  repo.write({ 'a.txt': 'edited\n', 'new/c.txt': '', 'new/d.txt': '', '.env': 'A=1\n' });
  expect(said('git reset --hard')).toBe('This discards 1 uncommitted file with `git reset`');
  expect(said('git diff | git apply -R')).toContain('1 uncommitted file');
  expect(said('git rm -f a.txt')).toContain('1 uncommitted file');
  expect(said('git restore b.txt')).toBe('allow');
  expect(said('git clean -fd')).toBe('This discards 2 untracked files with `git clean`');
  expect(said('git clean -f b.txt')).toBe('allow');
  expect(said('git stash -u && git clean -fd')).toBe('allow');
  expect(said('git stash -u && git clean -fdx')).toContain('untracked file');

  repo.git('add', 'a.txt');
  expect(said('git checkout -- a.txt')).toBe('allow');
  expect(said('git checkout HEAD -- a.txt')).toContain('1 uncommitted file');
});

test('commits are safe once another branch or a remote holds them, even rebased', () => {
  const { repo, said } = project();
  repo.commit({ 'c.txt': 'c\n' });
  expect(said('git reset --hard origin/main')).toContain('1 commit that no other branch holds');
  expect(said('git branch keep && git reset --hard origin/main')).toBe('allow');
  repo.git('branch', 'twin');
  repo.git('switch', '-q', 'main');
  expect(said('git branch -D topic')).toBe('allow');
  expect(said('git branch -D topic twin')).toContain('1 commit');
  expect(said('git branch -D twin; git branch -D topic')).toContain('1 commit');
  expect(said('git switch topic && git reset --hard origin/main')).toBe('allow');
  repo.git('branch', '-qD', 'twin');
  expect(said('git branch -D topic')).toContain('1 commit');
  expect(said('git switch topic && git reset --hard origin/main')).toContain('1 commit');

  repo.git('push', '-q', 'origin', 'topic', 'main:merged');
  expect(said('git branch -D topic')).toBe('allow');
  expect(said('git push origin --delete merged')).toBe('allow');
  expect(said('git push origin :topic')).toBe('This deletes topic on the server, with 1 unmerged commit');
  repo.git('push', '-q', 'origin', ':topic');
  repo.commit({ 'd.txt': 'd\n' });
  repo.git('cherry-pick', 'topic');
  expect(said('git branch -D topic')).toBe('allow');
});

test('a stash may be dropped once it is applied', () => {
  const { repo, said } = project();
  expect(said('git stash clear')).toBe('allow');
  repo.write({ 'a.txt': 'edited\n' });
  repo.git('stash', '-q');
  expect(said('git stash drop')).toBe('This discards 1 stashed file with `git stash`');
  expect(said('git reset --hard')).toBe('allow');
  repo.git('stash', 'apply', '-q');
  expect(said('git stash drop stash@{0}')).toBe('allow');
  expect(said('git checkout . && git stash drop')).not.toBe('allow');
});

test('the disk says whether a folder is there, an env file is new, and a setting is harmless', () => {
  const { repo, said } = project();
  expect(said('cd build; rm -rf *')).toContain('if the change of folder before it fails');
  expect(said('cp .env.example .env')).toBe('allow');
  expect(said('rm .env.test')).toBe('allow');
  repo.write({ 'build/a.js': '', '.env': 'PORT=1\nSUPPORT_TOKEN=abc\nAPI_URL=https://me:pw@example.com\n' });
  expect(said('cd build; rm -rf *')).toBe('allow');
  expect(said('cp .env.example .env')).toBe('This overwrites the credentials in .env');
  repo.write({ '.env.bak': repo.read('.env') });
  expect(said('cp .env.example .env')).toBe('allow');
  expect(said('git diff main -- a.txt .env')).toBe('allow');
  expect(said('git log -p -- .env.test')).toContain('shows the credentials');
  expect(said('grep ^PORT= .env')).toBe('allow');
  expect(said('grep PORT .env')).toBe('This shows the credentials in .env');
  expect(said('grep ^API_URL= .env')).toBe('This shows the credentials in .env');
});

test('through the hook, the agent may delete outside the project only what it made', () => {
  const { repo } = world.wired({ 'shared/rules/scope.md': 'Stay in scope.\n' });
  const outcome = (command, event) => tryCommand(repo, 'claude', command, event).outcome;
  writeFiles(world.home, { 'Documents/a.txt': '' });
  expect(outcome('mkdir -p ~/trial/deep ~/Documents')).toBe('allow');
  writeFiles(world.home, { 'trial/a.txt': '' });
  expect(outcome('rm -rf ~/trial')).toBe('allow');
  expect(outcome('rm -rf ~/trial', { sessionId: 'another' })).toBe('ask');
  expect(outcome('rm -rf ~/Documents')).toBe('ask');
  expect(outcome('git worktree add --detach ~/base')).toBe('allow');
  repo.git('worktree', 'add', '-q', '--detach', join(world.home, 'base'));
  writeFiles(world.home, { 'base/out.txt': '' });
  expect(outcome('git worktree remove --force ~/base')).toBe('allow');
  expect(outcome('git worktree remove --force ~/base', { sessionId: 'another' })).toBe('ask');
  rmSync(join(repo.path, 'README.md'));
  expect(outcome('git checkout README.md && git reset --hard')).toBe('allow');
});

test('a branch that was squash-merged holds nothing, until it gets another commit', () => {
  const { repo, said } = project();
  repo.commit({ 'c.txt': 'c\n' });
  repo.commit({ 'a.txt': 'changed\n' });
  repo.git('switch', '-q', 'main');
  repo.commit({ 'b.txt': 'before\n' });
  expect(said('git branch -D topic')).toContain('2 commits');
  repo.git('merge', '--squash', 'topic');
  repo.commit();
  repo.commit({ 'a.txt': 'changed again\n' });
  expect(said('git branch -D topic')).toBe('allow');

  repo.git('update-ref', 'refs/remotes/origin/main', 'main');
  repo.git('update-ref', 'refs/remotes/origin/pushed', 'topic');
  expect(said('git push origin --delete pushed')).toBe('allow');
  repo.git('update-ref', '-d', 'refs/remotes/origin/pushed');
  repo.git('reset', '-q', '--hard', 'HEAD~3');
  expect(said('git branch -D topic')).toBe('allow');

  repo.git('switch', '-q', 'topic');
  repo.commit({ 'd.txt': 'later\n' });
  repo.git('switch', '-q', 'main');
  expect(said('git branch -D topic')).toContain('that no other branch holds');
});

test('the home folder is known on Windows, wherever it is', () => {
  const home = String.raw`D:\Users\profiles\dev`;
  const place = { os: 'windows', cwd: String.raw`D:\src\shop`, project: String.raw`D:\src\shop`, home };
  const situation = gatherSituation({ place, computer: { env: {}, valoxHome: `${home}\\.valox` } });
  const fired = (command) => judge({ shell: 'powershell', command }, STANDARD, situation).guards;
  expect(fired(String.raw`Get-Content ~\.aws\credentials`)).toContain('secrets');
  expect(fired(`Remove-Item -Recurse -Force ${home}`)).toContain('root-delete');
});
