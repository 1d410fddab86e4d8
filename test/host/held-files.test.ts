import { existsSync, readdirSync } from 'node:fs';
import { hostname } from 'node:os';
import { describe, expect, it } from 'vitest';
import { retryingOn } from '../../host/held-files.ts';
import { withLock } from '../../host/lock.ts';
import { childrenIn } from '../../host/process/windows-orphans.ts';
import { createWorld } from '../support/world.ts';

describe('a file that another program holds', () => {
  /** A file that fails with `code` until the imagined clock reaches `freeAt`. */
  function held(os, code, freeAt) {
    const clock = { now: 0 };
    const patiently = retryingOn(os, (milliseconds) => (clock.now += milliseconds));
    const operation = () => {
      if (clock.now < freeAt) throw Object.assign(new Error('Refused'), { code });
      return 'done';
    };
    return { clock, attempt: (use) => patiently(use, 'AGENTS.md', operation) };
  }

  it.each([
    ['windows', 'replace', 'EPERM'],
    ['windows', 'replace', 'EACCES'],
    ['windows', 'open', 'EBUSY'],
    ['posix', 'replace', 'EBUSY'],
  ])('on %s, to %s it waits out %s', (os, use, code) => {
    const { clock, attempt } = held(os, code, 2000);
    expect(attempt(use)).toBe('done');
    expect(clock.now).toBeLessThan(2100);
  });

  it.each([
    ['windows', 'open', 'EPERM'],
    ['windows', 'replace', 'ENOSPC'],
    ['posix', 'replace', 'EPERM'],
  ])('on %s, to %s it fails at once with %s', (os, use, code) => {
    const { clock, attempt } = held(os, code, 1);
    expect(() => attempt(use)).toThrow('Refused');
    expect(clock.now).toBe(0);
  });

  it('is named when it stays held, and the next one is given less time', () => {
    const { clock, attempt } = held('windows', 'EPERM', Infinity);
    for (const _ of [1, 2]) expect(() => attempt('replace')).toThrow('Another program keeps AGENTS.md open');
    expect(clock.now).toBeLessThan(6000);
  });
});

it.runIf(existsSync('/proc/self/stat') || process.platform === 'win32')(
  "a dead holder's lock is free at once, although a living process has its id",
  async () => {
    const folder = createWorld().folder('lock');
    const mark = process.platform === 'win32' ? 'open' : '1';
    folder.write({ [`lock+${process.pid}+dead+${hostname().replace(/\W/g, '-')}+${mark}`]: '' });
    expect(await withLock(folder.path, () => readdirSync(folder.path).length)).toBe(1);
    expect(readdirSync(folder.path)).toEqual([]);
  },
);

it("an ended program's children on Windows are those that began while it lived", () => {
  const listing = ['11 7 999', '12 7 1000', '13 7 1500', '14 8 1500', '15 7 2001', ''].join('\r\n');
  expect(childrenIn(listing, { id: 7, from: 1000, to: 2000 })).toEqual([12, 13]);
});
