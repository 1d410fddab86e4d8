import { expect, test } from 'vitest';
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
