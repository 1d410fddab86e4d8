import { existsSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { GIT_KEEPS_LINKS, HAS_RUN_BITS } from '../support/abilities.ts';
import { createWorld } from '../support/world.ts';
import { codesOf, editJson, readJson, RULES_ONLY, SCOPE_FILE, SOURCES } from './sources.ts';

const OWN_FILES = {
  'CLAUDE.md': 'One line of mine',
  'AGENTS.md': '# Mine\r\n\r\nKeep this.',
  '.claude/rules/valox/handwritten.md': 'Mine, in the same folder.\n',
  '.claude/skills/mine/SKILL.md': '---\nname: mine\ndescription: Mine.\n---\n',
  '.claude/settings.json':
    '{ // note\n"model":"x", "hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "theirs"}]}]} }',
  '.prettierignore': 'dist',
};

describe('install', () => {
  test('wires a repo with no commits, on a machine with no platform and no git identity', () => {
    const world = createWorld();
    const repo = world.repo('my shöp');
    world.folder('home').write({ '.claude.json': '{}', '.codex/config.toml': '' });
    const result = world.valox('install', repo.path);
    expect(result.status).toBe(0);
    for (const text of [
      'Created your platform',
      'shared rules only',
      'check this repo but not update it',
      '/hooks',
      'marketplace install',
      'needs Node',
    ])
      expect(result.stdout).toContain(text);
    expect(result.stdout).toMatch(/Codex +12 rules .*AGENTS\.md/);
    expect(readJson(repo, '.valox.json')).toMatchObject({
      version: 1,
      project: 'my shöp',
      commit: expect.stringMatching(/^[0-9a-f]{40}$/),
    });
    expect(repo.vendored('check').status).toBe(0);
  });

  test("leaves the user's own files alone, is idempotent, and uninstall gives every byte back", () => {
    const world = createWorld();
    const platform = world.repo('platform', SOURCES);
    const repo = world.repo('shop', OWN_FILES);
    const original = repo.tree();
    expect(repo.valox('install', '--source', platform.path, '--dry-run').stdout).toContain(`create  ${SCOPE_FILE}`);
    expect(repo.tree()).toEqual(original);

    expect(repo.valox('install', '--source', '../platform').status).toBe(0);
    expect(repo.read('CLAUDE.md')).toBe(OWN_FILES['CLAUDE.md']);
    expect(repo.read('AGENTS.md')).toMatch(/^# Mine\r\n\r\nKeep this\.\r\n\r\n<!-- valox:begin/);
    expect(repo.read('.claude/settings.json')).toMatch(/\/\/ note[^]*"theirs"[^]*hook\.cjs/);
    expect(repo.read('.prettierignore')).toContain('/.valox/\n');
    const wired = repo.tree();
    platform.commit({ 'shared/rules/later.md': 'A later rule.\n' });
    expect(repo.valox('install', '--source', platform.path).stdout).toContain('pin stays');
    expect(repo.tree()).toEqual(wired);

    expect(repo.valox('uninstall').status).toBe(0);
    expect(repo.tree()).toEqual(original);
    expect(repo.has('.valox') || repo.has('.github')).toBe(false);
  });

  test('takes the commit and not the work tree, and says so', () => {
    const world = createWorld();
    const platform = world.repo('platform', SOURCES);
    platform.write({ 'shared/rules/scope.md': 'Uncommitted.\n' });
    const repo = world.repo('shop');
    expect(repo.valox('install', '--source', platform.path).stdout).toContain(
      '1 uncommitted change (shared/rules/scope.md)',
    );
    expect(repo.read(SCOPE_FILE)).toContain('Change only what was asked.');
    expect(repo.read('.claude/rules/valox/money.md')).toContain('whole cents');
    if (HAS_RUN_BITS)
      for (const script of ['.valox/scripts/lint.sh', '.claude/skills/release/tag.sh'])
        expect(statSync(join(repo.path, script)).mode & 0o100).toBeTruthy();
  });

  test.each([
    ['a mistyped project', SOURCES, {}, ['--project', 'shpo'], 'Did you mean "shop"'],
    ['a project that is a path', SOURCES, {}, ['--project', '../shared'], 'has no folder'],
    ['an unknown agent', SOURCES, {}, ['--agents', 'claude,codx'], 'Did you mean "codex"'],
    ['an unknown ref', SOURCES, {}, ['--ref', '--output=x'], 'no branch, tag or commit'],
    ['zero rules', { 'README.md': 'x' }, {}, [], 'Zero rules'],
    ['a misnamed folder', { 'shared/rule/a.md': 'x' }, {}, [], 'Rename it to "rules"'],
    [
      'a Valox outside the required range',
      { ...RULES_ONLY, 'valox.yaml': 'requires: ">=99"' },
      {},
      [],
      'requires Valox >=99',
    ],
    ['settings that do not parse', SOURCES, { '.claude/settings.json': '{"a": }' }, [], '.claude/settings.json:1'],
    ['UTF-16 instructions', SOURCES, { 'AGENTS.md': Buffer.from('\uFEFFMine', 'utf16le') }, [], 'UTF-16'],
    ['a file where a folder must go', SOURCES, { '.github': 'x' }, [], 'is a file, where Valox needs a folder'],
    ["a rule past Codex's cut", SOURCES, { 'AGENTS.md': 'x'.repeat(32_769) }, [], 'scope'],
    ['a skill of the same name', SOURCES, { '.claude/skills/release/SKILL.md': 'Mine.' }, [], 'install --force'],
  ])('refuses %s before the first write', (_name, sources, files, args, message) => {
    const world = createWorld();
    const repo = world.repo('shop', files);
    const before = repo.tree();
    const result = repo.valox('install', '--source', world.repo('platform', sources).path, ...args);
    expect(result.output).toContain(message);
    expect(result.status).toBeGreaterThan(0);
    expect(repo.tree()).toEqual(before);
  });

  test('a file that the user already had, identical, outlives an uninstall', () => {
    const world = createWorld();
    const { repo } = world.wired(SOURCES, { files: { '.claude/skills/release/references/a.md': 'Side file.\n' } });
    repo.valox('uninstall');
    expect(Object.keys(repo.tree())).toEqual(['.claude/skills/release/references/a.md']);
  });

  test('a subfolder of a monorepo is not wired by itself, and a nested repo is never written to', () => {
    const world = createWorld();
    const platform = world.repo('platform', {
      ...RULES_ONLY,
      'shared/rules/x.md': '---\nglobs: apps/x/**\n---\nFor x.\n',
    });
    const repo = world.repo('shop', { 'packages/api/a.txt': 'a' });
    const nested = world.repo('shop/apps/x', { 'AGENTS.md': 'Theirs.\n' });
    expect(repo.valox('install', 'packages/api', '--source', platform.path).stderr).toContain("only at a repo's root");
    expect(repo.valox('install', '-C', 'packages/api', '--source', platform.path).status).toBe(0);
    expect(repo.valox('check', '-C', 'packages/api').status).toBe(0);
    expect(nested.tree()).toEqual({ 'AGENTS.md': 'Theirs.\n' });
    expect(nested.valox('check').status).toBe(2);
  });

  test.runIf(GIT_KEEPS_LINKS)(
    'writes through CLAUDE.md linked to AGENTS.md once, keeps the link, and passes its check',
    () => {
      const world = createWorld();
      const repo = world.repo('shop', { 'AGENTS.md': 'Mine.\n' });
      symlinkSync('AGENTS.md', join(repo.path, 'CLAUDE.md'));
      repo.commit();
      expect(repo.valox('install', '--source', world.repo('platform', SOURCES).path).status).toBe(0);
      expect(repo.valox('check').status).toBe(0);
      expect(repo.read('CLAUDE.md').split('Change only what was asked.')).toHaveLength(2);
      repo.valox('uninstall');
      expect(repo.git('status', '--porcelain')).toBe('');
    },
  );

  test('where the file system has no run bit, git is told of it', () => {
    const world = createWorld();
    const repo = world.repo('shop', {});
    repo.git('config', 'core.fileMode', 'false');
    repo.valox('install', '--source', world.repo('platform', SOURCES).path);
    repo.commit();
    expect(repo.git('ls-files', '--stage', '.valox/scripts/lint.sh')).toMatch(/^100755/);
    expect(world.clone(repo, 'clone').vendored('check').status).toBe(0);
  });
});

describe('sync', () => {
  test('mends what is missing, and keeps a hand edit until --force saves a copy', () => {
    const world = createWorld();
    const { repo, platform } = world.wired(SOURCES);
    const clean = repo.tree();
    platform.write({ '.': null });
    repo.write({ [SCOPE_FILE]: 'My edit.\n', '.valox/policy.json': null, '.valox/hook.cjs': null });
    const kept = repo.vendored('sync');
    expect(kept.status).toBe(1);
    expect(kept.stdout).toContain('+My edit.');
    expect(repo.tree()).toEqual({ ...clean, [SCOPE_FILE]: 'My edit.\n' });

    const forced = repo.vendored('sync', '--force', '--json');
    expect(forced.status).toBe(0);
    expect(readFileSync(forced.json().savedCopies[0], 'utf8')).toBe('My edit.\n');
    expect(repo.tree()).toEqual(clean);
  });

  test("removes a dropped agent's files, and rebuilds a lost manifest", () => {
    const { repo } = createWorld().wired(SOURCES);
    editJson(repo, '.valox.json', (config) => (config.agents = ['codex']));
    expect(codesOf(repo.valox('check', '--json'))).toContain('retired');
    expect(repo.valox('sync').status).toBe(0);
    expect(['.claude', '.cursor', '.grok'].filter(repo.has)).toEqual([]);
    repo.write({ '.valox/manifest.json': null });
    expect(repo.valox('check').status).toBe(1);
    expect(repo.valox('sync').status).toBe(0);
    expect(repo.valox('check').status).toBe(0);
  });
});

describe('update', () => {
  test('shows what changed, removes what was retired, and calls out code and loosened guards', () => {
    const { repo, platform } = createWorld().wired(SOURCES, { files: OWN_FILES });
    const commit = platform.commit({
      'shared/rules/scope.md': null,
      'shared/rules/tests.md': 'Write tests.\n',
      'shared/skills/release/references/a.md': null,
      'shared/scripts/lint.sh': '#!/bin/sh\necho changed\n',
      'shared/policy.yaml': 'guards:\n  force-push: off\n',
    });
    const { status, stdout } = repo.valox('update');
    expect(status).toBe(0);
    for (const line of [
      /removed +rule +scope/,
      /added +rule +tests/,
      /script lint\.sh was changed/,
      /loosened.*force-push/,
    ])
      expect(stdout).toMatch(line);
    expect(readJson(repo, '.valox.json').commit).toBe(commit);
    expect([SCOPE_FILE, '.claude/skills/release/references'].filter(repo.has)).toEqual([]);
    expect(repo.has('.claude/rules/valox/handwritten.md')).toBe(true);
    // All that is wrong is the user's comment in their settings.
    const errors = repo
      .valox('check', '--json')
      .json()
      .findings.filter(({ severity }) => severity === 'error');
    expect(errors).toMatchObject([{ code: 'hooks-not-loaded' }]);
    expect(repo.valox('update').stdout).toContain('Already up to date');
  });

  test('stops at a hand edit with the pin unmoved', () => {
    const { repo, platform } = createWorld().wired(SOURCES);
    platform.commit({ 'shared/rules/scope.md': 'New.\n' });
    repo.write({ 'AGENTS.md': repo.read('AGENTS.md').replace('Change only', 'Change all but') });
    const before = repo.tree();
    expect(repo.valox('update')).toMatchObject({ status: 1, stdout: expect.stringContaining('update --force') });
    expect(repo.tree()).toEqual(before);
  });

  test("stops when the project's layer vanishes, unless it was promoted", () => {
    const { repo, platform } = createWorld().wired(SOURCES);
    const money = SOURCES['consumers/shop/rules/money.md'];
    platform.commit({ 'consumers/shop': null, 'consumers/shops/rules/money.md': money });
    expect(repo.valox('update')).toMatchObject({ status: 2, stderr: expect.stringContaining('Did you mean "shops"') });
    expect(repo.valox('update', '--project', 'shops', '--dry-run').status).toBe(0);
    expect(repo.valox('update', '--drop-project', '--dry-run').stdout).toMatch(/removed +rule +money/);
    platform.commit({ 'consumers/shops': null, 'shared/rules/money.md': money });
    expect(repo.valox('update').stdout).toMatch(/moved +rule +money/);
  });

  test('--ref takes a range, a tag, a branch or a commit, and a range is followed', () => {
    const world = createWorld();
    const platform = world.repo('platform', RULES_ONLY);
    const release = (tag) => {
      const commit = platform.commit({ 'shared/rules/v.md': `Release ${tag}.\n` });
      platform.git('tag', '-a', tag, '-m', tag);
      return commit;
    };
    const [v1, v19, v2] = ['v1.0.0', 'v1.9.0', 'v2.0.0'].map(release);
    const repo = world.repo('shop', {});
    const pin = (...args) => repo.valox(...args, '--json').json().commit;
    expect(pin('install', '--source', pathToFileURL(platform.path).href, '--ref', '^1')).toBe(v19);
    const v110 = release('v1.10.0');
    expect(pin('update')).toBe(v110);
    expect(pin('update', '--ref', 'v2.0.0')).toBe(v2);
    expect(pin('update', '--ref', v1)).toBe(v1);
    expect(pin('update', '--ref', 'main')).toBe(v110);
  });

  test('records the remote without credentials, and works from the checkout while the remote is out of reach', () => {
    const world = createWorld();
    const platform = world.repo('platform', RULES_ONLY);
    platform.git('remote', 'add', 'origin', 'http://me:hunter2@127.0.0.1:9/rules.git');
    const repo = world.repo('shop', {});
    const installed = repo.valox('install', '--source', platform.path);
    expect(readJson(repo, '.valox.json').source).toBe('http://127.0.0.1:9/rules.git');
    const commit = platform.commit({ 'shared/rules/b.md': 'B.\n' });
    const updated = repo.valox('update', '--json');
    expect(updated.json().commit).toBe(commit);
    const refused = repo.valox('update', '--source', 'http://me:hunter2@127.0.0.1:9/rules.git');
    expect(refused.status).toBe(2);
    expect(JSON.stringify([installed, updated, refused, repo.tree()])).not.toContain('hunter2');
  });

  test("follows a colleague's push past a stale checkout, and --source repoints to a shallow clone", () => {
    const world = createWorld();
    const platform = world.repo('platform', RULES_ONLY);
    world.run('git', ['init', '-q', '--bare', '-b', 'master', 'remote.git']);
    const url = pathToFileURL(join(world.root, 'remote.git')).href;
    platform.git('remote', 'add', 'origin', url);
    platform.git('push', '-q', 'origin', 'main');
    const repo = world.repo('shop', {});
    repo.valox('install', '--source', platform.path);
    const colleague = world.clone({ path: url }, 'colleague', '-b', 'main');
    const commit = colleague.commit({ 'shared/rules/b.md': 'B.\n' });
    colleague.git('push', '-q');
    expect(repo.valox('update', '--json').json().commit).toBe(commit);

    const shallow = world.clone({ path: url }, 'shallow', '--depth=1', '-b', 'main');
    shallow.git('remote', 'remove', 'origin');
    expect(repo.valox('update', '--source', shallow.path).status).toBe(0);
    expect(existsSync(readJson(repo, '.valox.json').source)).toBe(true);
  });

  test('does not go back to a checkout that lacks the pin, unless told to', () => {
    const { repo, platform } = createWorld().wired(RULES_ONLY);
    platform.commit({ 'shared/rules/b.md': 'B.\n' });
    repo.valox('update');
    platform.git('reset', '-q', '--hard', 'HEAD~1');
    expect(repo.valox('update').stderr).toContain("does not include this repo's pin");
    expect(repo.valox('update', '--ref', 'HEAD').status).toBe(0);
  });
});

test('uninstall keeps an edited file, but no hook that would call a missing script', () => {
  const { repo } = createWorld().wired(SOURCES);
  repo.write({ [SCOPE_FILE]: 'My edit.\n' });
  editJson(repo, '.codex/hooks.json', ({ hooks }) => (hooks.PreToolUse[0].hooks[0].timeout = 99));
  const { findings, savedCopies } = repo.valox('uninstall', '--json').json();
  expect(findings.map(({ path }) => path)).toEqual([SCOPE_FILE]);
  expect(savedCopies).toHaveLength(1);
  expect(Object.keys(repo.tree())).toEqual([SCOPE_FILE, 'README.md']);
});
