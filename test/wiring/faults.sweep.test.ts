import { execFile } from 'node:child_process';
import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { CLI, createWorld } from '../support/world.ts';
import { editJson, readJson, RULES_ONLY, SCOPE_FILE } from './sources.ts';

const world = createWorld();
const platform = world.repo('platform', { ...RULES_ONLY, 'shared/rules/old.md': 'Old.\n' });
const first = platform.git('rev-parse', 'HEAD');
const second = platform.commit({
  'shared/rules/old.md': null,
  'shared/rules/new.md': 'New.\n',
  'shared/rules/scope.md': 'Changed.\n',
});
const INSTALL = ['install', '--source', platform.path, '--agents', 'claude,codex', '--ref', first];

const plain = world.repo('plain/shop', {
  'CLAUDE.md': 'Mine.\n',
  'AGENTS.md': 'Mine too.',
  '.claude/settings.json': '{"model": "x"}',
});
let copies = 0;
function copyOf(repo) {
  const copy = world.folder(`copy-${(copies += 1)}/shop`);
  cpSync(repo.path, copy.path, { recursive: true });
  return copy;
}
const wired = copyOf(plain);
wired.valox(...INSTALL);
const drifted = copyOf(wired);
drifted.write({ [SCOPE_FILE]: null });
editJson(drifted, '.valox.json', (config) => (config.agents = ['claude']));

const FAULT = join(import.meta.dirname, 'fault.cjs');
const withFault = (repo, args, fault) =>
  world.run(process.execPath, ['--require', FAULT, CLI, ...args], {
    cwd: repo.path,
    env: { VALOX_FAULT: fault },
  });

describe.each([
  ['install', plain, INSTALL],
  ['sync', drifted, ['sync']],
  ['update', wired, ['update']],
  ['uninstall', wired, ['uninstall']],
])('%s', (_name, start, args) => {
  const finished = copyOf(start);
  finished.valox(...args);

  /** Breaks the 1st write, then the 2nd, and so on until a run meets no fault. */
  function atEachWrite(kind, inspect) {
    for (let write = 1; ; write += 1) {
      const repo = copyOf(start);
      const result = withFault(repo, args, `${kind}:${write}`);
      if (result.status === 0) return write;
      inspect(repo, result);
      const isDone = !repo.has('.valox.json') && !repo.has('.git/valox-write/undo.json') && args[0] === 'uninstall';
      if (!isDone) expect(repo.valox(...args).status, `after write ${write}`).toBe(0);
      expect(repo.tree(), `after write ${write}`).toEqual(finished.tree());
      repo.write({ '.': null });
    }
  }

  test('killed at each write, is repaired by the next run', { timeout: 900_000 }, () => {
    const writes = atEachWrite('kill', (repo) => expect(repo.read('AGENTS.md')).toMatch(/^Mine too\./));
    expect(writes).toBeGreaterThan(8);
  });

  test('with the disk full from each write on, says so and is repaired', { timeout: 900_000 }, () => {
    const writes = atEachWrite('full', (_repo, { status, stderr }) =>
      expect([status, stderr]).toEqual([2, expect.stringContaining('Free some disk space')]),
    );
    expect(writes).toBeGreaterThan(2);
  });

  test('with a read-only folder, leaves the old state', () => {
    const repo = copyOf(start);
    const { status, stderr } = withFault(repo, args, `readonly:${join(repo.path, '.valox', 'manifest')}`);
    expect([status, stderr]).toEqual([2, expect.stringContaining('Check the permissions')]);
    expect(repo.tree()).toEqual(start.tree());
  });
});

test('after a killed update, check fails, and sync goes back while keeping what the user wrote since', () => {
  const repo = copyOf(wired);
  withFault(repo, ['update'], 'kill:9');
  expect(repo.tree()).not.toEqual(wired.tree());
  expect(repo.valox('check').status).toBe(1);
  repo.write({ 'AGENTS.md': `Since.\n${repo.read('AGENTS.md')}` });
  expect(repo.valox('sync').status).toBe(0);
  expect(repo.tree()).toEqual({ ...wired.tree(), 'AGENTS.md': `Since.\n${wired.read('AGENTS.md')}` });
});

test('a sync killed at each write of a private file shows git none of it, and uninstall leaves none', () => {
  const own = createWorld();
  const { repo: origin } = own.wired(RULES_ONLY, { install: ['--agents', 'claude,grok'] });
  own.folder('home/.valox/machine').write({ 'rules/mine.md': 'Private.\n' });
  const privateIn = (repo) => Object.entries(repo.tree()).filter(([, text]) => text.includes('Private.'));
  const fault = (repo, write) =>
    own.run(process.execPath, ['--require', FAULT, CLI, 'sync'], {
      cwd: repo.path,
      env: { VALOX_FAULT: `kill:${write}` },
    });
  let write = 1;
  for (; ; write += 1) {
    const repo = own.clone(origin, `clone-${write}`);
    if (fault(repo, write).status === 0) break;
    expect(repo.git('status', '--porcelain', '-uall'), `after write ${write}`).not.toContain('mine.md');
    expect([repo.valox('uninstall').status, privateIn(repo)], `after write ${write}`).toEqual([0, []]);
  }
  expect(write).toBeGreaterThan(8);
});

test('a first install that is killed while it makes the platform leaves no draft behind', () => {
  const own = createWorld();
  own.repo('shop');
  own.run(process.execPath, ['--require', FAULT, CLI, 'install', 'shop'], { env: { VALOX_FAULT: 'kill:5' } });
  const platforms = () => readdirSync(own.valoxHome).filter((name) => name.includes('platform'));
  expect(platforms()).toEqual(['platform.valox-draft']);
  expect([own.valox('install', 'shop').status, platforms()]).toEqual([0, ['platform']]);
});

test('commands started at once take turns', async () => {
  const repo = copyOf(wired);
  const runs = [
    ['update', '--ref', second],
    ['sync'],
    ['update', '--ref', first],
    ['update', '--ref', second],
    ['sync'],
  ];
  await Promise.all(
    runs.map((args) => promisify(execFile)(process.execPath, [CLI, ...args], { cwd: repo.path, env: world.env })),
  );
  expect([first, second]).toContain(readJson(repo, '.valox.json').commit);
  expect(repo.valox('check').status).toBe(0);
});
