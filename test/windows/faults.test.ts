// What goes wrong only on Windows: its search for programs, batch files, short names, held files and its shells.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, copyFileSync, existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { withLock } from '../../host/lock.ts';
import { shellLaunch } from '../../host/process/launch.ts';
import { systemProgram } from '../../host/process/programs.ts';
import { runProcess } from '../../host/process/run.ts';
import { currentComputer } from '../../host/computer.ts';
import { quoteArgument } from '../../core/text.ts';
import { scratchEnvironment } from '../../evals/harness/scratch/environment.ts';
import { buildPayload, readAnswer } from '../../protocols/payloads.ts';
import { bash, send } from '../support/hooks.ts';
import { CLI, createWorld } from '../support/world.ts';

const ECHO = 'console.log(JSON.stringify(process.argv.slice(2)));';
// No %VARIABLE%: Wine's cmd.exe, unlike that of Windows, expands what `%*` gives a second time.
const WORDS = ['a & b', '"quoted" | x', 'C:\\a b\\', '^!(x)', ''];

/** Keeps `path` from every other program until `release` is called or the time is up. */
async function hold(path, milliseconds) {
  const code = `fs.openSync(process.argv[1], 0x10000000); console.log(); setTimeout(() => {}, ${milliseconds})`;
  const holder = spawn(process.execPath, ['-e', code, path], { windowsHide: true });
  const ended = once(holder, 'exit');
  await once(holder.stdout, 'data');
  return { release: () => (holder.kill(), ended) };
}

describe.runIf(process.platform === 'win32')('in a wired repo', () => {
  let world, platform, repo;
  beforeAll(() => {
    world = createWorld();
    const hooks = [
      { command: 'npm', args: ['--version'] },
      { command: 'npx', args: ['--version'] },
      { command: './own.cjs', args: ['own'] },
    ].map((hook) => ({ type: 'command', ...hook }));
    ({ platform, repo } = world.wired(
      {
        'shared/rules/a.md': '# A\n',
        'shared/hooks/hooks.json': JSON.stringify({ hooks: { SessionStart: [{ hooks }] } }),
        'shared/scripts/check.sh': '#!/bin/sh\r\necho ran\r\n',
      },
      { files: { 'own.cjs': `#!/usr/bin/env node\n${ECHO}` }, install: ['--agents', 'claude,codex'] },
    ));
  });
  const change = (text) => platform.commit({ 'shared/rules/a.md': `# A\n\n${text}\n` });

  it('a script written here is committed with a run bit and LF', () => {
    expect(repo.git('ls-files', '--stage', '--eol', '.valox/scripts')).toMatch(/^100755 .*i\/lf +w\/lf/);
  });

  it("no command runs the repo's git.exe, and hooks start npm, npx and a script of the repo", () => {
    const planted = world.clone(repo, 'planted');
    // Valox would fail on whatever this answered.
    for (const name of ['git.exe', 'git.com', 'node.exe', 'npm.exe'])
      copyFileSync(systemProgram('hostname.exe'), join(planted.path, name));
    planted.write({ 'git.cmd': 'echo > ran', 'npx.cmd': 'echo > ran' });
    change('Planted.');
    const env = { PATH: `.;;${planted.path};${world.env.PATH}` };
    const run = (...args) => world.run(process.execPath, args, { cwd: planted.path, env });
    expect(run(CLI, 'doctor').output).toContain('is behind the platform');
    expect(run(CLI, 'update')).toMatchObject({ status: 0 });
    expect(run('.valox/valox.cjs', 'check')).toMatchObject({ status: 0 });
    const { context } = send(planted, 'claude', { name: 'session-start', source: 'startup' }, env);
    expect(context.match(/^\d+\.\d+\.\d+/gm)).toHaveLength(2);
    expect(context).toContain('["own"]');
    expect(planted.has('ran')).toBe(false);
  });

  it('a short name does not get past a guard', () => {
    const { file, args } = shellLaunch('for %I in (.valox) do @echo %~sI', currentComputer());
    const options = { cwd: repo.path, encoding: 'utf8', windowsVerbatimArguments: true, windowsHide: true };
    const short = spawnSync(file, args, options).stdout.trim();
    expect(existsSync(short)).toBe(true);
    for (const folder of [short, 'VALOX~1']) {
      const call = { kind: 'shell', tool: '', shell: 'powershell', command: `Set-Content "${folder}\\policy.json" x` };
      expect(send(repo, 'claude', { name: 'pre-tool', call }).reason, folder).toContain('self-protection');
    }
  });

  it('update waits for a held file, replaces a read-only one, and names one that stays held', async () => {
    const file = join(repo.path, 'AGENTS.md');
    change('Waited.');
    chmodSync(file, 0o444);
    const brief = await hold(file, 4000);
    expect(repo.valox('update')).toMatchObject({ status: 0 });
    await brief.release();
    expect([repo.read('AGENTS.md').includes('Waited.'), statSync(file).mode & 0o200]).toEqual([true, 0]);

    change('Never.');
    const before = repo.tree();
    const long = await hold(file, 170_000);
    const { status, output } = repo.valox('update');
    await long.release();
    expect([status, repo.tree()]).toEqual([2, before]);
    expect(output).toMatch(/Another program keeps .*AGENTS\.md open/);
  });

  it("the hook's parts share one copy of each class, so a broken profile is explained and stops only changes", () => {
    const valoxHome = world.folder('other home');
    valoxHome.write({ 'machine/profile.json': '{}' });
    const attempt = (command) =>
      send(repo, 'claude', { name: 'pre-tool', call: bash(command) }, { VALOX_HOME: valoxHome.path });
    expect(attempt('cat AGENTS.md').outcome).toBe('allow');
    expect(attempt('touch a.txt').reason).toContain('Only the user can repair it');
  });

  it('an MCP server that is npx starts through the hook', () => {
    expect(repo.hook(['mcp', '.', 'npx', '--version'], '').stdout).toMatch(/^\d+\.\d+/);
  });

  it('guards and undo hold however the path to the repo is spelled', () => {
    const other = world.clone(repo, 'Other Spelling');
    other.write({ 'Notes.txt': 'Mine.\r\n' });
    const spelled = other.path.toLowerCase();
    const attempt = (name, command) => {
      const call = { kind: 'shell', tool: '', shell: 'powershell', command };
      const input = JSON.stringify(buildPayload('claude', { name, cwd: spelled, call }));
      const { stdout } = world.run(process.execPath, [join(spelled, '.valox/hook.cjs'), 'claude', name], { input });
      return readAnswer('claude', name, stdout);
    };
    const policy = join(other.path, '.valox/policy.json').toUpperCase();
    expect(attempt('pre-tool', `Set-Content "${policy}" x`).reason).toContain('self-protection');
    expect(attempt('pre-tool', 'Remove-Item NOTES.TXT').outcome).toBe('allow');
    other.write({ 'Notes.txt': null });
    attempt('post-tool', 'Remove-Item NOTES.TXT');
    expect(other.vendored('undo')).toMatchObject({ status: 0 });
    expect(other.tree()['Notes.txt']).toBe('Mine.\r\n');
  });

  it('fleet expands a wildcard', () => {
    expect(world.valox('fleet', 'status', 'SH*', '--json').json().repos).toMatchObject([{ project: 'shop' }]);
  });
});

