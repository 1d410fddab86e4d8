import { expect, test } from 'vitest';
import { createFleet, GIT, heads, PYTHON, skill, told } from './support.ts';

test('what would fail lint, has a namesake or would be renamed stays in its repo', () => {
  const files = {
    'CLAUDE.md': GIT,
    'docs/guide.md': 'A guide.\n',
    '.claude/skills/linking/SKILL.md': skill('linking', 'See [the guide](../../../docs/guide.md).'),
    '.claude/skills/whole/SKILL.md': skill('whole', 'See [more](more.md).'),
    '.claude/skills/whole/more.md': 'More.\n',
    '.claude/skills/notes/SKILL.md': skill('notes'),
    '.claude/commands/notes.md': 'Take notes.\n',
    '.claude/agents/review.md': '---\nname: critic\ndescription: Reviews\n---\nNever edit.\n',
    '.claude/commands/ship.md': 'Ship it.\n',
  };
  const fleet = createFleet({ one: files, two: files, three: files });
  const { one, three } = fleet.repos;
  three.write({ '.claude/skills/ship/SKILL.md': skill('ship', 'Not committed.') });

  expect(JSON.parse(fleet.adopt('--json').stdout).repos[0].notes).toContain(
    '"notes" stays, since it names two different things, in .claude/commands/notes.md and .claude/skills/notes',
  );
  expect(fleet.adopt('--yes')).toMatchObject({ status: 0, stdout: expect.stringContaining('Left in the repo:') });
  expect(fleet.platform.git('ls-files', '*/SKILL.md').split('\n')).toEqual([
    'groups/ship/skills/ship/SKILL.md',
    'shared/skills/whole/SKILL.md',
  ]);
  expect(fleet.platform.valox('lint').status).toBe(0);
  for (const path of ['skills/linking/SKILL.md', 'skills/notes/SKILL.md', 'commands/notes.md', 'agents/review.md'])
    expect(one.read(`.claude/${path}`)).toBe(files[`.claude/${path}`]);
  expect(three.read('.claude/skills/ship/SKILL.md')).toContain('Not committed.');
  const settled = heads([fleet.platform, one, three]);
  fleet.adopt('--yes');
  expect(heads([fleet.platform, one, three])).toEqual(settled);
});

test('a link stub counts as its link, a later namesake gets a project of its own, and a push is asked for', () => {
  const notes = { '.agents/skills/notes/SKILL.md': skill('notes') };
  const fleet = createFleet({
    api: { 'AGENTS.md': `# Api\n\nOurs.\n\n${GIT}`, ...notes },
    web: { 'AGENTS.md': GIT, ...notes },
  });
  const { api } = fleet.repos;
  api.git('config', 'core.symlinks', 'false');
  for (const [path, target] of Object.entries({ 'CLAUDE.md': 'AGENTS.md', '.claude/skills': '../.agents/skills' })) {
    api.write({ [path]: target });
    api.git('update-index', '--add', '--cacheinfo', `120000,${api.git('hash-object', '-w', path)},${path}`);
  }
  api.git('commit', '-qm', 'Link');
  const remote = fleet.world.repo('remote', { 'README.md': 'Elsewhere.\n' });
  fleet.world.repo('rules', { 'valox.yaml': 'version: 1\n', 'shared/policy.yaml': 'preset: standard\n' });
  fleet.platform.git('remote', 'add', 'origin', remote.path);

  expect(fleet.adopt('--yes')).toMatchObject({ status: 0, stdout: expect.stringContaining('Push the platform') });
  const settings = fleet.platform.read('consumers/api/project.yaml');
  expect(settings).not.toContain('claude');
  expect([api.read('CLAUDE.md'), api.vendored('check').status]).toEqual(['AGENTS.md', 0]);

  const namesake = fleet.world.repo('client/api', { 'CLAUDE.md': 'Theirs.\n' });
  expect(fleet.world.valox('adopt', 'client', '--source', 'rules', '--yes').status).toBe(0);
  expect(JSON.parse(namesake.read('.valox.json')).project).toBe('client-api');
  expect(fleet.platform.read('consumers/api/project.yaml')).toBe(settings);
});

test("a file that was imported whole arrives once, and a rule for one agent does not replace another's copy", () => {
  const imported = `# Api\n\nOurs.\n\n${GIT}`;
  const fleet = createFleet({ api: { 'CLAUDE.md': imported }, web: { 'AGENTS.md': `# Web\n\n${PYTHON}` } });
  fleet.world.repo('rules', {
    'valox.yaml': 'version: 1\n',
    'shared/policy.yaml': 'preset: standard\n',
    'shared/rules/python.md': `---\nagents: [claude]\n---\n${PYTHON}`,
    'consumers/api/rules/instructions.md': imported,
  });
  const { api, web } = fleet.repos;
  const before = [told(api), told(web)];
  expect(fleet.adopt('--yes').status).toBe(0);
  expect([told(api), told(web)]).toEqual(before);
  expect([api.read('CLAUDE.md'), web.read('AGENTS.md')]).toEqual(['# Api\n', expect.stringContaining(PYTHON)]);
});
