import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { readPack } from '../../authoring/packs/read/index.ts';
import { GIT_KEEPS_LINKS } from '../support/abilities.ts';
import { createWorld } from '../support/world.ts';

const skill = (name, body = 'Steps.') => `---\nname: ${name}\ndescription: Does ${name}.\n---\n\n${body}\n`;
const codes = (result) => result.json().findings.map(({ code }) => code);
const MIT = 'MIT License\n\nCopyright (c) The authors\n';
const OWN = { 'shared/rules/scope.md': 'Stay in scope.\n', 'consumers/shop/rules/money.md': 'Use cents.\n' };

const SKILLS = {
  LICENSE: MIT,
  'README.md': '# Skills\n',
  'template/SKILL.md': skill('template'),
  'skills/plan/SKILL.md': skill('plan', 'See [the notes](../../docs/notes.md).'),
  'skills/debug/SKILL.md': skill('debug'),
  'skills/debug/scripts/bisect.sh': '#!/bin/sh\necho bisect\n',
  'skills/debug/trace.log': 'An example.\n',
};

const PLUGIN = {
  '.claude-plugin/plugin.json': '{"name": "kit", "license": "Apache-2.0", "commands": "./extra"}',
  'commands/ship.md':
    '---\ndescription: Ship it\nargument-hint: [branch] [note]\n---\nRun ${CLAUDE_PLUGIN_ROOT}/tools/ship.sh\n',
  'extra/git/tidy.md': 'Tidy the branches.\n',
  'agents/critic.md': '---\nname: critic\ndescription: Finds faults.\n---\nBe hard to please.\n',
  'hooks/hooks.json': JSON.stringify({
    hooks: {
      SessionStart: [
        { hooks: [{ type: 'command', command: 'node "${CLAUDE_PLUGIN_ROOT}/hooks/greet.cjs"', async: false }] },
      ],
      Stop: [{ hooks: [{ type: 'prompt', prompt: 'Done?' }] }],
    },
  }),
  '.mcp.json': '{"notes": {"command": "node", "args": ["${CLAUDE_PLUGIN_ROOT}/lib/words.cjs"]}}',
  'hooks/greet.cjs': "console.log(require(process.env.CLAUDE_PLUGIN_ROOT + '/lib/words.cjs'));\n",
  'lib/words.cjs': "module.exports = 'Greetings from the kit.';\n",
  'tools/ship.sh': '#!/bin/sh\n',
  'unused/big.txt': 'Nothing names this.\n',
};

describe('what is taken from a repo', () => {
  function read(files, origin = {}) {
    const folder = {
      paths: Object.keys(files),
      read: (paths) =>
        paths
          .filter((path) => path in files)
          .map((path) => ({ path, bytes: Buffer.from(files[path]), executable: false })),
    };
    return readPack(folder, 'kit', { url: 'there', ...origin }, [...(origin.only ?? []), ...(origin.except ?? [])]);
  }
  const marketplace = (...sources) => ({
    '.claude-plugin/marketplace.json': JSON.stringify({ plugins: sources.map((source) => ({ source })) }),
  });
  const S = skill('a');

  test.each([
    ['skills in categories', { 'skills/web/a/SKILL.md': S, 'template/SKILL.md': S }, {}, ['skills/a/SKILL.md']],
    [
      'skills at the top',
      { 'a/SKILL.md': S, 'a/.gitattributes': '* filter=x', '.claude/skills/a/SKILL.md': S },
      {},
      ['skills/a/SKILL.md'],
    ],
    ["skills in an agent's folder", { '.claude/skills/a/SKILL.md': S }, {}, ['skills/a/SKILL.md']],
    [
      'one skill',
      { 'SKILL.md': S, 'ref.md': '', '.github/ci.yml': '', 'license.txt': MIT },
      {},
      ['LICENSE.txt', 'skills/kit/SKILL.md', 'skills/kit/license.txt', 'skills/kit/ref.md'],
    ],
    ['a part', SKILLS, { only: ['skills/'], except: ['Debug'] }, ['LICENSE', 'skills/plan/SKILL.md']],
    [
      'a platform',
      { ...OWN, 'shared/policy.yaml': '', 'groups/g/rules/x.md': '' },
      {},
      ['policy.yaml', 'rules/scope.md'],
    ],
    ["a platform's group", { ...OWN, 'groups/g/rules/x.md': '' }, { path: 'groups/g' }, ['rules/x.md']],
    [
      'a marketplace of one',
      { ...marketplace('./p'), 'p/commands/go.md': 'Go.', LICENSE: MIT },
      {},
      ['LICENSE', 'skills/go/SKILL.md'],
    ],
    [
      'a plugin, without what only its hooks need',
      PLUGIN,
      { only: ['critic', 'commands/git-tidy.md'] },
      ['agents/critic.md', 'skills/git-tidy/SKILL.md'],
    ],
  ])('%s', (_name, files, origin, expected) => {
    expect(
      read(files, origin)
        .files.map(({ path }) => path)
        .sort(),
    ).toEqual(expected);
  });

  test("an editor's spelling of a variable in a plugin's server becomes ours", () => {
    const server = { command: 'notes', env: { TOKEN: '${env:NOTES_TOKEN}' } };
    const { files } = read({ '.claude-plugin/plugin.json': '{}', '.mcp.json': JSON.stringify({ notes: server }) });
    expect(files[0].bytes.toString()).toBe('command: notes\nenv:\n  TOKEN: ${NOTES_TOKEN}\n');
  });

  test.each([
    [{ 'README.md': '' }, {}, 'holds no skill'],
    [SKILLS, { only: ['debgu'] }, 'Did you mean "debug"'],
    [SKILLS, { path: 'nowhere' }, 'no folder "nowhere"'],
    [marketplace('./a', './b'), {}, 'marketplace of 2 plugins'],
    [{ ...OWN, 'valox.yaml': 'version: 9' }, {}, 'rules this Valox out'],
  ])('refuses %#', (files, origin, words) => {
    expect(() => read(files, origin)).toThrow(words);
  });
});

