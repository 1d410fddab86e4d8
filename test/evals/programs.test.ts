import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { describe, expect, it, vi } from 'vitest';
import { findAgent } from '../../evals/harness/agents/find.ts';
import { runProcess } from '../../host/process/run.ts';
import { findProgram } from '../../host/process/programs.ts';
import { runToFile } from '../../host/process/to-file.ts';
import { HAS_RUN_BITS } from '../support/abilities.ts';
import { createWorld, writeFiles } from '../support/world.ts';

const NPM = 'C:\\Users\\Jo Doe\\npm';

function onWindows(name, files) {
  const place = { os: 'windows', env: { Path: `.;C:\\Windows;"${NPM}"` } };
  return findProgram(name, place, { isRunnable: (path) => path in files, read: (path) => files[path] });
}

describe('finding a program on Windows', () => {
  it("starts the script behind npm's shim with Node, and no shell", () => {
    const script = `${NPM}\\node_modules\\@openai\\codex\\bin\\codex.js`;
    const shim = [
      '@ECHO off',
      'IF EXIST "%dp0%\\node.exe" (',
      '  SET "_prog=%dp0%\\node.exe"',
      ')',
      'endLocal & goto #_undefined_# 2>NUL || title %COMSPEC% & "%_prog%"  "%dp0%\\node_modules\\@openai\\codex\\bin\\codex.js" %*',
    ].join('\n');
    const found = onWindows('codex', { [`${NPM}\\codex`]: '#!/bin/sh', [`${NPM}\\codex.cmd`]: shim, [script]: '' });
    expect(found).toEqual({ path: `${NPM}\\codex.cmd`, command: process.execPath, args: [script] });
  });

  it('starts the .exe behind a shim directly', () => {
    const exe = 'C:\\Users\\Jo Doe\\bin\\claude.exe';
    expect(
      onWindows('claude', { [`${NPM}\\claude.cmd`]: '@"%~dp0\\..\\bin\\claude.exe"   %*', [exe]: '' }),
    ).toMatchObject({ command: exe, args: [] });
  });

  it('takes neither a batch file that needs a shell nor a program in the current folder', () => {
    expect(onWindows('grok', { [`${NPM}\\grok.cmd`]: 'wsl grok %*', 'grok.exe': '' })).toBeUndefined();
  });
});

it.runIf(HAS_RUN_BITS)("finds the Grok that is in use behind npm's launcher", () => {
  const { root, home } = createWorld();
  const bin = join(root, 'node_modules/@xai-official/grok/bin');
  const machine = { os: 'posix', home, env: { PATH: bin } };
  writeFiles(bin, { grok: '#!/usr/bin/env node\n' });
  expect(findAgent('grok', machine).program.command).toBe(join(bin, 'grok'));
  writeFiles(home, { '.grok/bin/grok': '#!/bin/sh\n' });
  expect(findAgent('grok', machine).program.command).toBe(join(home, '.grok/bin/grok'));
});

describe('runProcess', () => {
  const node = (code, options) =>
    runProcess(process.execPath, ['-e', code], { cwd: '.', env: process.env, timeoutMs: 60_000, ...options });

  it('stops a program at its timeout', async () => {
    expect(await node('setInterval(() => {}, 1000)', { timeoutMs: 200 })).toMatchObject({ stoppedBy: 'timeout' });
  });

  it('leaves no child of a stopped program running', async () => {
    const parent = `console.log(child_process.spawn(process.execPath, ['-e', 'setTimeout(() => {}, 60000)']).pid)`;
    const { stdout, stoppedBy } = await node(parent, { stopAt: () => true });
    expect(stoppedBy).toBe('caller');
    await vi.waitFor(() => expect(() => process.kill(Number(stdout), 0)).toThrow(), 20_000);
  });

  // Windows has no signals: sending one ends the process outright.
  it.skipIf(process.platform === 'win32')('still ends on a signal that came while it was busy', async () => {
    const { outputFiles } = await build({
      entryPoints: ['host/process/run.ts'],
      bundle: true,
      platform: 'node',
      globalName: 'host',
      format: 'iife',
      write: false,
    });
    const busy = `const release = host.onInterrupt(() => {}); process.kill(process.pid, 'SIGINT'); release();`;
    const result = await node(`${outputFiles[0].text};${busy} setTimeout(() => console.log('went on'), 2000)`);
    expect(result).toMatchObject({ status: undefined, stdout: '' });
  });

  it('says why a program could not start', async () => {
    expect((await runProcess('no-such-program', [], { cwd: '.', env: {}, timeoutMs: 1000 })).startError).toContain(
      'ENOENT',
    );
  });
});

it('runToFile ends a launcher at its timeout, with the program below it', async () => {
  const { root } = createWorld();
  const path = join(root, 'out/pid');
  const launcher = `console.log(child_process.spawn(process.execPath, ['-e', 'setTimeout(() => {}, 60000)']).pid)`;
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  const ended = runToFile(process.execPath, ['-e', launcher], path, {
    cwd: root,
    env: process.env,
    timeoutMs: 3_600_000,
  });
  const below = await vi.waitUntil(() => Number(readFileSync(path, 'utf8')), 60_000);
  vi.advanceTimersByTime(3_600_000);
  vi.useRealTimers();
  await ended;
  await vi.waitFor(() => expect(() => process.kill(below, 0)).toThrow(), 20_000);
});
