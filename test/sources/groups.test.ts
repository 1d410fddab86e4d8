import { describe, expect, test } from 'vitest';
import { editYamlList } from '../../authoring/groups/yaml-list.ts';
import { formatSnapshot } from '../../core/snapshot/format.ts';
import { walkPin } from '../../core/snapshot/snapshot.ts';
import { resolveSources } from '../../core/sources/resolve.ts';
import { readObjects } from '../../host/git/objects.ts';
import { createWorld } from '../support/world.ts';

const skill = (name) => `---\nname: ${name}\ndescription: Does ${name}.\n---\n\nSteps.\n`;
const codes = (result) => result.json().findings.map(({ code }) => code);

const PLATFORM = {
  'valox.yaml': 'groups: [house]\n',
  'shared/rules/scope.md': 'Stay in scope.\n',
  'shared/rules/git-hygiene.md': 'Commit small.\n',
  'shared/skills/handoff/SKILL.md': skill('handoff'),
  'groups/house/skills/brief/SKILL.md': skill('brief'),
  'groups/python/rules/ruff.md': 'Run ruff.\n',
  'groups/python/policy.yaml': 'guards:\n  push: ask\n  install: ask\n',
  'groups/skunkworks/rules/hush.md': 'The launch is in May.\n',
  'consumers/shop/project.yaml': 'groups: [python]\nexclude: [rules/git-hygiene, skills/handoff]\n',
  'consumers/shop/rules/git-hygiene.md': 'Squash everything.\n',
  'consumers/shop/policy.yaml': 'guards:\n  push: warn\n',
  'consumers/blog/rules/tone.md': 'Be brief.\n',
};

function layers(files) {
  const byRoot = new Map();
  for (const [path, content] of Object.entries(files)) {
    const [, root, inside] = /^(shared|\w+\/\w+)\/(.*)/.exec(path);
    const kind = { s: 'shared', g: 'group', c: 'project' }[root[0]];
    if (!byRoot.has(root)) byRoot.set(root, { kind, root, files: [] });
    byRoot.get(root).files.push({ path: inside, bytes: Buffer.from(content), executable: false });
  }
  return [...byRoot.values()];
}

describe('project.yaml', () => {
  const base = {
    'shared/rules/a.md': 'A.\n',
    'shared/rules/kept.md': 'K.\n',
    'groups/g/skills/s/SKILL.md': skill('s'),
  };
  const resolve = (config, more = {}) =>
    resolveSources(layers({ ...base, 'consumers/p/project.yaml': config, ...more }));

  test.each([
    'exclude: [rules/a, skills/s]\n',
    'exclude: rules/a, skills/s\n',
    '\uFEFFgroups:\r\nexclude:\r\n- Rules/A.md\r\n- skills\\s\\\r\n',
    'exclude: [shared/rules/a.md, groups/g/skills/s/SKILL.md]\n',
    Buffer.from('\uFEFFexclude: [rules/a, skills/s]\r\n', 'utf16le'),
  ])('excludes however it is written: %j', (config) => {
    const { sources, findings } = resolve(config);
    expect(findings).toEqual([]);
    expect([...sources.rules, ...sources.skills].map(({ name }) => name)).toEqual(['kept']);
  });

  test.each([
    ['exclude: [rules/kpet]\n', 'unknown-exclusion', 'Did you mean "rules/kept"'],
    ['exclude: [kept]\n', 'unknown-exclusion', 'Did you mean "rules/kept"'],
    ['exclude: [rules/s]\n', 'unknown-exclusion', 'Did you mean "skills/s"'],
    ['exclude: [policy.yaml]\n', 'unknown-exclusion', 'policy.yaml'],
    ['excludes: [rules/a]\n', 'schema', 'Did you mean "exclude"'],
    ['version: 2\n', 'newer-format', 'version 2'],
  ])('refuses %j', (config, code, words) => {
    expect(resolve(config).findings).toMatchObject([
      { severity: 'error', code, message: expect.stringContaining(words) },
    ]);
  });

  test('a name lives once after exclusions, and a path settles a clash between groups', () => {
    const twins = { 'groups/g/rules/x.md': 'G.\n', 'groups/h/rules/x.md': 'H.\n' };
    expect(resolve('', twins).findings).toMatchObject([{ code: 'duplicate-name', path: 'groups/h/rules/x.md' }]);
    const { sources, findings } = resolve('exclude: [groups/g/rules/x]\n', twins);
    expect(findings).toEqual([]);
    expect(sources.rules.at(-1)).toMatchObject({ body: 'H.\n', origin: { layer: 'group', group: 'h' } });
  });
});