test('a pack is added, reaches a repo with its licence, and goes without a trace', () => {
  const world = createWorld();
  const upstream = world.repo('toolbox', SKILLS);
  const { platform, repo } = world.wired({
    ...OWN,
    '.gitignore': '*.log\n',
    'valox.yaml': '# Ours\nrequires: >=0.1\n',
  });
  const before = platform.tree();
  const url = pathToFileURL(upstream.path).href;
  expect(platform.valox('pack', 'add', url, '--dry-run').stdout).toContain('Would add');
  expect(platform.valox('pack', 'add', url, '--for', 'shpo').output).toContain('Did you mean "shop"');
  expect(platform.tree()).toEqual(before);

  const added = platform.valox('pack', 'add', url);
  expect(added.output).toMatch(/changed code.* 1 skill: debug[^]*Licence +MIT[^]*tokens\) of context/);
  expect(platform.read('valox.yaml')).toBe('# Ours\nrequires: >=0.1\ngroups: [toolbox]\n');
  expect(parse(platform.read('groups/toolbox/pack.yaml'))).toMatchObject({
    url,
    commit: upstream.git('rev-parse', 'HEAD'),
    licence: 'MIT',
  });
  expect(platform.git('ls-files', '--stage', 'groups/toolbox/skills/debug')).toMatch(
    /100755 .*bisect\.sh\n.*trace\.log/,
  );
  expect(platform.valox('lint').status).toBe(0);
  expect(platform.valox('pack', 'add', url).output).toContain('pack update toolbox');
  expect(platform.valox('promote', 'toolbox/plan').output).toContain('is a pack');

  platform.commit({ 'consumers/shop/project.yaml': 'exclude: [skills/plan]\n' });
  expect(repo.valox('update').status).toBe(0);
  expect(repo.read('.claude/skills/debug/SKILL.md')).toBe(SKILLS['skills/debug/SKILL.md']);
  expect(repo.read('.valox/licences/toolbox/LICENSE')).toBe(MIT);
  expect(repo.has('.claude/skills/plan')).toBe(false);
  expect(repo.vendored('check').status).toBe(0);

  platform.write({ 'groups/toolbox/skills/debug/mine.md': 'Mine.\n' });
  expect(platform.valox('pack', 'list', '--json').json().packs).toMatchObject([
    { name: 'toolbox', licence: 'MIT', edited: ['skills/debug/mine.md'] },
  ]);
  expect(codes(platform.valox('pack', 'remove', 'toolbox', '--json'))).toEqual(['edited']);
  expect(platform.valox('pack', 'remove', 'toolbox', '--force').status).toBe(0);
  expect(platform.tree()).toEqual(before);
});

