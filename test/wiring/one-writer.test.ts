// Beyond a repo's committed files: the plugin, the profile, private files and imports are written all or not at all.
import { lstatSync, mkdirSync, readlinkSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { applyChanges, asWriter, atomically } from '../../host/transaction/index.ts';
import { CAN_LINK, HAS_RUN_BITS, KILLED } from '../support/abilities.ts';
import { CLI, createWorld } from '../support/world.ts';
import { RULES_ONLY } from './sources.ts';

const FAULT = join(import.meta.dirname, 'fault.cjs');
const withFault = (world, cwd, args, fault) =>
  world.run(process.execPath, ['--require', FAULT, CLI, ...args], { cwd, env: { VALOX_FAULT: fault } });
const lasting = (folder) =>
  Object.fromEntries(Object.entries(folder.tree()).filter(([path]) => !path.startsWith('.valox/cache/')));

describe('a transaction', () => {
  const world = createWorld();
  function start(name) {
    const folder = world.folder(name);
    folder.write({ 'kept.txt': 'Old.', 'deep/run.sh': '#!/bin/sh\n', blocker: '' });
    const at = (path) => join(folder.path, path);
    return { folder, at, scope: { root: folder.path, folder: join(world.root, `${name}-state`) } };
  }

  test.runIf(CAN_LINK && HAS_RUN_BITS)('that fails gives back bytes, modes, links and folders', async () => {
    const { folder, at, scope } = start('failing');
    symlinkSync('kept.txt', at('link'));
    mkdirSync(at('empty'));
    const before = folder.tree();
    const changes = [
      { path: at('kept.txt'), content: 'New.' },
      { path: at('deep/run.sh'), tidyBelow: folder.path },
      { path: at('link'), content: 'A file now.' },
      { path: at('empty/a/b.txt'), link: 'nowhere', tidyBelow: at('empty') },
      { path: at('blocker/file'), content: 'Cannot be written.' },
    ];
    await expect(asWriter(scope, false, () => applyChanges(scope, changes))).rejects.toThrow(/blocker/);
    expect(folder.tree()).toEqual(before);
    expect([readlinkSync(at('link')), statSync(at('deep/run.sh')).mode & 0o777]).toEqual(['kept.txt', 0o755]);
    expect([lstatSync(at('empty')).isDirectory(), folder.has('empty/a')]).toEqual([true, false]);
  });

  test('that fails takes its finished parts back, and a part that fails takes back only itself', async () => {
    const { folder, at, scope } = start('nested');
    const write = (content, ...more) => applyChanges(scope, [{ path: at('kept.txt'), content }, ...more]);
    const work = () => {
      write('First.');
      expect(() => write('Second.', { path: at('blocker/file'), content: '' })).toThrow(/blocker/);
      expect(folder.read('kept.txt')).toBe('First.');
      write('Third.');
      throw new Error('Late.');
    };
    await expect(asWriter(scope, false, () => atomically(scope, work))).rejects.toThrow('Late.');
    expect(folder.read('kept.txt')).toBe('Old.');
  });

  test("refuses a newer Valox's undo file", async () => {
    const { scope } = start('newer');
    world.folder('newer-state').write({ 'undo.json': '{"version": 2}' });
    await expect(asWriter(scope, false, () => {})).rejects.toThrow(/newer Valox/);
  });
});

describe.each([
  ['marketplace install', [], '.claude/plugins/installed_plugins.json', 12],
  ['marketplace uninstall', ['marketplace install'], '.valox/marketplace.json', 12],
  ['profile allow shop', ['profile init'], '.grok/rules', 5],
  ['profile init --force', ['profile init', 'profile allow shop'], '.grok/rules', 7],
])('%s', (command, earlier, lastWritten, midway) => {
  const world = createWorld();
  const home = world.folder('home');
  home.write({ '.claude/settings.json': '{"model": "x"}', '.grok/config.toml': '' });
  for (const line of earlier) world.valox(...line.split(' '));
  const before = lasting(home);

  test('changes nothing when its last write fails', () => {
    const fault = `readonly:${join(home.path, lastWritten)}`;
    expect(withFault(world, world.root, command.split(' '), fault).status).toBe(2);
    expect(lasting(home)).toEqual(before);
  });

  test('when killed, is undone by the next writer', () => {
    expect(withFault(world, world.root, command.split(' '), `kill:${midway}`).status).toBe(KILLED);
    expect(Object.keys(lasting(home))).toContain('.valox/writing/undo.json');
    expect(world.valox('marketplace', 'build', '--out', 'elsewhere').status).toBe(0);
    expect(lasting(home)).toEqual(before);
  });
});

test('private files stay as they were when one of them cannot be written', () => {
  const world = createWorld();
  const { repo } = world.wired(RULES_ONLY, { install: ['--agents', 'claude'] });
  const machine = world.folder('home/.valox/machine');
  machine.write({ 'rules/old.md': 'Old.\n' });
  repo.valox('sync');
  const state = () => [repo.tree(), repo.read('.git/valox-machine.json')];
  const before = state();
  machine.write({ 'rules/old.md': null, 'skills/mine/SKILL.md': '---\nname: mine\ndescription: Mine.\n---\nDo.\n' });
  const { output } = withFault(world, repo.path, ['sync'], `readonly:${join(repo.path, '.claude/skills')}`);
  expect(output).toContain('set-up is incomplete');
  expect(state()).toEqual(before);
});

test('an import that fails adds nothing, and one killed while it removes originals gives them back', () => {
  const world = createWorld();
  const files = { '.claude/rules/a.md': 'Name things well.\n', '.claude/rules/b.md': 'Keep commits small.\n' };
  const { platform, repo } = world.wired(RULES_ONLY, { files, install: ['--agents', 'claude'] });
  const args = ['import', repo.path, '--each', '--source', platform.path];
  const fault = `readonly:${join(platform.path, 'consumers/shop/rules/b.md')}`;
  expect([withFault(world, world.root, args, fault).status, platform.git('status', '--porcelain')]).toEqual([2, '']);

  world.valox(...args);
  platform.commit();
  repo.valox('update');
  const before = repo.tree();
  for (let write = 1; write < 20 && repo.has('.claude/rules/a.md'); write += 1) {
    // Clearing up after the last kill takes writes too, which would shift the count.
    repo.valox('sync');
    withFault(world, repo.path, [...args, '--remove-originals'], `kill:${write}`);
  }
  expect(Object.keys(files).map(repo.has)).toEqual([false, true]);
  expect([repo.valox('sync').status, repo.tree()]).toEqual([0, before]);
});
