import { spawn } from 'node:child_process';
import { readFileSync, statSync, utimesSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { fittedLine, STATUS_COLUMNS } from '../../cli/reports/fleet.ts';
import { CLI, createWorld } from '../support/world.ts';
import { readJson, SOURCES } from './sources.ts';

function fleetOf(names, source = (platform) => platform.path) {
  const world = createWorld();
  const platform = world.repo('work/rules', SOURCES);
  const repos = Object.fromEntries(
    names.map((name) => [basename(name), world.repo(`work/${name}`, { 'a.txt': 'a\n', 'AGENTS.md': 'Mine.\n' })]),
  );
  const installed = world.valox(
    'fleet',
    'install',
    ...names.map((name) => `work/${name}`),
    '--source',
    source(platform),
    '--commit',
  );
  expect(installed.status, installed.output).toBe(0);
  const byName = (...args) =>
    Object.fromEntries(
      world
        .valox('fleet', ...args, '--json')
        .json()
        .repos.map((row) => [basename(row.root), row]),
    );
  return { world, platform, repos, byName };
}

test('status finds repos under a root or from memory, counts a worktree once, and tells behind from drifted', () => {
  const { world, platform, repos, byName } = fleetOf(['shop', 'clients/my blög', 'site']);
  repos.shop.git('worktree', 'add', '-q', '../shop-fix');
  expect(world.valox('fleet', 'status', 'work')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('3 repos: 3 clean'),
  });
  platform.commit({ 'consumers/shop/rules/money.md': 'Changed.\n' });
  repos.site.write({ '.valox/policy.json': null });
  expect(byName('status')).toMatchObject({
    shop: { result: 'behind', behind: 1, drift: 0, project: 'shop' },
    'my blög': { result: 'clean', behind: 0, contextBytes: expect.any(Number) },
    site: { result: 'drifted', drift: 1 },
  });
  expect(world.valox('fleet', 'status').status).toBe(1);
  expect(world.valox('fleet', 'status', 'home').status).toBe(2);
  expect(world.valox('fleet', 'install', 'work', '--source', platform.path).stdout).toContain(
    'No repo is left to wire',
  );
});

test('update fetches once, skips and names the repos in trouble, and goes on with the rest', () => {
  const { world, platform, repos, byName } = fleetOf(
    ['a', 'b', 'c', 'edited', 'broken', 'merging'],
    ({ path }) => pathToFileURL(path).href,
  );
  const commit = platform.commit({ 'shared/rules/scope.md': 'Changed.\n' });
  repos.edited.write({ '.valox/policy.json': '{}' });
  repos.broken.write({ '.valox.json': '{' });
  repos.merging.write({ '.git/MERGE_HEAD': commit });
  const before = repos.a.tree();
  expect(byName('update', '--dry-run').a.result).toBe('updated');
  expect(repos.a.tree()).toEqual(before);

  const trace = join(world.root, 'trace');
  const { status, stdout } = world.run(process.execPath, [CLI, 'fleet', 'update'], { env: { GIT_TRACE: trace } });
  expect(readFileSync(trace, 'utf8').match(/built-in: git fetch/g)).toHaveLength(1);
  expect(status).toBe(1);
  for (const text of ['edited/.valox/policy.json', 'broken/.valox.json', 'merging: A merge', '3 updated, 3 skipped'])
    expect(stdout).toContain(text);
  for (const name of ['a', 'b', 'c']) expect(readJson(repos[name], '.valox.json').commit).toBe(commit);
  expect(repos.edited.read('.valox/policy.json')).toBe('{}');
});

test("a branch gets a commit of Valox's files alone, and the user's work stays as it was", () => {
  const { platform, repos, byName } = fleetOf(['shop', 'writing']);
  platform.commit({
    'shared/rules/scope.md': 'Changed.\n',
    'shared/skills/release/references/a.md': null,
    'shared/scripts/new.sh': '#!/bin/sh\n',
  });
  repos.shop.write({ 'staged.txt': 's\n' });
  repos.shop.git('add', 'staged.txt');
  repos.shop.write({ 'a.txt': 'unstaged\n', 'untracked.txt': 'u\n' });
  repos.writing.write({ 'AGENTS.md': `More of mine.\n${repos.writing.read('AGENTS.md')}` });
  const work = repos.shop.git('status', '--porcelain');

  expect(byName('update', '--branch', 'rules')).toMatchObject({
    shop: { result: 'updated' },
    writing: { result: 'skipped' },
  });
  expect(repos.shop.git('branch', '--show-current')).toBe('rules');
  expect(repos.shop.git('status', '--porcelain')).toBe(work);
  expect(repos.shop.git('show', '--name-only', '--format=')).not.toContain('.txt');
  expect(repos.writing.git('branch', '--show-current')).toBe('main');
  expect(repos.shop.valox('check').status).toBe(0);
});

test('impact shows which projects an uncommitted change would alter', () => {
  const { platform } = fleetOf(['shop', 'site']);
  const altered = () =>
    platform
      .valox('fleet', 'impact', '--json')
      .json()
      .projects.map(({ project }) => project);
  expect(altered()).toEqual([]);
  platform.write({ 'consumers/shop/rules/new.md': 'New.\n' });
  expect(altered()).toEqual(['shop']);
  platform.write({ 'shared/rules/scope.md': 'Changed.\n' });
  expect(altered()).toEqual(['secret-merger', 'shop', 'site', null]);
});

