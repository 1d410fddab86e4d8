import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parsePowerShell } from '../../guards/effects/powershell/parse.ts';
import { toolPath } from '../support/tools.ts';
import { PUBLIC_DATA } from '../support/world.ts';
import { POWERSHELL } from './windows-cases.ts';

const pwsh = toolPath('pwsh', 'powershell');

const KEYWORD = /^(if|elseif|else|do|while|try|switch|function|class|enum|return|foreach)$/;

function realParser(scripts) {
  const home = mkdtempSync(join(tmpdir(), 'valox-pwsh-'));
  const env = {
    HOME: home,
    SystemRoot: process.env.SystemRoot,
    PATH: process.env.PATH,
    POWERSHELL_TELEMETRY_OPTOUT: '1',
    POWERSHELL_UPDATECHECK: 'Off',
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1',
  };
  const input = JSON.stringify(scripts).replace(
    /[^ -~]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  try {
    const args = ['-NoProfile', '-NonInteractive', '-File', join(import.meta.dirname, 'list-commands.ps1')];
    return JSON.parse(execFileSync(pwsh, args, { input, env, encoding: 'utf8', maxBuffer: 2 ** 28 }));
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}

function constant(node) {
  if (node?.type === 'string')
    return node.parts.every((part) => constant(part) !== undefined) ? node.parts.map(constant).join('') : undefined;
  return node?.type === 'text' ? node.text : undefined;
}

function commandNames(node) {
  if (typeof node !== 'object' || node === null) return [];
  const name = node.type === 'command' && constant(node.words[0]);
  return [...(name ? [name] : []), ...Object.values(node).flatMap(commandNames)];
}

/** The scripts that PowerShell accepts and in which we find other commands than it does. */
function disagreements(scripts) {
  const answers = realParser(scripts);
  expect(answers.filter(({ valid }) => valid).length).toBeGreaterThan(50);
  return scripts.flatMap((script, at) => {
    // Inside plain parentheses PowerShell takes a keyword for the name of a command, which then fails to run.
    if (!answers[at].valid || answers[at].names.some((name) => KEYWORD.test(name))) return [];
    const theirs = answers[at].names.sort().join(' ');
    let ours;
    try {
      ours = commandNames(parsePowerShell(script)).sort().join(' ');
    } catch (error) {
      ours = error.message;
    }
    return ours === theirs ? [] : [JSON.stringify({ script, ours, theirs })];
  });
}

test.skipIf(!pwsh)('we find the same commands as the real parser in our cases and in real commands', () => {
  const shared = ['guard-cases.jsonl', 'real-commands.jsonl']
    .map((name) => join(PUBLIC_DATA, name))
    .filter((path) => existsSync(path))
    .flatMap((path) => readFileSync(path, 'utf8').trim().split('\n'))
    .map((line) => JSON.parse(line))
    .filter(({ shell }) => shell === 'powershell');
  expect(disagreements([...POWERSHELL.map(([command]) => command), ...shared.map(({ command }) => command)])).toEqual(
    [],
  );
});

const SHAPES = [
  '_; _',
  '_ | _',
  '_ && _',
  'a (_)',
  'a $(_)',
  'a @(_) -b',
  'a {_}',
  '& {_}',
  'a -b:(_)',
  'a b,(_)',
  'a x$(_)y',
  'a "x $(_) y"',
  "a 'x;y' (_)",
  '$x = _',
  '$x.y += _',
  '(_).a.b(1, (_))',
  '$x[(_)]',
  '@{ a = _\n b = _ }',
  '[int](_) + 1 -eq (_)',
  '$x ? (_) : (_)',
  '-not (_)',
  'if (_) { _ }\nelseif (_) { _ } else { _ }',
  'foreach ($x in _) { _ }',
  'do { _ } while (_)',
  'try { _ } catch [a], [b] { _ }',
  'switch (_) { 1 { _ } { _ } { _ } }',
  'function f([a()]$x = (_)) { _ }',
  '{ [CmdletBinding()] param($x) _ }',
  'class C { [int] $n; [void] M($x) { _ } }',
  'enum E { A; B = 2 }\n_',
  'return _',
  '_ # b\n_',
  '<# b #> _',
  'a `\n (_) 2>&1',
  '_ |\n _',
  '_\n| _',
  '@"\n" $(_)\n"@',
  "@'\n' $(b)\n'@ | _",
];
const LEAVES = [
  'b',
  'c -d e',
  '.\\f.ps1',
  "& 'g h' i",
  'j "k""l" `; m',
  'n a#b',
  '7z x',
  '$y',
  '1..3',
  '% p',
  'q --r=s @t',
];

function expand(choices, depth) {
  const choice = choices.pop() ?? 0;
  if (depth === 0 || choice % 4 === 0) return LEAVES[choice % LEAVES.length];
  return SHAPES[(choice >> 2) % SHAPES.length].replaceAll('_', () => expand(choices, depth - 1));
}

test.skipIf(!pwsh)('we find the same commands as the real parser in generated scripts', () => {
  const choices = fc.sample(fc.noBias(fc.array(fc.nat(9999), { minLength: 30, maxLength: 30 })), {
    seed: 7,
    numRuns: 1500,
  });
  expect(disagreements(choices.map((each) => expand(each, 3)))).toEqual([]);
});
