import { expect, test } from 'vitest';
import { createWorld } from '../support/world.ts';

const SOURCES = {
  'shared/rules/scope.md': 'Stay in scope.\n',
  'shared/skills/ship/SKILL.md': '---\nname: ship\ndescription: Ships\n---\nShip.\n',
  'shared/skills/ship/run.sh': '#!/bin/sh\n',
};

function arrange(files) {
  const world = createWorld();
  const [platform, repo] = [world.repo('platform', SOURCES), world.repo('shop', files)];
  const install = () => repo.valox('install', '--private', '--source', platform.path);
  const status = () => repo.git('status', '--porcelain', '--untracked-files=all');
  return { platform, repo, install, status };
}

test.each([
  ['has agent files of its own', { 'AGENTS.md': 'Theirs.\n', '.claude/settings.json': '{}\n', '.prettierrc': '{}\n' }],
  ["ignores the agents' folders", { '.gitignore': '.claude/\n.grok/\n' }],
  ['lets files back in with `!`', { '.gitignore': '.claude/*\n!.claude/skills/\n!*.md\n!*.cjs\n' }],
])('git sees nothing of a private install in a repo that %s', (_, files) => {
  const { platform, repo, install, status } = arrange(files);
  // As on Windows, where a run bit is kept by staging the file.
  repo.git('config', 'core.fileMode', 'false');
  repo.write({ '.git/info/exclude': '# Mine\n*.swp\n' });
  const before = [repo.tree(), repo.read('.git/info/exclude')];
  const installed = install();
  expect([installed.status, status()], installed.output).toEqual([0, '']);
  expect(repo.vendored('sync', '--json').json().files).toEqual([]);

  platform.commit({ 'shared/rules/more.md': 'More.\n' });
  for (const command of ['update', 'check', 'doctor']) {
    const result = repo.valox(command, '--json');
    expect([result.status, result.json().findings, status()], command).toEqual([0, [], '']);
  }
  expect(repo.read('.valox/briefs/codex.md')).toContain('More.');
  expect(repo.valox('uninstall').status).toBe(0);
  expect([repo.tree(), repo.read('.git/info/exclude')]).toEqual(before);
});

test('it says what a tracked file costs an agent, and lets go of a file that the repo comes to track', () => {
  const { platform, repo, install, status } = arrange({ '.codex/hooks.json': '{}\n' });
  expect(install().output).toContain('Codex gets no rules, guards');
  repo.write({ '.cursor/hooks.json': '{"version":1}\n' });
  repo.git('add', '-f', '.cursor/hooks.json');
  repo.commit();
  expect(repo.valox('check').status).toBe(1);
  expect(repo.valox('sync').output).toContain('Cursor gets no guards');
  const head = repo.git('rev-parse', 'HEAD');
  platform.commit({ 'shared/rules/more.md': 'More.\n' });
  expect(repo.valox('fleet', 'update', '--commit').status).toBe(0);
  expect([repo.valox('check').status, repo.valox('uninstall').status]).toEqual([0, 0]);
  expect([status(), repo.git('rev-parse', 'HEAD')]).toEqual(['', head]);
});

test('a repo that is wired for everyone refuses it', () => {
  const { repo } = createWorld().wired(SOURCES);
  expect(repo.valox('install', '--private')).toMatchObject({
    status: 2,
    output: expect.stringContaining('cannot be private'),
  });
  expect(repo.git('status', '--porcelain')).toBe('');
});
