import { lstatSync, mkdirSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CAN_LINK, HAS_RUN_BITS } from '../support/abilities.ts';
import { CLI, createWorld } from '../support/world.ts';

const PLATFORM = {
  'shared/skills/ship/SKILL.md':
    '---\nname: ship\ndescription: Use when shipping\n---\nRun `node .valox/valox.cjs verify`.\n',
  'shared/skills/ship/go.sh': '#!/bin/sh\n',
  'shared/policy.yaml': 'preset: strict\n',
  'consumers/shop/skills/local/SKILL.md': '---\nname: local\ndescription: Use in the shop\n---\nLocal.\n',
};

describe('build', () => {
  test('holds the committed L1, and its version follows its content', () => {
    const world = createWorld();
    const platform = world.repo('platform', PLATFORM);
    const out = world.folder('my out');
    const build = () =>
      world.valox('marketplace', 'build', '--out', out.path, '--source', platform.path, '--json').json();

    const first = build();
    expect(first).toMatchObject({ skills: ['ship'], subagents: [], changed: true });
    expect(JSON.parse(out.read('plugin/.claude-plugin/plugin.json')).version).toBe(first.version);
    expect(out.read('plugin/skills/ship/SKILL.md')).toContain(
      '`node "${CLAUDE_PLUGIN_ROOT}/runtime/valox.cjs" verify`',
    );
    expect(out.read('plugin/runtime/policy.json')).toContain('strict');
    if (HAS_RUN_BITS) expect(statSync(join(out.path, 'plugin/skills/ship/go.sh')).mode & 0o100).toBeTruthy();
    expect(world.run(process.execPath, [join(out.path, 'plugin/runtime/valox.cjs'), '--help']).status).toBe(0);

    platform.commit({ 'README.md': 'Not in the plugin.\n' });
    platform.write({ 'shared/skills/ship/go.sh': null });
    expect(build()).toMatchObject({
      version: first.version,
      changed: false,
      findings: [{ code: 'platform-uncommitted' }],
    });

    platform.commit();
    out.write({ 'notes.txt': 'Mine.\n' });
    expect(build().version).not.toBe(first.version);
    expect([out.has('plugin/skills/ship/go.sh'), out.has('notes.txt')]).toEqual([false, true]);
  });

  test('uses the starter content while there is no platform, and makes none', () => {
    const world = createWorld();
    const built = world.valox('marketplace', 'build', '--out', 'out', '--json').json();
    expect(built.subagents).toEqual(['valox-verifier']);
    expect(built.skills).toContain('verify');
    expect(world.folder('home').tree()).toEqual({});
  });

  test("refuses someone else's marketplace and broken sources, before it writes", () => {
    const world = createWorld();
    const out = world.folder('out');
    const theirs = { '.claude-plugin/marketplace.json': '{"name":"theirs"}' };
    out.write(theirs);
    expect(world.valox('marketplace', 'build', '--out', out.path).status).toBe(2);
    expect(out.tree()).toEqual(theirs);

    const platform = world.repo('platform', { 'shared/skills/bad/SKILL.md': '---\nname: never closed\n' });
    const result = world.valox('marketplace', 'build', '--out', 'new', '--source', platform.path);
    expect([result.status, world.folder('.').has('new')]).toEqual([2, false]);
    expect(result.output).toContain('shared/skills/bad/SKILL.md');
  });
});

describe('install and uninstall', () => {
  function setUp(files) {
    const world = createWorld();
    const claude = world.folder('home/.claude');
    claude.write(files);
    return { world, claude, marketplace: (...args) => world.valox('marketplace', ...args) };
  }

  test.each([
    ['no settings', {}],
    ['plain settings', { 'settings.json': '{\n  "model": "opus",\n  "enabledPlugins": { "other@x": true }\n}\n' }],
    ['a BOM, CRLF, tabs and a comment', { 'settings.json': '\uFEFF{\r\n\t// note\r\n\t"enabledPlugins": {}\r\n}' }],
  ])("give back the user's bytes: %s", (_name, files) => {
    const { world, claude, marketplace } = setUp(files);
    const home = world.folder('home');
    const before = home.tree();
    marketplace('install', '--dry-run');
    expect(home.tree()).toEqual(before);

    expect(marketplace('install').status).toBe(0);
    expect(claude.read('settings.json')).toMatch(/"valox@valox": ?true/);
    const installed = home.tree();
    expect(marketplace('install', '--json').json().changed).toBe(false);
    marketplace('uninstall', '--dry-run');
    expect(home.tree()).toEqual(installed);

    expect(marketplace('uninstall').status).toBe(0);
    expect(home.tree()).toEqual(before);
    expect(marketplace('uninstall').stdout).toContain('not installed');
  });

  test('settings that cannot be parsed stop the install before any write', () => {
    const { world, marketplace } = setUp({ 'settings.json': '{"model": ' });
    const result = marketplace('install');
    expect(result.status).toBe(2);
    expect(result.output).toContain('settings.json');
    expect(Object.keys(world.folder('home').tree())).toEqual(['.claude/settings.json']);
  });

  test('another marketplace of the same name is left alone without --force', () => {
    const theirs = {
      'settings.json': '{"extraKnownMarketplaces":{"valox":{"source":{"source":"github","repo":"a/b"}}}}',
    };
    const { claude, marketplace } = setUp(theirs);
    expect(marketplace('install').output).toContain('--force');
    marketplace('uninstall');
    expect(claude.tree()).toEqual(theirs);
    expect(marketplace('install', '--force').status).toBe(0);
    expect(claude.read('settings.json')).not.toContain('a/b');
  });

  test('a disabled plugin is removed too, and later settings stay', () => {
    const { claude, marketplace } = setUp({});
    marketplace('install');
    claude.write({
      'settings.json': claude.read('settings.json').replace('true', 'false').replace('{', '{"model":"opus",'),
    });
    marketplace('uninstall');
    expect(JSON.parse(claude.read('settings.json'))).toEqual({ model: 'opus' });
  });

  test('a later install keeps to the platform that was named', () => {
    const { world, marketplace } = setUp({});
    marketplace('install', '--source', world.repo('platform', PLATFORM).path);
    expect(marketplace('install', '--json').json().skills).toEqual(['ship']);
  });

  test.runIf(CAN_LINK)('CLAUDE_CONFIG_DIR is honoured, and linked settings stay linked', () => {
    const world = createWorld();
    const [dotfiles, config] = [world.folder('dotfiles'), world.folder('config')];
    dotfiles.write({ 'claude.json': '{}\n' });
    mkdirSync(config.path);
    symlinkSync(join(dotfiles.path, 'claude.json'), join(config.path, 'settings.json'));
    world.run(process.execPath, [CLI, 'marketplace', 'install'], { env: { CLAUDE_CONFIG_DIR: config.path } });
    expect(lstatSync(join(config.path, 'settings.json')).isSymbolicLink()).toBe(true);
    expect(dotfiles.read('claude.json')).toContain('valox@valox');
  });
});
