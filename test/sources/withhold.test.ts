import { expect, test } from 'vitest';
import { resolveSources } from '../../core/sources/resolve.ts';
import { createWorld } from '../support/world.ts';

const SOURCES = {
  'rules/money.md': 'Keep cents.\n',
  'rules/tests.md': 'Run the tests.\n',
  'skills/ship/SKILL.md': '---\nname: ship\ndescription: Ships\n---\nShip it.\n',
  'agents/critic.md': '---\ndescription: Reviews\n---\nReview.\n',
};

const layer = (kind, root, files) => ({
  kind,
  root,
  files: Object.entries(files).map(([path, text]) => ({ path, bytes: Buffer.from(text), executable: false })),
});

test('a withheld source reaches the other agents alone, until the name is deleted', () => {
  const { platform, repo } = createWorld().wired({
    ...Object.fromEntries(Object.entries(SOURCES).map(([path, text]) => [`shared/${path}`, text])),
    'consumers/shop/project.yaml': 'withhold:\n  codex: [rules/money, skills/ship, agents/critic]\n',
  });
  expect(repo.read('AGENTS.md')).toContain('Run the tests.');
  expect(repo.read('AGENTS.md')).not.toContain('Keep cents.');
  expect(repo.read('.claude/rules/valox/money.md')).toContain('Keep cents.');
  const paths = ['.claude/skills/ship', '.claude/agents/critic.md', '.agents/skills/ship', '.codex/agents/critic.toml'];
  expect(paths.map(repo.has)).toEqual([true, true, false, false]);
  expect(repo.vendored('check').status).toBe(0);

  platform.commit({ 'consumers/shop/project.yaml': 'withhold:\n  codex:\n' });
  const changes = repo.valox('update', '--json').json().changes;
  expect(changes.map(({ name }) => name)).toEqual(['money', 'ship', 'critic']);
  expect(paths.map(repo.has)).toEqual([true, true, true, true]);
});

test.each([
  ['withhold: { codex: [rules/mony] }', 'Did you mean "rules/money"?'],
  ['withhold: { codx: [rules/money] }', 'Did you mean "codex"?'],
  ['withhold: { codex: rules/tests }', 'is locked by shared/policy.yaml'],
])('%s is an error', (text, message) => {
  const { findings } = resolveSources([
    layer('shared', 'shared', { ...SOURCES, 'policy.yaml': 'locked: [rules/tests]\n' }),
    layer('project', 'consumers/shop', { 'project.yaml': text }),
  ]);
  expect(findings).toMatchObject([{ severity: 'error', message: expect.stringContaining(message) }]);
});