describe.runIf(process.platform === 'win32')('on this system', () => {
  it('a scratch home holds for a child, although Node passes on some variables unasked', async () => {
    const { home } = createWorld();
    const env = scratchEnvironment({ home, computer: currentComputer() });
    const code = 'const e = process.env; [os.homedir(), e.HOMEDRIVE + e.HOMEPATH, e.CODEX_HOME, e.APPDATA].join("|")';
    const { stdout } = await runProcess('node', ['-p', code], { cwd: home, env, timeoutMs: 60_000 });
    expect(stdout.trim().split('|')).toEqual([home, home, join(home, '.codex'), join(home, 'AppData/Roaming')]);
  });

  it('a program is stopped at its time limit', async () => {
    const options = { cwd: createWorld().root, env: process.env, timeoutMs: 1000, leavesChildren: true };
    expect(await runProcess('node', ['-e', 'setInterval(() => {}, 1000)'], options)).toMatchObject({
      stoppedBy: 'timeout',
    });
  });

  it('a batch file gets its arguments as text', async () => {
    const folder = createWorld().folder('a b');
    folder.write({ 'echo.cjs': ECHO, 'say.cmd': '@node "%~dp0echo.cjs" %*\r\n' });
    const { stdout } = await runProcess('./say', WORDS, { cwd: folder.path, env: process.env, timeoutMs: 60_000 });
    expect(stdout.trim()).toBe(JSON.stringify(WORDS));
  });

  it('a printed path arrives through cmd.exe and PowerShell', async () => {
    const folder = createWorld().folder("Jo's R&D (old)");
    folder.write({ 'echo.cjs': ECHO });
    const line = `node ${quoteArgument(join(folder.path, 'echo.cjs'))} ${quoteArgument(folder.path)}`;
    const options = { cwd: folder.path, env: process.env, timeoutMs: 120_000 };
    for (const { stdout } of [
      await runProcess(line, [], { ...options, shell: true }),
      await runProcess('pwsh', ['-NoProfile', '-Command', line], options),
    ])
      expect(stdout.trim()).toBe(JSON.stringify([folder.path.replaceAll('\\', '/')]));
  });

  it('a lock keeps a second writer out while its holder lives', async () => {
    const { path } = createWorld().folder('lock');
    const order = [];
    const turn = (name) =>
      withLock(path, async () => {
        order.push(name);
        await new Promise((resolve) => setTimeout(resolve, 300));
        order.push(name);
      });
    await Promise.all([turn('a'), turn('b')]);
    expect(order).toEqual(['a', 'a', 'b', 'b']);
  });
});
