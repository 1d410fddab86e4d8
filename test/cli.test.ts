import { dirname, join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { ALL_COMMANDS } from '../cli/all-commands.ts';
import { printLines } from '../cli/reports/output.ts';
import { HAS_UNIX_TOOLS } from './support/abilities.ts';
import { toolPath } from './support/tools.ts';
import { CLI, createWorld } from './support/world.ts';

test.each([
  ['instal', 'Did you mean "install"'],
  ['help instal', 'Did you mean "install"'],
  ['instal --help', 'Did you mean "install"'],
  ['fleet staus', 'Did you mean status?'],
  ['log verfy', 'Did you mean "verify"'],
  ['profile alow shop', 'Did you mean "allow"'],
  ['sync --froce', 'Did you mean --force?'],
  ['--source rules install', "unknown option '--source'"],
  ['log --decision dney', 'Did you mean "deny"'],
  ['completions bsh', 'Did you mean "bash"'],
  ['install --source=', 'an empty value'],
])('the slip in `%s` is named, in JSON too', (line, hint) => {
  const result = createWorld().valox(...line.split(' '), '--json');
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining(hint) });
  expect(result.json()).toMatchObject({ ok: false, error: expect.stringContaining(hint) });
});

test("a repo's own copy suggests the commands that it passes on", () => {
  const { stderr } = createWorld().run(process.execPath, [join(dirname(CLI), 'valox.cjs'), 'updaet']);
  expect(stderr).toContain('Did you mean "update"');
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

test('the help lists every command under a task, the everyday ones first', () => {
  const { stdout } = createWorld().valox('--help');
  expect(stdout).toMatch(/\nEvery day:\n {2}install +Wire[^]*\nMany repos:\n {2}adopt /);
  expect(stdout).not.toContain('Commands:');
  for (const name of Object.keys(ALL_COMMANDS)) expect(stdout).toContain(`\n  ${name} `);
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

test.runIf(process.platform === 'linux' && toolPath('script'))('NO_COLOR holds for the live view too', () => {
  const world = createWorld();
  world.wired({ 'shared/rules/a.md': 'A.\n' });
  const isColoured = (NO_COLOR) => {
    const command = `"${process.execPath}" "${CLI}" fleet status`;
    const { stdout } = world.run(toolPath('script'), ['-qec', command, '/dev/null'], {
      env: { TERM: 'xterm', NO_COLOR },
    });
    return /\x1b\[3\dm/.test(stdout);
  };
  expect([isColoured(''), isColoured('1')]).toEqual([true, false]);
});

const TYPED = ['uni', 'fleet i', '-C x fleet update --b', 'fleet update --dr', 'log --la'];
const OFFERED = ['uninstall', 'impact install', '--branch', '--dry-run', '--last'];

/** How each shell is asked what it offers after `valox WORDS`. */
const ASK = {
  bash: (words) =>
    `COMP_WORDS=(valox ${words}); COMP_CWORD=$((\${#COMP_WORDS[@]} - 1)); _valox; echo "\${COMPREPLY[*]}"`,
  zsh: (words) => `COMP_WORDS=(valox ${words}); COMP_CWORD=$(($#COMP_WORDS - 1)); echo $(compgen -F _valox -- '')`,
  fish: (words) => `echo (complete -C 'valox ${words}')`,
};

for (const [shell, ask] of Object.entries(ASK)) {
  test.runIf(toolPath(shell) && HAS_UNIX_TOOLS)(`${shell} completes commands, subcommands and options`, () => {
    const world = createWorld();
    world.folder('.').write({ ask: [world.valox('completions', shell).stdout, ...TYPED.map(ask)].join('\n') });
    const lines = world.run(toolPath(shell), ['ask']).stdout.trim().split('\n');
    expect(lines.map((line) => line.split(' ').sort().join(' '))).toEqual(OFFERED);
  });
}

test.skipIf(!toolPath('pwsh', 'powershell'))('PowerShell does too', () => {
  const world = createWorld();
  const ask = (line) => `(TabExpansion2 '${line}' ${line.length}).CompletionMatches.CompletionText -join ' '`;
  world.folder('.').write({
    'ask.ps1': [
      world.valox('completions', 'powershell').stdout,
      ...['valox uni', 'valox fleet update --b'].map(ask),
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
