import { dirname, join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { ALL_COMMANDS } from '../cli/all-commands.ts';
import { printLines } from '../cli/output.ts';
import { toolPath } from './support/tools.ts';
import { createWorld } from './support/world.ts';

test('a mistyped command draws a suggestion and exits 2', () => {
  const result = createWorld().valox('instal');
  expect(result.status).toBe(2);
  expect(result.stderr).toContain('Did you mean install?');
});

test('-C on a missing folder is a plain error, in JSON when asked', () => {
  const result = createWorld().valox('check', '-C', 'nowhere', '--json');
  expect(result.status).toBe(2);
  expect(result.json().error).toMatch(/nowhere, which is not a folder/);
});

test('every example in the help names a real command and real options', async () => {
  const leaves = [];
  for (const [name, load] of Object.entries(ALL_COMMANDS)) {
    const command = (await load()).default;
    leaves.push(...Object.values(command.commands ?? { command }).map((leaf) => [name, leaf]));
  }
  for (const [name, { examples, options = {}, writes }] of leaves) {
    expect(examples.length, name).toBeGreaterThan(0);
    const known = [...Object.keys(options), 'json', ...(writes ? ['dry-run'] : [])];
    for (const example of examples) {
      const own = example.slice(example.indexOf(`valox ${name}`)).replace(/"[^"]*"|'[^']*'| -- .*/g, '');
      expect(own, example).toMatch(/^valox /);
      for (const [, option] of own.matchAll(/ --([\w-]+)/g)) expect(known, example).toContain(option);
    }
  }
  expect(createWorld().valox('fleet', 'update', '--help').stdout).toContain('Examples:\n  valox fleet update');
});

test('colour is for terminals, and NO_COLOR turns it off', () => {
  const printed = (isTTY, NO_COLOR) => {
    vi.stubEnv('NO_COLOR', NO_COLOR).stubEnv('TERM', 'xterm');
    const write = vi.fn();
    printLines(['error: \x1b[2Jtheirs'], { isTTY, write });
    vi.unstubAllEnvs();
    return write.mock.calls[0][0];
  };
  expect(printed(true, '')).toBe('\x1b[31merror\x1b[39m: \\u001b[2Jtheirs\n');
  expect([printed(true, '1'), printed(false, '')]).toEqual(Array(2).fill('error: \\u001b[2Jtheirs\n'));
});

test.skipIf(!toolPath('bash'))('bash completes commands, subcommands and options', () => {
  const world = createWorld();
  const ask = (words) =>
    `COMP_WORDS=(valox ${words}); COMP_CWORD=$((\${#COMP_WORDS[@]} - 1)); _valox; echo "\${COMPREPLY[*]}"`;
  const input = [
    world.valox('completions', 'bash').stdout,
    ...['un', 'fleet i', '-C x fleet update --b'].map(ask),
  ].join('\n');
  expect(world.run(toolPath('bash'), [], { input }).stdout).toBe('uninstall\ninstall impact\n--branch\n');
});

test.skipIf(!toolPath('pwsh', 'powershell'))('PowerShell does too', () => {
  const world = createWorld();
  const ask = (line) => `(TabExpansion2 '${line}' ${line.length}).CompletionMatches.CompletionText -join ' '`;
  world.folder('.').write({
    'ask.ps1': [
      world.valox('completions', 'powershell').stdout,
      ...['valox un', 'valox fleet update --b'].map(ask),
    ].join('\n'),
  });
  const env = {
    POWERSHELL_TELEMETRY_OPTOUT: '1',
    POWERSHELL_UPDATECHECK: 'Off',
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1',
    DOTNET_ROOT: join(dirname(toolPath('pwsh', 'powershell')), '../lib/dotnet'),
  };
  expect(
    world.run(toolPath('pwsh', 'powershell'), ['-NoProfile', '-File', 'ask.ps1'], { env }).stdout.split(/\r?\n/, 2),
  ).toEqual(['uninstall', '--branch']);
});
