import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { contentHash } from '../../core/repo/manifest.ts';
import { formatSnapshot } from '../../core/snapshot/format.ts';
import { readPlatform } from '../../wiring/platform/read.ts';
import { HAS_RUN_BITS, HAS_SUBMODULES } from '../support/abilities.ts';
import { toolPath } from '../support/tools.ts';
import { createWorld } from '../support/world.ts';
import { codesOf, editJson, readJson, SCOPE_FILE, SOURCES } from './sources.ts';

const world = createWorld();
const { repo: origin, platform } = world.wired(SOURCES);
let clones = 0;
const freshClone = (...options) => world.clone(origin, `clone ${(clones += 1)}`, ...options);

function forge(repo, path, content) {
  repo.write({ [path]: content });
  editJson(repo, '.valox/manifest.json', ({ files }) => (files[path] = { hash: contentHash(content) }));
}

describe('passes', () => {
  test('in a clone with no platform, and says which link it could not confirm', () => {
    const clone = freshClone('--depth=1', '--no-local');
    editJson(clone, '.valox.json', (config) => (config.source = 'https://example.invalid/rules.git'));
    expect(clone.vendored('check')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('NOT RUN: confirming that consumers/shop/'),
    });
    expect(origin.vendored('check').stdout).toContain('The platform confirms');
  });

  test('on a CRLF checkout, where sync has nothing to do', () => {
    const clone = freshClone('-c', 'core.autocrlf=true');
    for (const path of ['.valox/hook.cjs', '.valox/valox.cjs', '.valox/snapshot.json'])
      clone.write({ [path]: clone.read(path).replaceAll('\n', '\r\n') });
    expect(clone.read(SCOPE_FILE)).toContain('\r\n');
    expect(clone.read('.claude/skills/release/tag.sh')).not.toContain('\r');
    expect(clone.vendored('check').status).toBe(0);
    expect(clone.vendored('sync', '--json').json().files).toEqual([]);
  });

  test("after the platform's main has moved, with reformatted JSON and more of the user's text", () => {
    platform.commit({ 'shared/rules/scope.md': 'Moved on.\n' });
    const clone = freshClone();
    for (const path of ['.valox.json', '.valox/manifest.json', '.claude/settings.json']) {
      clone.write({
        [path]: JSON.stringify(Object.fromEntries(Object.entries(readJson(clone, path)).reverse()), null, '\t'),
      });
    }
    clone.write({ 'AGENTS.md': `${clone.read('AGENTS.md')}\nMine.\n` });
    expect(clone.vendored('check').status).toBe(0);
  });

  test.runIf(HAS_SUBMODULES)('in a worktree, a submodule and an archive with no git', () => {
    origin.git('worktree', 'add', '-q', '../worktree');
    const outer = world.repo('outer', {});
    outer.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', origin.path, 'inner');
    for (const name of ['worktree', 'outer/inner'])
      expect(world.folder(name).vendored('sync').status + world.folder(name).vendored('check').status).toBe(0);
    const archive = freshClone();
    archive.write({ '.git': null });
    expect(archive.vendored('check')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('NOT RUN: looking for managed files that git ignores'),
    });
  });
});

