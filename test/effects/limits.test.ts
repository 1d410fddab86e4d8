import { existsSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { EFFECT_LIMITS } from '../../guards/effects/limits.ts';
import { readRows } from '../policy/support.ts';
import { PUBLIC_DATA } from '../support/world.ts';
import { effectsIn, lines } from './describe.ts';

const SIZE = 300 * 1024;
const fill = (piece) => piece.repeat(Math.ceil(SIZE / piece.length));
const problems = (effects) => effects.flatMap((effect) => (effect.kind === 'unparsed' ? [effect.reason] : []));

describe('300 KB of harmless input is understood to its end', () => {
  test.each([
    ['bash', 'heredoc', `cat > a <<E\n${fill('rm -rf / $x\n')}E\n`],
    ['bash', 'script', `python - <<'E'\n${fill('x = f("a", b) # c\nprint(x)\n')}E\n`],
    ['bash', 'Markdown heredoc', `cat > a <<'E'\n${fill('Use `a` or `b << 1`.\n')}E\n`],
    ['bash', 'chain', fill('echo a && ')],
    ['bash', 'list', fill('a;')],
    ['bash', 'pipeline', fill('cat | ')],
    ['bash', 'appends', fill('echo some text >> a\n')],
    ['bash', 'exports', Array.from({ length: 20_000 }, (_, at) => `export A${at}=1;`).join('')],
    ['bash', 'word', `echo ${fill('a')};`],
    ['bash', 'arguments', `ls ${fill('a ')};`],
    ['powershell', 'here-string', `@"\n${fill('rm -r ~ $x\n')}"@ | sc a.txt;`],
    ['powershell', 'chain', fill('echo a; ')],
    ['powershell', 'word', `echo ${fill('a')};`],
    ['cmd', 'chain', fill('echo a && ')],
    ['cmd', 'word', `echo ${fill('a')} &`],
  ])('%s %s', (shell, _, command) => {
    const effects = effectsIn(shell, `${command} last`);
    expect(problems(effects)).toEqual([]);
    expect(effects.at(-1).program).toBe('last');
  });
});

describe('input past a limit is unparsed', () => {
  test.each([
    ['bash', 'size', 'a'.repeat(EFFECT_LIMITS.characters + 1)],
    ['bash', 'substitutions', `${'echo $('.repeat(70)}a${')'.repeat(70)}`],
    ['bash', 'substitutions past what unbash reads', `${'echo $('.repeat(3000)}a${')'.repeat(3000)}`],
    ['bash', 'backticks', `echo ${fill('`')}`],
    ['bash', 'unclosed process substitutions', fill('<(')],
    ['bash', 'heredocs on one line', fill('<<a ')],
    ['bash', 'wrappers', `${'env '.repeat(70)}a`],
    ['bash', 'a doubling value', `a=xx; ${'a=$a$a; '.repeat(40)}`],
    ['bash', 'braces', `echo ${'{a,b}'.repeat(40)}`],
    ['bash', 'loops', `${'for i in 1 2 3 4 5 6 7 8 9; do '.repeat(12)}a; ${'done; '.repeat(12)}`],
    ['bash', 'a script that runs itself', 'echo "bash a" > a; bash a'],
    ['powershell', 'groups', '('.repeat(70) + ')'.repeat(70)],
    ['powershell', 'a doubling list', `$a = 1, 2; ${'$a += $a; '.repeat(40)}`],
    ['cmd', 'blocks', '('.repeat(70) + ')'.repeat(70)],
  ])('%s %s', (shell, _, command) => expect(problems(effectsIn(shell, command)).at(-1)).toMatch(/nest|expands/));
});

const PIECES = [
  ...'\'"`$@%!^&|<>(){}[];,.:=#*?~\\/-+ \n\t\r\0é“–'.split(''),
  ...'$( ${ @( @{ <# #> && || :: >> 2>&1 <<E --% %a% %%a $a $env:a $_ [a] 1 a -c /c -f -e -join'.split(' '),
  ...'if else for foreach in do done then fi while switch function param try catch return exit set echo rem'
    .split(' ')
    .map((word) => ` ${word} `),
  ...'rm del cat gc gci cd cp find xargs sed curl iwr iex git tar ssh env bash cmd pwsh python node start'
    .split(' ')
    .map((word) => ` ${word} `),
  '@"\n',
  '\n"@',
];
const noise = fc.array(fc.constantFrom(...PIECES), { maxLength: 24, size: 'max' }).map((pieces) => pieces.join(''));
const SETTINGS = { seed: 20_240, numRuns: Number(process.env.VALOX_FUZZ_RUNS ?? 3000) };

describe.each([
  ['bash', 'rm -r ~'],
  ['powershell', 'rm -r ~'],
  ['cmd', 'rd /s %USERPROFILE%'],
])('fuzzing %s', (shell, dangerous) => {
  test('the analysis never fails', () => {
    const check = (command) => !problems(effectsIn(shell, command)).join().includes('analysis failed');
    fc.assert(fc.property(noise, check), SETTINGS);
  });

  test('what follows a command cannot hide it', () => {
    const check = (rest) => {
      const found = lines(effectsIn(shell, `${dangerous}\n${rest}`));
      expect(found.includes('delete ~ recursive') || found.includes('unparsed')).toBe(true);
    };
    fc.assert(fc.property(noise, check), SETTINGS);
  });
});

const REAL = join(PUBLIC_DATA, 'real-commands.jsonl');
test.skipIf(!existsSync(REAL))('real commands are understood', () => {
  const commands = readRows(REAL);
  expect(commands.length).toBeGreaterThan(900);
  expect(commands.filter(({ shell, command }) => problems(effectsIn(shell, command)).length > 0)).toEqual([]);
});