test('a row fits 80 columns, whatever its names', () => {
  const label = `clients/${'long-'.repeat(20)}shop`;
  const row = {
    project: 'p'.repeat(40),
    pin: 'a'.repeat(40),
    changes: [],
    drift: 0,
    contextBytes: 12_345,
    agents: ['claude', 'codex', 'cursor', 'grok'],
  };
  const line = fittedLine([label, ...STATUS_COLUMNS.cells(row, true)], STATUS_COLUMNS, [label], 80);
  expect(line).toMatch(/^….*shop .* cl cx cu gk$/);
  expect(line.length).toBeLessThanOrEqual(80);

  const wide = '店'.repeat(30);
  const doubled = fittedLine([wide, ...STATUS_COLUMNS.cells(row, true)], STATUS_COLUMNS, [wide], 80);
  expect(doubled.replaceAll('店', 'xx')).toHaveLength(line.length);
});

test('a repo in which git cannot commit is named, and keeps its written files', () => {
  const { platform, repos, byName } = fleetOf(['shop']);
  platform.commit({ 'shared/rules/scope.md': 'Changed.\n' });
  repos.shop.write({ '.git/index.lock': '' });
  expect(byName('update', '--commit').shop.findings).toMatchObject([{ severity: 'error', code: 'not-committed' }]);
  expect(repos.shop.read('AGENTS.md')).toContain('Changed.');
});

test("the lock of a git that was killed with Valox is cleared, and another git's is not", () => {
  const { platform, repos, byName } = fleetOf(['shop']);
  platform.commit({ 'shared/rules/scope.md': 'Changed.\n' });
  const lock = join(repos.shop.path, '.git/index.lock');
  repos.shop.write({ '.git/index.lock': '' });
  for (const _run of [1, 2])
    expect(byName('update', '--commit').shop.findings).toMatchObject([{ code: 'not-committed' }]);

  const { mtimeMs } = statSync(join(repos.shop.path, '.git/valox-uncommitted.json'));
  utimesSync(lock, new Date(mtimeMs + 50), new Date(mtimeMs + 50));
  expect(byName('update', '--commit').shop).toMatchObject({ result: 'updated', findings: [] });
  expect(repos.shop.git('status', '--porcelain')).toBe('');
});

test('an eject that was killed before its commit is finished by the next run', () => {
  const { world, repos, byName } = fleetOf(['shop']);
  const lock = join(repos.shop.path, '.git/index.lock');
  repos.shop.write({ '.git/HEAD.lock': '', 'a.txt': 'Unfinished work.\n' });
  expect(byName('eject', '--commit').shop.findings).toContainEqual(expect.objectContaining({ code: 'not-committed' }));

  repos.shop.write({ '.git/HEAD.lock': null, '.git/index.lock': '' });
  const { mtimeMs } = statSync(join(repos.shop.path, '.git/valox-uncommitted.json'));
  utimesSync(lock, new Date(mtimeMs + 50), new Date(mtimeMs + 50));
  expect(byName('eject', '--commit').shop).toMatchObject({ result: 'ejected', findings: [] });
  expect(repos.shop.git('status', '--porcelain')).toBe('M a.txt');
  expect(repos.shop.git('log', '-1', '--format=%s')).toContain('Remove Valox');
  expect(world.valox('fleet', 'eject', 'work', '--commit').output).toContain('no wired repo');
});

test('an update says what is left to commit, in the platform and in the repos', () => {
  const { world, platform, byName } = fleetOf(['shop']);
  platform.commit({ 'shared/rules/scope.md': 'Changed.\n' });
  platform.write({ 'shared/rules/draft.md': 'Not yet.\n' });
  expect(world.valox('fleet', 'update').output).toMatch(/Commit there, then run `.* fleet update`[^]*Commit the files/);
  expect(byName('update', '--commit').shop).toMatchObject({
    result: 'current',
    findings: [{ severity: 'warning', code: 'not-committed' }],
  });
});

test('where only the index holds run bits, a lock on it is waited for, and one that stays leaves the repo as it was', () => {
  const { repos, byName } = fleetOf(['shop']);
  repos.shop.git('config', 'core.fileMode', 'false');
  repos.shop.write({ '.git/index.lock': '' });
  const before = repos.shop.tree();
  expect(byName('eject', '--commit').shop).toMatchObject({
    result: 'skipped',
    findings: [{ message: expect.stringContaining('index.lock') }],
  });
  expect(repos.shop.tree()).toEqual(before);

  // As an editor's git does, it lets go soon after the files have changed.
  const release = `setInterval(() => fs.existsSync('.valox.json') || process.exit(fs.rmSync('.git/index.lock')), 500)`;
  const editor = spawn(process.execPath, ['-e', release], { cwd: repos.shop.path });
  onTestFinished(() => editor.kill());
  expect(byName('eject', '--commit').shop).toMatchObject({ result: 'ejected', commit: expect.any(String) });
  expect(repos.shop.git('status', '--porcelain')).toBe('');
});
