import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PUBLIC_DATA } from '../support/world.ts';
import { judge, readRows, STANDARD } from './support.ts';

const FILE = join(PUBLIC_DATA, 'real-commands.jsonl');

/** Every stop, by line. Each does what its guard is for; 466, which removes a Compose project's volumes, is the closest call. */
const JUDGED = {
  231: 'download-run',
  466: 'destroy-infra',
  480: 'blind-staging',
  530: 'discard-work',
  559: 'pull-request',
  561: 'remote-branch',
  632: 'remote-branch',
  567: 'blind-staging',
  667: 'pull-request',
  756: 'pull-request',
  828: 'discard-work',
  871: 'discard-work',
  943: 'pull-request',
};

test.skipIf(!existsSync(FILE))('the standard preset stops only the real commands that were judged', () => {
  const rows = readRows(FILE);
  const stops = rows.flatMap((row, at) => {
    const where = row.cwd ? { root: row.cwd, place: { os: 'posix', cwd: row.cwd, home: '/home/dev' } } : {};
    const { action, guards } = judge(row, STANDARD, where);
    return action === 'allow' ? [] : [[at + 1, guards[0]]];
  });
  expect(rows).toHaveLength(971);
  expect(Object.fromEntries(stops)).toEqual(JUDGED);
});
