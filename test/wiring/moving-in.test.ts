// A repo that has rules and skills of its own already, from import to uninstall.
import { chmodSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { GIT_KEEPS_LINKS } from '../support/abilities.ts';
import { createWorld } from '../support/world.ts';
import { codesOf, RULES_ONLY, SCOPE_FILE } from './sources.ts';

const SKILL = '.claude/skills/deploy/SKILL.md';
const SCRIPT = '.claude/skills/deploy/go.sh';
const OWN_SKILL = {
  [SKILL]: '---\ndescription:  "Deploy: the app"\nname: deploy # short\n---\n# Deploy\nRun go.sh.\n\n',
  [SCRIPT]: '#!/bin/sh\necho go\n',
};

function setUp(files) {
  const world = createWorld();
  const platform = world.repo('platform', RULES_ONLY);
  const repo = world.repo('shop', files);
  const bring = (...args) => repo.valox('import', '--project', 'shop', '--source', platform.path, '--json', ...args);
  const install = () => repo.valox('install', '--source', platform.path, '--json');
  return { world, platform, repo, bring, install };
}

describe('an imported skill', () => {
  function wired() {
    const context = setUp(OWN_SKILL);
    context.bring();
    context.platform.commit();
    expect(context.install()).toMatchObject({ status: 0 });
    return context;
  }

  test('is taken over without --force, follows the platform, and is given back byte for byte', () => {
    const { platform, repo } = wired();
    expect(repo.valox('check').status).toBe(0);
    platform.commit({ 'consumers/shop/skills/deploy/go.sh': '#!/bin/sh\necho newer\n' });
    expect(repo.valox('update').status).toBe(0);
    expect(repo.read(SCRIPT)).toContain('newer');
    expect(repo.valox('uninstall').status).toBe(0);
    expect(repo.tree()).toEqual(OWN_SKILL);
  });

  test('is retired with its source once the original has been removed', () => {
    const { platform, repo, bring } = wired();
    expect(bring('--remove-originals').json().removed).toHaveLength(2);
    expect(repo.valox('check').status).toBe(0);
    platform.commit({ 'consumers/shop/skills': null });
    repo.valox('update', '--drop-project');
    expect(repo.has('.claude/skills')).toBe(false);
  });

  test('that says something else stops the install, until --force', () => {
    const { world, platform, repo, bring, install } = setUp(OWN_SKILL);
    bring();
    platform.commit();
    repo.write({ [SKILL]: `${OWN_SKILL[SKILL]}Then tell the team.\n` });
    expect(codesOf(install())).toEqual(['foreign']);
    expect(world.valox('fleet', 'install', 'shop', '--source', 'platform', '--force').stdout).toContain('backups');
    expect(repo.valox('check').status).toBe(0);
  });

  test("keeps its run bit into the platform and a fleet's commit, where only git records one", () => {
    const { world, platform, repo, bring } = setUp(OWN_SKILL);
    repo.git('update-index', '--chmod=+x', SCRIPT);
    for (const each of [platform, repo]) each.git('config', 'core.fileMode', 'false');
    chmodSync(join(repo.path, SCRIPT), 0o644);
    bring();
    platform.commit();
    expect(world.valox('fleet', 'install', 'shop', '--source', 'platform', '--commit').status).toBe(0);
    expect(repo.git('ls-tree', 'HEAD', '.agents/skills/deploy/go.sh')).toMatch(/^100755/);
    expect(repo.git('status', '--porcelain')).toBe('');
  });
});

test('a rule that was edited and promoted is not imported again, unless its name went to another rule', () => {
  const commits = (length) => `## Commits\n\nWrite in the imperative, and keep the subject under ${length} letters.\n`;
  const { platform, bring } = setUp({ 'CLAUDE.md': `${commits(50)}\n## Money\n\nWhole cents.\n` });
  bring('--split');
  platform.commit({ 'consumers/shop/rules/commits.md': null, 'shared/rules/commits.md': commits(72) });

  expect(
    bring()
      .json()
      .imported.map(({ status, to }) => `${status} ${to}`),
  ).toEqual(['present consumers/shop/rules/money.md', 'edited shared/rules/commits.md']);
  expect(platform.git('status', '--porcelain')).toBe('');

  platform.commit({ 'shared/rules/commits.md': 'Another rule altogether.\n' });
  expect(bring('--split', '--dry-run').json().imported[0].status).toBe('renamed');
});

test('an original stays while the pin has neither its text nor the edit', () => {
  const { platform, repo, bring, install } = setUp({ '.cursorrules': 'Keep all amounts in whole cents.\n' });
  install();
  bring();
  platform.commit({ 'consumers/shop/rules/cursorrules.md': 'Keep all amounts in whole cents, always.\n' });
  expect(codesOf(bring('--remove-originals'))).toEqual(['original-kept']);
  repo.valox('update');
  expect(bring('--remove-originals').json().removed).toHaveLength(1);
});

test('a checkout whose AGENTS.md is a link stub is wired, told of the stub, and cured by removing the originals', () => {
  const {
    world,
    platform,
    repo: origin,
  } = setUp({ 'CLAUDE.md': 'Keep amounts in cents.\n', 'AGENTS.md': 'CLAUDE.md' });
  origin.git('update-index', '--cacheinfo', `120000,${origin.git('hash-object', 'AGENTS.md')},AGENTS.md`);
  origin.git('commit', '-qm', 'Link');
  const repo = world.clone(origin, 'windows/shop', '-c', 'core.symlinks=false');
  const bring = (...args) => repo.valox('import', '--project', 'shop', '--source', platform.path, ...args);
  bring();
  platform.commit();

  expect(repo.valox('install', '--source', platform.path)).toMatchObject({ status: 1 });
  expect(repo.read('AGENTS.md')).toBe('CLAUDE.md');
  expect(repo.valox('doctor').stdout).toMatch(/Codex does not get .* AGENTS\.md is a symbolic link .* stub/);

  expect(bring('--remove-originals').status).toBe(0);
  repo.commit();
  expect(repo.git('ls-tree', 'HEAD', 'AGENTS.md')).toMatch(/^100644/);
  expect(world.clone(repo, 'linux/shop').vendored('check').status).toBe(0);
});

test.runIf(GIT_KEEPS_LINKS)('skills linked to a plain folder of the repo pass the check', () => {
  const { platform, repo, install } = setUp({ 'skills/own/SKILL.md': OWN_SKILL[SKILL], '.claude/settings.json': '{}' });
  symlinkSync('../skills', join(repo.path, '.claude/skills'));
  const before = repo.tree();
  platform.commit({ 'shared/skills/deploy/SKILL.md': OWN_SKILL[SKILL] });
  expect(install().status).toBe(0);
  expect(repo.valox('check')).toMatchObject({ status: 0 });
  repo.valox('uninstall');
  expect(repo.tree()).toEqual(before);
});

test('a skill with no front matter, as Claude Code allows, is imported and taken over', () => {
  const { platform, repo, bring, install } = setUp({ [SKILL]: '# Deploy\n\nShip it: all of it.\n' });
  expect(bring().status).toBe(0);
  platform.commit();
  expect(install().status).toBe(0);
  expect(repo.read(SKILL)).toBe('# Deploy\n\nShip it: all of it.\n');
  expect(JSON.parse(repo.read('.valox/manifest.json')).files).toHaveProperty([SKILL]);
  // Codex needs a description, so it gets one once the skill is no longer withheld from it.
  platform.commit({ 'consumers/shop/project.yaml': null });
  expect(repo.valox('update').status).toBe(0);
  expect(repo.read('.agents/skills/deploy/SKILL.md')).toContain('description: "Ship it: all of it."');
});

test("a rule that arrives twice is blamed on the user's copy, and a fleet says so once", () => {
  const { world, platform, repo, bring, install } = setUp({ 'CLAUDE.md': 'Keep all amounts in whole cents.\n' });
  bring();
  platform.commit();
  const { findings } = install().json();
  expect(findings.map(({ code, path }) => `${code} ${path}`)).toEqual(Array(3).fill('duplicate-delivery CLAUDE.md'));
  expect(findings[0].fix).toContain('--remove-originals');
  const { output } = world.valox('fleet', 'status', repo.path);
  expect(output.match(/^warning: .*/gm)).toEqual([expect.stringContaining('And 2 more like it')]);
});

test('a second import adds to the first, and a dry run reports a hand edit', () => {
  const { platform, repo, bring, install } = setUp({ 'CLAUDE.md': 'For Claude.\n', 'AGENTS.md': 'For Codex.\n' });
  bring('CLAUDE.md');
  bring('AGENTS.md');
  expect(Object.values(platform.tree())).toEqual(expect.arrayContaining(['For Claude.\n', 'For Codex.\n']));
  platform.commit();
  install();
  repo.write({ '.claude/rules/valox/scope.md': 'Mine.\n' });
  expect(repo.valox('sync', '--dry-run')).toMatchObject({ status: 1, output: expect.stringContaining('+Mine.') });
});

test("an AGENTS.md that fits Codex's cut only once can still be moved in", () => {
  const text = Array.from({ length: 400 }, (_, line) => `Sentence ${line} says something about the code here.\n`);
  const { platform, repo, bring, install } = setUp({ 'AGENTS.md': text.join('') });
  bring();
  platform.commit({ 'consumers/shop/rules/zones.md': 'Store times in UTC.\n' });
  expect(codesOf(install())).toContain('codex-cut-by-copies');
  expect(repo.valox('check').status).toBe(1);
  expect(bring('--remove-originals').json().removed).toHaveLength(1);
  expect(repo.valox('check').status).toBe(0);
});

test('update shows a hand edit as it was made, whatever the new pin changes there', () => {
  const { platform, repo, install } = setUp({});
  install();
  platform.commit({ 'shared/rules/scope.md': '# Scope\n\nNewer words.\n' });
  repo.write({ [SCOPE_FILE]: `${repo.read(SCOPE_FILE)}Mine.\n` });
  const [{ diff }] = repo.valox('update', '--json').json().findings;
  expect(diff.match(/^[-+]\w.*/gm)).toEqual(['+Mine.']);
});