describe('fails, and writes nothing,', () => {
  const settings = '.claude/settings.json';
  test.each([
    ['an edited file', 'edited', (repo) => repo.write({ [SCOPE_FILE]: `${repo.read(SCOPE_FILE)}More.\n` })],
    ['an edited block', 'edited', (repo) => repo.write({ 'AGENTS.md': repo.read('AGENTS.md').replace('only', 'not') })],
    ['a missing side file', 'missing', (repo) => repo.write({ '.claude/skills/release/references/a.md': null })],
    ['a stale file', 'retired', (repo) => forge(repo, '.claude/rules/valox/old.md', 'Old.\n')],
    ['a removed hook', 'missing', (repo) => editJson(repo, settings, ({ hooks }) => delete hooks.PreToolUse)],
    [
      'a narrowed hook',
      'edited',
      (repo) => editJson(repo, settings, ({ hooks }) => (hooks.PreToolUse[0].matcher = 'Nothing')),
    ],
    ['disabled hooks', 'hooks-disabled', (repo) => editJson(repo, settings, (value) => (value.disableAllHooks = true))],
    ['an ignored file', 'ignored', (repo) => repo.write({ '.gitignore': '.cursor/\n' })],
    [
      'a short pin',
      'pin-short',
      (repo) => editJson(repo, '.valox.json', (config) => (config.commit = config.commit.slice(0, 7))),
    ],
    [
      'a changed pin',
      'pin-changed',
      (repo) => editJson(repo, '.valox.json', (config) => (config.commit = 'a'.repeat(40))),
    ],
    ['a file edited with its hash', 'stale', (repo) => forge(repo, SCOPE_FILE, 'Forged.\n')],
    [
      'a policy edited with its hash',
      'stale',
      (repo) => forge(repo, '.valox/policy.json', '{"version":1,"guards":{"secrets":"off"}}'),
    ],
    [
      'an edited snapshot',
      'snapshot-damaged',
      (repo) =>
        forge(repo, '.valox/snapshot.json', repo.read('.valox/snapshot.json').replace('Change only', 'Change all')),
    ],
    [
      'an emptied manifest',
      'stale',
      (repo) => editJson(repo, '.valox/manifest.json', (manifest) => (manifest.files = {})),
    ],
    [
      'a file that makes Codex miss the rules',
      'rule-not-delivered',
      (repo) => repo.write({ 'AGENTS.override.md': 'Mine.\n' }),
    ],
    [
      'a gutted hook, committed with its hash under a made-up build',
      'edited',
      (repo) => {
        forge(repo, '.valox/hook.cjs', '');
        editJson(repo, '.valox.json', (config) => (config.build = '0.0.1+other'));
        repo.commit();
      },
    ],
  ])('on %s', (_name, code, tamper) => {
    const clone = freshClone();
    tamper(clone);
    const before = clone.tree();
    const result = clone.vendored('check', '--json');
    expect(codesOf(result)).toContain(code);
    expect(result.json().findings.every(({ fix }) => fix)).toBe(true);
    expect(result.status).toBe(1);
    expect(clone.tree()).toEqual(before);
  });

  test.runIf(HAS_RUN_BITS)('on a lost run bit', () => {
    const clone = freshClone();
    chmodSync(join(clone.path, '.valox/scripts/lint.sh'), 0o644);
    expect(codesOf(clone.vendored('check', '--json'))).toEqual(['run-bit']);
  });

  test("on another tree passed off as the project's, when the platform is at hand", () => {
    const clone = freshClone();
    const { snapshot } = readPlatform(platform.path).pin(readJson(clone, '.valox.json').commit, 'secret-merger');
    forge(clone, '.valox/snapshot.json', formatSnapshot({ ...snapshot, project: 'shop' }));
    clone.vendored('sync');
    expect(codesOf(clone.vendored('check', '--json'))).toEqual(['project-tree']);
    expect(clone.valox('install', '--force').status + clone.vendored('check').status).toBe(0);
  });
});

test('a finding has a diff, a fix that runs, and an annotation in GitHub Actions', () => {
  const clone = freshClone();
  clone.write({ [SCOPE_FILE]: clone.read(SCOPE_FILE).replace('only', '100% of') });
  const { stdout } = world.run(process.execPath, ['.valox/valox.cjs', 'check'], {
    cwd: clone.path,
    env: { GITHUB_ACTIONS: 'true' },
  });
  expect(stdout).toContain('+Change 100% of what was asked.');
  expect(stdout).toContain('`node .valox/valox.cjs sync --force`');
  expect(stdout).toMatch(
    /^::error file=\.claude\/rules\/valox\/scope\.md,title=Valox edited::This managed file was edited by hand\.%0A/m,
  );
});

test("another build's bytes are not drift, though an edit to them still is", () => {
  const clone = freshClone();
  forge(clone, '.valox/valox.cjs', 'throw new Error("a repo\'s code must not run");');
  forge(clone, SCOPE_FILE, `<!-- another header -->\n${SOURCES['shared/rules/scope.md']}`);
  editJson(clone, '.valox.json', (config) => (config.build = '0.0.1+other'));
  expect(clone.valox('check')).toMatchObject({ status: 0, stdout: expect.stringContaining('NOT RUN: a fresh render') });
  forge(clone, SCOPE_FILE, 'Forged.\n');
  expect(clone.valox('check').status).toBe(1);
  expect(clone.valox('sync').status + clone.vendored('check').status).toBe(0);
});

test('an older Valox does not render over a newer one, nor judge a later format', () => {
  const clone = freshClone();
  forge(clone, '.valox/valox.cjs', '// a later build');
  editJson(clone, '.valox.json', (config) => (config.build = '99.0.0+later'));
  expect(clone.valox('sync').stderr).toContain('this one is older');
  editJson(clone, '.valox.json', (config) => (config.version = 3));
  expect(clone.valox('check')).toMatchObject({ status: 2, stderr: expect.stringContaining('format version 3') });
});

test("the repo's copy says what it needs for a command that it lacks", () => {
  const { status, stderr } = world.run(process.execPath, ['.valox/valox.cjs', 'update'], {
    cwd: origin.path,
    env: { VALOX_HOME: join(world.root, 'bare') },
  });
  expect([status, stderr]).toEqual([2, expect.stringContaining('needs the full Valox')]);
});

test.skipIf(!toolPath('actionlint'))('the workflow is valid under actionlint', () => {
  expect(world.run(toolPath('actionlint'), ['.github/workflows/valox.yml'], { cwd: origin.path })).toMatchObject({
    status: 0,
    output: '',
  });
});