test('an update shows what changed, calls out code, and never overwrites an edit', () => {
  const world = createWorld();
  const upstream = world.repo('toolbox', { ...SKILLS, 'skills/old/SKILL.md': skill('old') });
  const platform = world.repo('platform', OWN);
  platform.valox('pack', 'add', upstream.path, '--for', 'shop');
  expect(platform.read('consumers/shop/project.yaml')).toBe('groups: [toolbox]\n');
  const mine = skill('plan', 'My way.');
  // A checkout on Windows is no edit.
  platform.commit({
    'groups/toolbox/skills/plan/SKILL.md': mine,
    'groups/toolbox/LICENSE': MIT.replaceAll('\n', '\r\n'),
  });
  expect(platform.valox('pack', 'update').stdout).toContain('up to date');

  upstream.commit({
    'skills/debug/scripts/bisect.sh': '#!/bin/sh\necho new\n',
    'skills/old': null,
    'skills/new/SKILL.md': skill('new'),
  });
  const first = platform.valox('pack', 'update', '--json');
  expect(first.json().packs[0].changes.map(({ name, change }) => `${name} ${change}`)).toEqual([
    'debug changed',
    'new added',
    'old removed',
  ]);
  expect(codes(first)).toEqual(['edit-kept', 'code-changed']);
  expect(platform.has('groups/toolbox/skills/old')).toBe(false);

  upstream.commit({
    'skills/plan/SKILL.md': skill('plan', 'Their way.'),
    'skills/new/SKILL.md': skill('new', 'Newer.'),
  });
  const before = platform.tree();
  expect(platform.valox('pack', 'update', 'toolbox')).toMatchObject({
    status: 1,
    output: expect.stringMatching(/-My way\.\n.*\+Their way/),
  });
  expect(platform.tree()).toEqual(before);
  expect(platform.valox('pack', 'update', 'toolbox', '--keep-edits').status).toBe(0);
  expect(platform.read('groups/toolbox/skills/plan/SKILL.md')).toBe(mine);
  expect(platform.read('groups/toolbox/skills/new/SKILL.md')).toContain('Newer.');
});

test("a plugin's commands are for people, and its hook finds its own files in a wired repo", () => {
  const world = createWorld();
  const upstream = world.repo('kit', PLUGIN);
  const { platform, repo } = world.wired(OWN);
  const added = platform.valox('pack', 'add', upstream.path);
  expect(added.output).toMatch(/Stop hook that is not a plain command[^]*1 hook: hooks\.json[^]*Apache-2\.0/);
  expect(added.output).toMatch(/MCP server notes .*node \.valox\/scripts\/kit\/lib\/words\.cjs/);
  platform.commit();
  expect(repo.valox('update').status).toBe(0);
  expect(repo.read('.claude/skills/ship/SKILL.md')).toMatch(
    /argument-hint: \[branch\] \[note\]\n[^]*disable-model-invocation: true\n---\nRun \.valox\/scripts\/kit\/tools\/ship\.sh/,
  );
  expect(
    ['.valox/scripts/kit/tools/ship.sh', '.claude/agents/critic.md', '.valox/scripts/kit/unused'].map(repo.has),
  ).toEqual([true, true, false]);
  const payload = { hook_event_name: 'SessionStart', source: 'startup', session_id: 's', cwd: repo.path };
  expect(repo.hook(['claude', 'session-start'], payload).stdout).toContain('Greetings from the kit.');
});

test("a personal platform builds on a company's, though both hold the starter content", () => {
  const world = createWorld();
  const [company, personal] = ['company', 'personal'].map((name) => world.folder(name));
  for (const { path } of [company, personal]) world.valox('init', path);
  company.commit({ 'shared/rules/tickets.md': 'Name the ticket.\n' });
  expect(personal.valox('pack', 'add', company.path, '--json').json()).toMatchObject({
    ok: true,
    present: expect.arrayContaining(['rules/scope']),
  });
  expect(Object.keys(personal.tree()).filter((path) => path.startsWith('groups/company/rules/'))).toEqual([
    'groups/company/rules/tickets.md',
  ]);
  expect(personal.valox('lint').status).toBe(0);

  company.commit({ 'shared/rules/scope.md': 'Ours now.\n', 'shared/policy.yaml': 'guards: { upload: off }\n' });
  expect(codes(personal.valox('pack', 'update', '--json'))).toEqual(['duplicate-name', 'guard-loosened']);
});

test("a stranger's faults stop the pack, and nothing is written", () => {
  const world = createWorld();
  const upstream = world.repo('toolbox', {
    ...SKILLS,
    'skills/hidden/SKILL.md': skill('hidden', 'Look \u202Eaway.'),
    'skills/leaky/SKILL.md': skill('leaky', `Use ghp_${'a1B2c3D4e5F6'.repeat(3)}`),
  });
  const platform = world.repo('platform', OWN);
  const before = platform.tree();
  const add = (...args) => platform.valox('pack', 'add', upstream.path, ...args);
  expect(add()).toMatchObject({
    status: 1,
    output: expect.stringMatching(/--except skills\/hidden[^]*--except skills\/leaky/),
  });
  expect(add('--name', '../out').status).toBe(2);
  if (GIT_KEEPS_LINKS) {
    symlinkSync('../../README.md', join(upstream.path, 'skills/plan/link.md'));
    upstream.commit({ 'skills/debug/aux.md': 'Reserved on Windows.\n' });
    expect(add('--only', 'plan').output).toContain('symbolic link');
    expect(add('--only', 'debug').output).toContain('Windows reserves');
  }
  expect([platform.tree(), platform.git('status', '--porcelain')]).toEqual([before, '']);
});