test.each([
  [undefined, { add: ['a'] }, 'groups: [a]\n'],
  ['requires: >=1.2', { add: ['a'] }, 'requires: >=1.2\ngroups: [a]\n'],
  [
    '# Ours\r\ngroups:\r\n- a # why\r\n\r\n# Next\r\nexclude:   [x]\r\n',
    { add: ['b', 'a'] },
    '# Ours\r\ngroups:\r\n- a # why\r\n- b\r\n\r\n# Next\r\nexclude:   [x]\r\n',
  ],
  ['groups: 3.10\n', { add: ['b'] }, 'groups: [3.10, b]\n'],
  ['groups:\nversion: 1\n', { add: ['b'] }, 'groups: [b]\nversion: 1\n'],
  ['version: 1\ngroups: [\n  a,\n]\n', { remove: ['a'] }, 'version: 1\n'],
  ['{"groups": ["a"]}', { add: ['b'] }, '{"groups": ["a", b]}\n'],
])('a list in %j is edited in place', (text, edit, expected) => {
  expect(editYamlList(text && Buffer.from(text), 'groups', edit).toString()).toBe(expected);
});

test('a repo gets its groups less its exclusions, and nothing of any other group', () => {
  const world = createWorld();
  const { platform, repo } = world.wired(PLATFORM);
  const everything = JSON.stringify(repo.tree());
  expect(repo.read('AGENTS.md')).toMatch(/Stay in scope[^]*Run ruff[^]*Squash everything/);
  expect(repo.read('AGENTS.md')).not.toContain('Commit small');
  expect([repo.has('.claude/skills/brief/SKILL.md'), repo.has('.claude/skills/handoff')]).toEqual([true, false]);
  expect(JSON.parse(repo.read('.valox/policy.json')).guards).toEqual({ push: 'warn', install: 'ask' });
  const snapshot = JSON.parse(repo.read('.valox/snapshot.json'));
  const trees = Object.values(snapshot.objects).map(({ base64 = '' }) => Buffer.from(base64, 'base64').toString());
  expect(everything + trees.join()).not.toMatch(/skunkworks|hush|launch is|blog/);
  expect(snapshot).toMatchObject({ version: 2, groupTrees: { house: expect.any(String), python: expect.any(String) } });

  const listed = repo.valox('list', '--pinned', '--json').json();
  expect(listed.rules.map(({ name, layer, group }) => [name, layer, group])).toEqual([
    ['scope', 'shared', undefined],
    ['ruff', 'group', 'python'],
    ['git-hygiene', 'project', undefined],
  ]);
  expect(listed.excluded).toEqual(['shared/rules/git-hygiene.md', 'shared/skills/handoff']);
  expect(platform.valox('list').stdout).toMatch(/house .* every project\npython .* shop\nskunkworks .* no project/);
  expect(platform.valox('lint').stdout).toContain('3 groups and 2 projects: 0 errors');

  const offline = createWorld().clone(repo, 'clone');
  platform.write({ 'groups/python/rules/ruff.md': 'Run ruff twice.\n', 'shared/rules/git-hygiene.md': 'Other.\n' });
  const { projects: impacts } = platform.valox('fleet', 'impact', '--json').json();
  expect(impacts.map(({ project, changes }) => [project, changes.map(({ name }) => name)])).toEqual([
    ['blog', ['git-hygiene']],
    ['shop', ['ruff']],
    [null, ['git-hygiene']],
  ]);
  platform.commit();
  expect(repo.valox('doctor').output).toContain('rule ruff changed');
  expect(repo.valox('update').stdout).toMatch(/changed +rule +ruff +\(group python\)/);

  platform.commit({ 'consumers/shop/project.yaml': 'groups: [pyhton]\n' });
  for (const result of [repo.valox('update'), platform.valox('lint')]) {
    expect(result.status).not.toBe(0);
    expect(result.output).toMatch(/project\.yaml:1.*no group "pyhton"\. Did you mean "python"/);
  }

  platform.write({ '.git': null });
  expect(offline.vendored('check').status).toBe(0);
  offline.write({ '.valox/snapshot.json': offline.read('.valox/snapshot.json').replace('Run ruff', 'Skip ruff') });
  expect(codes(offline.vendored('check', '--json'))).toContain('snapshot-damaged');
});

test('a group cannot be dropped from a snapshot, or swapped for another', () => {
  const { platform, repo } = createWorld().wired(PLATFORM);
  const head = JSON.parse(repo.read('.valox/snapshot.json'));
  function forge(groupTrees) {
    const { snapshot } = walkPin({ ...head, groupTrees: new Map(Object.entries(groupTrees)) }, (ids) =>
      readObjects(platform.path, ids),
    );
    repo.write({ '.valox/snapshot.json': formatSnapshot(snapshot) });
    repo.valox('sync', '--force');
    return codes(repo.valox('check', '--json'));
  }
  const { house } = head.groupTrees;
  expect(forge({ house })).toContain('unknown-group');
  expect(forge({ house, python: platform.git('rev-parse', 'HEAD:groups/skunkworks') })).toEqual(['group-tree']);
});

