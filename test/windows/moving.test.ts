// Two repos with rules of their own move in, and out again.
import { expect, test } from 'vitest';
import { GIT, skill, told } from '../adopt/support.ts';
import { createComputer, passes } from './tour.ts';

const world = createComputer();
const repos = ['api', 'web'].map((name) =>
  world.repo(`My Repos/${name}`, {
    'CLAUDE.md': `\uFEFF# ${name}\n\nRun make ${name}.\n\n${GIT}`.replaceAll('\n', '\r\n'),
    '.claude/skills/release/SKILL.md': skill('release'),
  }),
);
const before = repos.map((repo) => told(repo));

test('adopt shares what they have in common, and agents are told the same', () => {
  passes(world.valox('adopt', 'My Repos', '--source', 'team rules', '--yes', '--commit'));
  expect(world.folder('team rules').git('ls-files', 'shared').split('\n')).toEqual(
    expect.arrayContaining(['shared/rules/git.md', 'shared/skills/release/SKILL.md']),
  );
  expect(repos.map((repo) => told(repo))).toEqual(before);
  for (const repo of repos) {
    expect(repo.git('status', '--porcelain')).toBe('');
    expect(passes(repo.vendored('check'))).toMatch(/^PASS/m);
  }
});

test('eject leaves plain files that tell them the same', () => {
  passes(world.valox('fleet', 'eject', 'My Repos', '--commit'));
  expect(repos.map((repo) => told(repo))).toEqual(before);
  for (const repo of repos) {
    expect(['.valox', '.valox.json', '.git/hooks/pre-commit'].filter(repo.has)).toEqual([]);
    expect([repo.git('status', '--porcelain'), repo.has('.claude/skills/release/SKILL.md')]).toEqual(['', true]);
  }
});
