import { expect, test } from 'vitest';
import { effectsIn, POSIX, summary } from './describe.ts';
import { CMD, POWERSHELL } from './windows-cases.ts';

test.each(POWERSHELL)('PowerShell: %s', (command, expected) => {
  expect(summary(effectsIn('powershell', command))).toBe(expected);
});

test.each(CMD)('cmd: %s', (command, expected) => expect(summary(effectsIn('cmd', command))).toBe(expected));

test.each(['echo "a', "echo 'a", 'if (1) { a', 'a )', '@"\na', '<# a', '$a.b(1', '@{ a }', '[int', 'rm a | $b = 1'])(
  'broken PowerShell is unparsed: %s',
  (command) => expect(summary(effectsIn('powershell', command))).toBe('unparsed'),
);

test('PowerShell on Linux takes either slash', () => {
  expect(summary(effectsIn('powershell', 'rm ..\\a, /etc/b', POSIX))).toBe('delete ~/a; delete /etc/b');
});
