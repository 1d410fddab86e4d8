import { spawnSync } from 'node:child_process';
import { copyFileSync, existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { childEnvironment, planLaunch } from '../../host/process/launch.ts';
import { send } from '../support/hooks.ts';
import { CLI, createWorld, PROJECT_ROOT } from '../support/world.ts';

const NODE = 'C:\\Program Files\\nodejs';
const CMD = 'C:\\Windows\\System32\\cmd.exe';
const npmLauncher = (name) =>
  [
    'SET "NODE_EXE=%~dp0\\node.exe"',
    `SET "${name.toUpperCase()}_CLI_JS=%~dp0\\node_modules\\npm\\bin\\${name}-cli.js"`,
    `"%NODE_EXE%" "%${name.toUpperCase()}_CLI_JS%" %*`,
  ].join('\n');
const FILES = {
  'C:\\repo\\git.exe': '',
  'C:\\repo\\lint.cmd': '',
  'C:\\repo\\check.sh': '#!/bin/sh\n',
  'C:\\repo\\check.mjs': '#!/usr/bin/env node\n',
  'C:\\repo\\notes.txt': 'Notes',
  'git.exe': '',
  'bin\\git.exe': '',
  '\\bin\\git.exe': '',
  'C:\\Git\\cmd\\git.exe': '',
  'C:\\Git\\bin\\bash.exe': '',
  'C:\\Git\\cmd\\tool.bat': 'set A=1\npython "%~dp0tool.py" %*',
  'C:\\Git\\cmd\\tool.py': '',
  [`${NODE}\\node.exe`]: '',
  ...Object.fromEntries(
    ['npm', 'npx'].flatMap((name) => [
      [`${NODE}\\${name}`, '#!/usr/bin/env bash'],
      [`${NODE}\\${name}.cmd`, npmLauncher(name)],
      [`${NODE}\\node_modules\\npm\\bin\\${name}-cli.js`, ''],
    ]),
  ),
};
const WINDOWS = { os: 'windows', cwd: 'C:\\repo', env: { Path: `;.;bin;\\bin;C:bin;C:\\Git\\cmd;"${NODE}"` } };

function launched(name, ...args) {
  const launch = planLaunch(name, args, WINDOWS, { isRunnable: (path) => path in FILES, read: (path) => FILES[path] });
  return [launch.file, ...launch.args];
}

describe('on Windows', () => {
  const text = 'a & b "%PATH%"\nc';
  it.each([
    ['git', ['C:\\Git\\cmd\\git.exe']],
    ['npm', [`${NODE}\\node.exe`, `${NODE}\\node_modules\\npm\\bin\\npm-cli.js`]],
    ['npx.cmd', [`${NODE}\\node.exe`, `${NODE}\\node_modules\\npm\\bin\\npx-cli.js`]],
    ['./git.exe', ['C:\\repo\\git.exe']],
    ['./check.sh', ['C:\\Git\\bin\\bash.exe', 'C:\\repo\\check.sh']],
    ['C:/repo/check.mjs', [`${NODE}\\node.exe`, 'C:\\repo\\check.mjs']],
  ])('%s starts with no shell, and its arguments as they are', (name, expected) => {
    expect(launched(name, text)).toEqual([...expected, text]);
  });

  it.each([
    ['plain', 'plain'],
    ['', '""'],
    ['a&b', '"a&b"'],
    ['" & calc & "', '""" & calc & """'],
    ['a\\"b', '"a\\\\""b"'],
    ['a b\\', '"a b\\\\"'],
    ['%PATH%', '"%%cd:~,%PATH%%cd:~,%"'],
  ])("any other batch file gets %s as text, through the system's own cmd.exe", (word, quoted) => {
    const command = launched('tool', word);
    expect([command[0], command.at(-1)]).toEqual([CMD, `"C:\\Git\\cmd\\tool.bat ${quoted}"`]);
  });

  it.each([
    [['lint'], 'not on PATH outside the repo'],
    [['./notes.txt'], 'has no #! line'],
    [['./absent'], 'is not there'],
    [['./lint', 'a\nb'], 'line break'],
  ])('says why %s cannot start', (command, reason) => {
    expect(() => launched(...command)).toThrow(reason);
  });

  it('keeps children out of the working folder too', () => {
    const confined = { NoDefaultCurrentDirectoryInExePath: '1' };
    expect(childEnvironment(WINDOWS)).toEqual({ ...confined, PATH: `C:\\Git\\cmd;${NODE}` });
    expect(childEnvironment(WINDOWS, true)).toEqual({ ...confined, ...WINDOWS.env });
  });
});

it('never leaves a child an empty PATH, which means the working folder', () => {
  expect(childEnvironment({ os: 'posix', env: { PATH: '.:bin' } }).PATH).toBe('/usr/bin:/bin');
});

describe.skipIf(process.platform === 'win32')('with programs planted in a repo', () => {
  const planted = '#!/bin/sh\necho "$0" >> "$HOME/ran"\nexit 1\n';
  const names = ['git', 'git-upload-pack', 'node', 'bash', 'claude', 'codex'];
  const files = Object.fromEntries(
    ['', 'bin/', 'node_modules/.bin/'].flatMap((folder) => names.map((name) => [folder + name, planted])),
  );

  it('no command or hook runs one, and a hook that names a script of the repo still does', () => {
    const world = createWorld();
    const hooks = [
      { command: 'node', args: ['-p', '"From node"'] },
      { command: './own.sh', args: [] },
      { command: 'echo From bash' },
    ].map((hook) => ({ type: 'command', ...hook }));
    const { platform, repo } = world.wired(
      {
        'shared/rules/a.md': '# A\n',
        'shared/hooks/hooks.json': JSON.stringify({ hooks: { SessionStart: [{ hooks }] } }),
      },
      { files: { ...files, 'own.sh': '#!/bin/sh\necho From the repo\n' } },
    );
    platform.commit({ 'shared/rules/b.md': '# B\n' });
    const PATH = ['', '.', 'bin', join(repo.path, 'node_modules/.bin'), world.env.PATH].join(delimiter);
    const run = (cwd, ...args) => world.run(process.execPath, args, { cwd, env: { PATH } });

    expect(run(repo.path, '.valox/valox.cjs', 'check').status).toBe(0);
    expect(run(join(repo.path, 'bin'), CLI, 'doctor').output).toContain('rule b added');
    expect(run(world.root, CLI, '-C', repo.path, 'update', '--source', `file://${platform.path}`).status).toBe(0);
    expect(run(world.root, CLI, 'fleet', 'sync', repo.path).status).toBe(0);
    const { context } = send(repo, 'claude', { name: 'session-start', source: 'startup' }, { PATH });
    for (const line of ['From node', 'From the repo', 'From bash']) expect(context).toContain(line);
    expect(existsSync(join(world.home, 'ran'))).toBe(false);
  });

  it("a home that is a repo keeps the person's own programs", () => {
    const world = createWorld();
    const home = world.repo('home', { 'bin/git': planted, 'node_modules/.bin/git': planted });
    const PATH = ['node_modules/.bin', 'bin'].map((folder) => join(home.path, folder)).join(delimiter);
    world.run(process.execPath, [CLI, 'init', '../platform'], { cwd: home.path, env: { PATH } });
    expect(new Set(home.read('ran').trim().split('\n'))).toEqual(new Set([join(home.path, 'bin/git')]));
  });
});

it('the linter forbids every other way to start a program', () => {
  const ways = [
    "import { spawn } from 'node:child_process';",
    "import { simpleGit } from 'simple-git';",
    "export * from 'cross-spawn';",
    "await import('execa');",
    "require('child_process');",
    "process.getBuiltinModule('node:child_process');",
  ];
  const project = createWorld().folder('project');
  project.write({ 'host/other.ts': ways.join('\n'), 'host/process/start.ts': ways[0], 'scripts/lint-rules.mjs': '' });
  for (const file of ['.oxlintrc.json', 'scripts/lint-rules.mjs'])
    copyFileSync(join(PROJECT_ROOT, file), join(project.path, file));
  const oxlint = join(PROJECT_ROOT, 'node_modules/oxlint/bin/oxlint');
  const { stdout } = spawnSync(process.execPath, [oxlint, '--format=unix', 'host'], { cwd: project.path });
  const found = String(stdout).match(/^\S+?:\d+(?=.*one-way-to-start)/gm);
  expect(found.sort()).toEqual(ways.map((_, at) => `host/other.ts:${at + 1}`));
});
