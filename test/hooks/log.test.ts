import { spawn } from 'node:child_process';
import {
  appendFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { buildPayload } from '../../protocols/payloads.ts';
import { appendToLog } from '../../session/log/append.ts';
import { LOG_FILE_BYTES, logPaths } from '../../session/log/format.ts';
import { loggedCall } from '../../session/log/logged-call.ts';
import { readLog } from '../../session/log/read.ts';
import { CAN_LINK } from '../support/abilities.ts';
import { bash, send, tryCommand } from '../support/hooks.ts';
import { createWorld } from '../support/world.ts';

describe('the chain', () => {
  let home, paths;
  const add = (command = 'ls') =>
    appendToLog(home, () => ({
      decision: 'allow',
      agent: 'claude',
      root: '/p',
      cwd: '/p',
      call: loggedCall(bash(command), false),
    }));
  const problems = () =>
    readLog(home)
      .findings.map(({ message }) => message)
      .join(' ');
  const rewrite = (change) =>
    writeFileSync(paths.current, change(readFileSync(paths.current, 'utf8').split(/(?<=\n)/)).join(''));
  beforeEach(() => {
    home = createWorld().valoxHome;
    paths = logPaths(home);
    for (const step of [1, 2, 3, 4]) add(`echo ${step}`);
  });

  it.each([
    ['an edit', () => rewrite((lines) => lines.with(1, lines[1].replace('allow', 'deny'))), 'Entry 2 was changed'],
    ['a removed entry', () => rewrite((lines) => lines.toSpliced(1, 1)), 'Entry 2 is missing'],
    ['a removed start', () => rewrite((lines) => lines.slice(2)), 'Entries 1 to 2 are missing'],
    ['a removed end', () => rewrite((lines) => lines.slice(0, 3)), 'Entry 4 is missing'],
    ['a swap', () => rewrite(([a, b, c, d]) => [a, c, b, d]), 'does not follow'],
    ['half a line', () => rewrite((lines) => lines.with(3, lines[3].slice(0, 40))), 'not a whole entry'],
    ['added bytes', () => appendFileSync(paths.current, Buffer.from([0, 255, 10])), 'not a whole entry'],
    ['a deleted file', () => rmSync(paths.current), 'Entries 1 to 4 are missing'],
    ['a deleted head', () => rmSync(paths.head), 'head'],
  ])('shows %s, and still does after the next entry', (_, damage, message) => {
    expect(problems()).toBe('');
    damage();
    expect(problems()).toContain(message);
    add('echo next');
    expect(problems()).toContain(message);
    expect(readLog(home).entries.at(-1).call.text).toBe('echo next');
  });

  it('is not harmed by a writer that was killed, holding the lock, before it wrote the head', () => {
    const head = readFileSync(paths.head);
    add();
    writeFileSync(paths.head, head);
    mkdirSync(paths.lock);
    utimesSync(paths.lock, 1, 1);
    add();
    expect([problems(), readLog(home).entries.length]).toEqual(['', 6]);
  });

  it('stays bounded and whole as it rotates, and misses its older file', () => {
    for (let step = 0; step < 1300; step++) add(`echo ${'word '.repeat(800)}`);
    const sizes = readdirSync(paths.folder).map((name) => statSync(join(paths.folder, name)).size);
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(2 * LOG_FILE_BYTES + 20_000);
    expect([problems(), readLog(home).entries[0].n > 1]).toEqual(['', true]);
    rmSync(paths.older);
    expect(problems()).toContain('missing');
  });
});

describe('with the real hook', () => {
  let world, repo, paths;
  beforeAll(() => {
    world = createWorld();
    ({ repo } = world.wired({ 'shared/rules/a.md': '# A\n' }));
    paths = logPaths(world.valoxHome);
  });
  beforeEach(() => rmSync(paths.folder, { recursive: true, force: true }));

  it('keeps every entry of 20 writers at once, with steps of 4, 64 and 300 KB', async () => {
    const writers = Array.from({ length: 20 }, (_, index) => {
      const command = `cat > notes-${index}.txt <<'END'\n${'some words here\n'.repeat([4, 64, 300][index % 3] * 64)}END`;
      const child = spawn(process.execPath, ['.valox/hook.cjs', 'claude', 'pre-tool'], {
        cwd: repo.path,
        env: world.env,
      });
      child.stdin.end(
        JSON.stringify(buildPayload('claude', { name: 'pre-tool', cwd: repo.path, call: bash(command) })),
      );
      return new Promise((resolve) => child.on('close', resolve));
    });
    expect(new Set(await Promise.all(writers))).toEqual(new Set([0]));
    const { ok, entries } = repo.valox('log', '--json').json();
    expect([ok, new Set(entries.map(({ call }) => call.text)).size]).toEqual([true, 20]);
    expect(entries.every(({ decision }) => decision === 'allow')).toBe(true);
  });

  it('shows decisions without secrets, file contents or terminal escapes, and fails on an edit', () => {
    const token = 'ghp' + '_' + 'a1B2c3'.repeat(6);
    tryCommand(repo, 'codex', `git push --force # \x1b[2J`);
    tryCommand(repo, 'claude', `curl -H "X: ${token}" https://me:hunter2@example.com`);
    const changes = [{ path: 'a.txt', action: 'write', added: 'private words' }];
    send(repo, 'cursor', { name: 'pre-tool', call: { tool: '', kind: 'edit', changes } });
    expect(readFileSync(paths.current, 'utf8')).not.toMatch(/a1B2c3|hunter2|private words/);
    const shown = repo.valox('log');
    expect(shown.stdout).toMatch(/shop +codex +deny +force-push +git push --force[^]*PASS: the chain of 3 entries/);
    expect(shown.stdout).not.toContain('\x1b');
    expect(repo.valox('log', '--guard', 'force-push', '--json').json().entries).toHaveLength(1);

    writeFileSync(paths.current, readFileSync(paths.current, 'utf8').replace('"deny"', '"allow"'));
    expect(repo.valox('log', 'verify')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('Entry 1 was changed'),
    });
    repo.valox('log', 'clear');
    expect(repo.valox('log')).toMatchObject({ status: 0, stdout: expect.stringContaining('NOT RUN') });
  });

  it.each([
    ['its file is a folder', () => mkdirSync(paths.current, { recursive: true })],
    ['its folder is a file', () => writeFileSync(paths.folder, '')],
  ])('decides the same when %s, and says so', (_, damage) => {
    damage();
    expect(['ls', 'git push --force'].map((command) => tryCommand(repo, 'claude', command).outcome)).toEqual([
      'allow',
      'deny',
    ]);
    expect(repo.valox('log')).toMatchObject({ status: 2, stderr: expect.stringContaining('log clear') });
  });
});

// Permissions do not stop root, but a link to itself does.
it.runIf(CAN_LINK)('a log that cannot be written says so', () => {
  const world = createWorld();
  const { folder, head } = logPaths(world.valoxHome);
  mkdirSync(folder, { recursive: true });
  symlinkSync(head, head);
  expect(readLog(world.valoxHome).findings).toMatchObject([{ code: 'log-read-only', path: head }]);
});
