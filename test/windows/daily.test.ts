// One repo from its install to its uninstall. Each test goes on from the one before it.
import { expect, test } from 'vitest';
import { createComputer, passes } from './tour.ts';

const OWN = { 'README.md': '# Shop\r\n', 'AGENTS.md': 'Our own notes.\r\n' };

const world = createComputer();
const platform = world.folder('My Repos/team rules');
const repo = world.repo('My Repos (é)/shop', OWN);

function commit(folder, message) {
  folder.git('add', '-A');
  return folder.tryGit('commit', '-m', message);
}

function update() {
  platform.commit();
  passes(repo.valox('update'));
}

test('install wires a repo to the starter content, and that commit passes the git hooks', () => {
  passes(world.valox('init', platform.path));
  expect(passes(repo.valox('install', '--source', platform.path))).toContain('Each agent gets');
  expect(repo.read('AGENTS.md')).toMatch(/^Our own notes\.\r\n[^]*valox/);
  passes(commit(repo, 'Wire Valox'));
  expect(repo.git('status', '--porcelain')).toBe('');
});

test('the git hooks refuse the default branch, attribution and a secret, and pass a plain commit', () => {
  repo.write({ 'notes.txt': 'One.\r\n' });
  expect(commit(repo, 'Add notes')).toMatchObject({ status: 1, stderr: expect.stringContaining('the default branch') });
  repo.git('switch', '-qc', 'work');
  const credited = commit(repo, 'Add notes\n\nCo-Authored-By: Claude <noreply@anthropic.com>');
  expect(credited).toMatchObject({ status: 1, stderr: expect.stringContaining('AI attribution') });
  repo.write({ 'my key.js': `const key = '${['ghp', 'a1B2c3'.repeat(6)].join('_')}';\r\n` });
  expect(commit(repo, 'Add a key')).toMatchObject({ status: 1, stderr: expect.stringContaining('my key.js:1') });
  repo.write({ 'my key.js': null });
  passes(commit(repo, 'Add notes'));
});

test('a CRLF clone passes check with nothing installed, and check sees an edit', () => {
  const clone = world.clone(repo, 'A Colleague/shop', '-c', 'core.autocrlf=true');
  expect(clone.read('README.md')).toBe('# Shop\r\n');
  expect(passes(clone.vendored('check'))).toMatch(/^PASS/m);
  clone.write({ 'AGENTS.md': clone.read('AGENTS.md').replace(/^# /m, '# Not ') });
  expect(clone.vendored('check')).toMatchObject({ status: 1, output: expect.stringContaining('AGENTS.md') });
});

test('doctor is silent, then names a newer pin, and its fix runs as printed in the shell of this system', () => {
  expect(passes(repo.vendored('doctor'))).toBe('');
  platform.commit({ 'consumers/shop/rules/cents.md': '# Money\r\n\r\nCount in cents.\r\n' });
  const { status, stdout } = repo.vendored('doctor');
  expect([status, stdout]).toEqual([1, expect.stringContaining('cents')]);
  passes(world.run(/`([^`]+ update)`/.exec(stdout)[1], [], { cwd: repo.path, shell: true }));
  expect(repo.read('AGENTS.md')).toContain('Count in cents.');
  passes(commit(repo, 'Update Valox'));
});

test('promote moves a rule to shared, and update follows', () => {
  expect(passes(platform.valox('promote', 'shop/cents'))).toContain('-> shared/rules/cents.md');
  expect(['consumers/shop/rules/cents.md', 'shared/rules/cents.md'].map(platform.has)).toEqual([false, true]);
  update();
  expect(repo.read('.valox.json')).toContain(platform.git('rev-parse', 'HEAD'));
  expect(repo.read('AGENTS.md')).toContain('Count in cents.');
});

test('a group, an exclusion and a pack arrive', () => {
  platform.commit({
    'groups/python/rules/ruff.md': 'Run ruff.\r\n',
    'consumers/shop/project.yaml': '\uFEFFgroups: [python]\r\nexclude: [rules/cents]\r\n',
  });
  const toolbox = world.repo('Other People/toolbox', {
    LICENSE: 'MIT License\n',
    'skills/bisect/SKILL.md': '---\nname: bisect\ndescription: Finds the commit at fault.\n---\nHalve the range.\n',
  });
  passes(platform.valox('pack', 'add', toolbox.path, '--for', 'shop'));
  update();
  expect(repo.read('AGENTS.md')).toContain('Run ruff.');
  expect(repo.read('.claude/skills/bisect/SKILL.md')).toContain('Halve the range.');
  expect(repo.read('AGENTS.md')).not.toContain('Count in cents.');
  expect(passes(repo.vendored('check'))).toMatch(/^PASS/m);
});

test("uninstall gives back the user's own files", () => {
  passes(repo.valox('uninstall'));
  expect(repo.tree()).toEqual({ ...OWN, 'notes.txt': 'One.\r\n' });
  expect(repo.has('.git/hooks/pre-commit')).toBe(false);
});
