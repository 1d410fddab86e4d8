import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { createWorld } from '../support/world.ts';

const RULES = { 'shared/rules/scope.md': 'Stay in scope.\n' };

test('a draft is tried in one repo, refused by the gate and the hook, and undone by sync', () => {
  const { platform, repo } = createWorld().wired({
    ...RULES,
    'shared/rules/old.md': 'Old.\n',
    '.gitignore': '*.log\n',
  });
  repo.git('switch', '-qc', 'work');
  const [before, objects] = [repo.tree(), platform.git('count-objects')];
  platform.write({ 'consumers/shop/rules/new.md': 'DRAFTED\n', 'shared/rules/old.md': null, 'shared/rules/a.log': '' });

  const drafted = repo.valox('update', '--draft', '--json');
  expect(drafted.status, drafted.output).toBe(0);
  expect(
    drafted
      .json()
      .changes.map(({ change, name }) => `${change} ${name}`)
      .sort(),
  ).toEqual(['added new', 'removed old']);
  expect(repo.read('AGENTS.md')).toContain('DRAFTED');
  expect(repo.read('.valox.json')).toBe(before['.valox.json']);
  expect(platform.git('count-objects')).toBe(objects);
  expect(repo.vendored('check')).toMatchObject({ status: 1, output: expect.stringContaining('draft') });

  repo.write({ 'README.md': 'Mine.\n' });
  expect(repo.tryGit('commit', '-m', 'My own work', 'README.md').status).toBe(0);
  expect(repo.tryGit('commit', '-m', 'Part of a draft', 'AGENTS.md').output).toContain('draft');
  repo.git('add', '-A');
  expect(repo.tryGit('commit', '-m', 'A draft').status).toBe(1);
  expect(repo.vendored('sync').status).toBe(0);
  expect(repo.tree()).toEqual({ ...before, 'README.md': 'Mine.\n' });
  expect(repo.tryGit('commit', '-m', 'Still staged').output).toContain('still staged');

  repo.git('add', '-A');
  repo.valox('update', '--draft');
  platform.commit();
  expect([repo.valox('update').status, repo.vendored('check').status]).toEqual([0, 0]);
});

test('a second computer joins the platform that its repos name, and starts no other', () => {
  const first = createWorld();
  const { platform, repo } = first.wired(RULES);
  const url = pathToFileURL(first.clone(platform, 'rules.git', '--bare').path).href;
  repo.valox('update', '--source', url);
  repo.commit();

  const world = createWorld();
  const shop = world.clone(repo, 'work/shop');
  const blog = world.repo('work/blog', { 'CLAUDE.md': 'Be brief.\n' });
  const starters = [['install'], ['import', '--project', 'blog'], ['fleet', 'install', '..'], ['adopt', '.', '--yes']];
  for (const args of starters)
    expect(blog.valox(...args)).toMatchObject({ status: 2, output: expect.stringMatching(/use .*rules\.git/) });
  expect(world.folder('home/.valox').has('platform')).toBe(false);

  expect(world.valox('use', 'work/blog').output).toContain('not a platform');
  const used = world.valox('use', url, '--json');
  expect(used.json(), used.output).toMatchObject({ cloned: true });
  expect(world.valox('use', url, '--json').json()).toMatchObject({ cloned: false, platform: used.json().platform });
  expect(world.folder('home/.valox/platform').git('status', '-sb')).toBe('## main...origin/main');
  expect(blog.valox('install', '--json').json().source).toBe(url);

  const synced = world.valox('fleet', 'sync', 'work', '--json').json();
  expect(synced.repos.map(({ result }) => result)).toEqual(['current', 'synced']);
  expect([shop.has('.git/hooks/pre-commit'), shop.git('status', '--porcelain')]).toEqual([true, '']);
  expect(world.valox('fleet', 'status').stdout).toContain('2 repos: 2 clean.');
});

test('fleet update --push publishes its own commits, never by force and never with yours', () => {
  const world = createWorld();
  const { platform, repo } = world.wired(RULES);
  const [plain, raced, ahead] = ['plain', 'raced', 'ahead'].map((name) => {
    const remote = world.clone(repo, `${name}.git`, '--bare');
    return { remote, clone: world.clone(remote, `work/${name}`) };
  });
  const theirs = repo.commit({ 'theirs.txt': 'A.\n' });
  repo.git('push', '-q', raced.remote.path, 'main');
  raced.clone.git('config', 'remote.origin.push', '+refs/heads/*:refs/heads/*');
  ahead.clone.commit({ 'mine.txt': 'A.\n' }, 'Not ready');
  const untouched = ahead.remote.git('rev-parse', 'main');
  platform.commit({ 'shared/rules/more.md': 'More.\n' });

  const pushed = world.valox('fleet', 'update', 'work', '--push');
  expect(pushed.status).toBe(1);
  expect(pushed.output).toMatch(/Not ready[^]*commits that this clone lacks/);
  const tips = [plain, raced, ahead].map(({ remote }) => remote.git('rev-parse', 'main'));
  expect(tips).toEqual([plain.clone.git('rev-parse', 'HEAD'), theirs, untouched]);

  raced.clone.git('pull', '-q', '--rebase');
  expect(world.valox('fleet', 'update', 'work/raced', '--push').stdout).toContain('pushed to origin/main');
  platform.commit({ 'shared/rules/last.md': 'Last.\n' });
  expect(world.valox('fleet', 'update', 'work/plain', '--push', '--branch', 'rules').status).toBe(0);
  expect(plain.remote.git('rev-parse', 'rules', 'main')).toBe(`${plain.clone.git('rev-parse', 'HEAD')}\n${tips[0]}`);
});