test('a project that only names groups does not lose them without a word', () => {
  const { platform, repo } = createWorld().wired({
    ...PLATFORM,
    'consumers/shop/project.yaml': 'groups: python\n',
    'consumers/shop/rules/git-hygiene.md': null,
    'consumers/shop/policy.yaml': null,
  });
  platform.commit({ 'consumers/shop': null });
  expect(repo.valox('update')).toMatchObject({ status: 2, output: expect.stringContaining('--drop-project') });
});

describe('moving sources', () => {
  const TYPES = 'Annotate every public function, and run mypy in strict mode before you finish.\n';
  const COPIES = {
    'shared/rules/scope.md': 'Stay in scope.\n',
    'consumers/api/rules/types.md': TYPES,
    'consumers/etl/rules/typing.md': TYPES,
    'consumers/etl/project.yaml': '# The nightly jobs\nexclude: [rules/scope]\n',
    'consumers/ml/rules/types.md': TYPES.replace('strict', 'loose'),
    'consumers/web/rules/types.md': 'Prefer interfaces.\n',
  };

  test('promote --to makes the holders take the group, and --replace wins over a drifted copy', () => {
    const platform = createWorld().repo('platform', COPIES);
    const before = platform.tree();
    expect(codes(platform.valox('promote', 'api/types', '--to', 'python', '--json'))).toEqual(['copies-differ']);
    platform.write({ 'consumers/ml/rules/types.md': `${TYPES}Mine.\n` });
    expect(platform.valox('promote', 'api/types', '--to', 'python', '--replace').output).toContain('would lose them');
    platform.git('checkout', '.');
    expect(platform.valox('promote', 'api/types', '--to', 'python', '--replace', '--dry-run').status).toBe(0);
    expect(platform.tree()).toEqual(before);

    platform.commit({ 'consumers/ml/rules/types.md': TYPES });
    const moved = platform.valox('promote', 'api/types', '--to', 'python', '--json');
    expect(codes(moved)).toEqual(['namesake-stays']);
    expect(platform.tree()).toEqual({
      'consumers/api/project.yaml': 'groups: [python]\n',
      'consumers/etl/project.yaml': '# The nightly jobs\nexclude: [rules/scope]\ngroups: [python]\n',
      'consumers/ml/project.yaml': 'groups: [python]\n',
      'consumers/web/rules/types.md': 'Prefer interfaces.\n',
      'groups/python/rules/types.md': TYPES,
      'shared/rules/scope.md': 'Stay in scope.\n',
    });
    expect(platform.git('diff', '--name-only') + platform.git('ls-files', '--others')).toBe('');
    platform.commit();
    expect(platform.valox('promote', 'web/types', '--to', 'pyhton').output).toContain('Did you mean "python"');

    expect(platform.valox('promote', 'python/types', '--replace', '--json').json()).toMatchObject({
      replaced: ['consumers/web/rules/types.md'],
      edited: ['groups/python/.gitkeep'],
    });
    expect(platform.valox('lint').status).toBe(0);
  });

  test('exclusions follow a source that moves', () => {
    const platform = createWorld().repo('platform', {
      ...PLATFORM,
      'consumers/blog/project.yaml': 'exclude: [rules/git-hygiene]\n',
      'consumers/blog/rules/git-hygiene.md': 'Never squash.\n',
    });
    expect(platform.valox('promote', 'shop/git-hygiene', '--replace').status).toBe(0);
    expect(platform.read('shared/rules/git-hygiene.md')).toBe('Squash everything.\n');
    expect(platform.read('consumers/shop/project.yaml')).toBe('groups: [python]\nexclude: [skills/handoff]\n');
    expect(platform.read('consumers/blog/rules/git-hygiene.md')).toBe('Never squash.\n');

    expect(platform.valox('demote', 'handoff', '--to', 'blog').status).toBe(0);
    expect(platform.read('consumers/shop/project.yaml')).toBe('groups: [python]\n');
    expect(platform.valox('demote', 'scope', '--to', 'python', '--json').json().affected).toEqual(['blog']);
    expect(platform.valox('demote', 'ruff', '--to', 'shop').status).toBe(0);
    expect(['groups/python/rules/scope.md', 'consumers/shop/rules/ruff.md'].map(platform.has)).toEqual([true, true]);
    expect(platform.valox('lint').status).toBe(0);
  });
});
