// The linter finds cycles between files. This finds those between top folders, and counts type-only and dynamic imports.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, test } from 'vitest';

const ROOT = join(import.meta.dirname, '..');
const SOURCES = ['*/*.ts', '*/*.tsx', ':!test', ':!bench', ':!scripts'];

const imports = execFileSync('git', ['ls-files', ...SOURCES], { cwd: ROOT, encoding: 'utf8' })
  .trim()
  .split('\n')
  .flatMap((file) =>
    [...readFileSync(join(ROOT, file), 'utf8').matchAll(/(?:from |import[ (])'(\.[^']+)'/g)].map(([, path]) => [
      file,
      posix.join(posix.dirname(file), path),
    ]),
  );

/** The imports that lead back to where they start, once each file is replaced by its `unit`. */
function cycles(edges, unit) {
  const crossing = edges.filter(([from, to]) => unit(from) !== unit(to));
  const next = new Map();
  for (const [from, to] of crossing) next.set(unit(from), (next.get(unit(from)) ?? new Set()).add(unit(to)));
  const reaches = (start, goal) => {
    const seen = new Set([start]);
    for (const each of seen) for (const other of next.get(each) ?? []) seen.add(other);
    return seen.has(goal);
  };
  return crossing.filter(([from, to]) => reaches(unit(to), unit(from))).map((edge) => edge.join(' -> '));
}

const topFolder = (file) => file.split('/')[0];

test('a cycle between folders is found although no file is in one', () => {
  const edges = [
    ['a/one.ts', 'b/one.ts'],
    ['b/two.ts', 'a/two.ts'],
    ['b/two.ts', 'c/one.ts'],
  ];
  expect(cycles(edges, (file) => file)).toEqual([]);
  expect(cycles(edges, topFolder)).toEqual(['a/one.ts -> b/one.ts', 'b/two.ts -> a/two.ts']);
});

test('no imports run in a circle, between files or between top folders', () => {
  expect(imports.length).toBeGreaterThan(1000);
  expect(cycles(imports, (file) => file)).toEqual([]);
  expect(cycles(imports, topFolder)).toEqual([]);
});
