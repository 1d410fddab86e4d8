import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { anchorFinder, anchorTable } from '../../core/lessons/anchors.ts';
import { compileLessons } from '../../core/lessons/compile.ts';
import { findKeyword } from '../../core/lessons/keywords.ts';
import { createMatcher } from '../../core/lessons/matcher.ts';
import { callPassage, outputPassage, promptPassage } from '../../core/lessons/passage.ts';
import { preparePattern } from '../../core/lessons/patterns.ts';
import { lesson } from '../support/transcripts.ts';
import { PROJECT_ROOT } from '../support/world.ts';

const compile = (files) =>
  compileLessons(
    Object.entries(files).map(([path, text]) => ({
      path,
      bytes: Buffer.from(text),
      origin: { layer: 'shared', path },
    })),
  );
const matcherOf = (files, milliseconds = 5000) =>
  createMatcher(JSON.parse(compile(files).outputs[0].content), milliseconds);
const fires = (match, text) => matcherOf({ 'a.md': lesson(match) }).match({ text }).length > 0;

test.each([
  ['Git Push', 'then GIT PUSH it', true],
  ['test', 'the latest', true],
  ['  git push ', 'git push', true],
  ['"quoted"', 'quoted', false],
  ['a.b', 'axb', false],
  ['rm', 'rm x', true],
  ['time*out', 'timeout', true],
  ['time*out', 'timed_out', true],
  ['time*out', 'timed out', false],
  ['time*out', 'time-out', false],
  ['gr*e', 'größe', true],
  ['a*z', 'a𝒳z', true],
  ['*', 'anything', false],
  ['ΟΔΟΣ', 'οδοσα', true],
])('the keyword %j on %j: %s', (keyword, text, expected) => {
  expect(fires([keyword, 'never-there'], text)).toBe(expected);
});

test("keywords agree with gptme's regular expression", () => {
  const of = (letters, maxLength) => fc.string({ unit: fc.constantFrom(...letters), maxLength });
  fc.assert(
    fc.property(of('ab* -é', 6), of('ab -é_', 12), (keyword, text) => {
      const expected = /[^*]/.test(keyword) && new RegExp(keyword.replaceAll('*', '[\\p{L}\\p{N}_]*'), 'u').test(text);
      expect(findKeyword(keyword, text) !== undefined).toBe(expected);
    }),
    { seed: 6, numRuns: 1500 },
  );
});

test('the index finds exactly the keywords that a plain search finds', () => {
  const text = (maxLength) => fc.string({ unit: fc.constantFrom(...'abé '), minLength: 1, maxLength });
  fc.assert(
    fc.property(fc.array(text(6), { maxLength: 30 }), text(40), (anchors, passage) => {
      const found = anchorFinder(anchorTable(anchors), anchors.length, (position) => anchors[position])(passage);
      expect(found).toEqual(
        new Set(anchors.flatMap((anchor, position) => (passage.includes(anchor) ? [position] : []))),
      );
    }),
    { seed: 6, numRuns: 300 },
  );
});

test('an anchor never hides a match of its pattern', () => {
  const token = fc.constantFrom(
    'a',
    'B',
    'ab',
    '?',
    '*',
    '+',
    '{0,2}',
    '|',
    '(a|b)',
    '(?!a)',
    '[a|(]',
    '\\.',
    '\\x61',
    '\\b',
    '.',
  );
  fc.assert(
    fc.property(
      fc.string({ unit: token, maxLength: 6 }),
      fc.string({ unit: fc.constantFrom(...'abA.('), maxLength: 8 }),
      (written, text) => {
        const pattern = preparePattern(written);
        if (!pattern || !new RegExp(pattern.source, pattern.flags).test(text)) return;
        expect(pattern.anchors.some((anchor) => text.toLowerCase().includes(anchor))).toBe(true);
      },
    ),
    { seed: 6, numRuns: 5000 },
  );
});

test("Python's spellings work in patterns", () => {
  expect(fires({ patterns: '(?i)\\A(?P<w>\\w+) (?P=w)\\Z' }, 'go GO')).toBe(true);
  expect(fires({ patterns: '\\Ago' }, 'to go')).toBe(false);
});

test('a pattern that backtracks without end is given up, and the others still fire', () => {
  const matcher = matcherOf(
    { 'slow.md': lesson({ patterns: ['(a+)+$'] }), 'fine.md': lesson({ patterns: ['\\d+|!'] }) },
    300,
  );
  expect(matcher.match({ text: `${'a'.repeat(60)}!` }).map(({ name }) => name)).toEqual(['fine']);
  expect([...matcher.stalled].map(({ written }) => written)).toEqual(['(a+)+$']);
});

test("a tool outscores a keyword, and gptme's tool names work", () => {
  const matcher = matcherOf({ 'a.md': lesson(['db/migrations']), 'b.md': lesson({ tools: 'patch' }) });
  const edit = { tool: 'Edit', kind: 'edit', changes: [{ path: 'C:\\shop\\db\\migrations\\1.sql' }] };
  expect(matcher.match(callPassage(edit)).map(({ name, score }) => [name, score])).toEqual([
    ['b', 2],
    ['a', 1],
  ]);
  expect(matcher.match(promptPassage('patch it'))).toEqual([]);
});

test("only active lessons are compiled, and gptme's other keys and files are tolerated", () => {
  const { outputs, findings } = compile({
    'tools/a.md': lesson({ keywords: 'one', session_categories: ['code'] }, 'Body.', 'tags: [x]\n'),
    'old.md': lesson(['two'], 'Body.', 'status: archived\n'),
    'README.md': '# Lessons\n',
  });
  expect(findings).toEqual([]);
  expect(outputs.map(({ path }) => path)).toEqual(['.valox/lessons.json', '.valox/lessons/tools/a.md']);
  expect(outputs[0].content).not.toContain('Body');
});

test.each([
  [lesson({ keywords: { a: 1 } }), 'invalid-front-matter'],
  [lesson(['a'], 'Body.', 'status: retired\n'), 'invalid-front-matter'],
  [lesson(['a'], ''), 'empty-lesson'],
  [lesson({ keywords: ['a'], patterns: ['('] }), 'invalid-pattern'],
  [lesson({ keyword: ['a'] }), 'unknown-key'],
  ['# No header\n', 'lesson-never-fires'],
  [lesson(['a'], 'x'.repeat(7000)), 'long-lesson'],
])('a faulty lesson is reported (%#)', (text, code) => {
  expect(compile({ 'a.md': text }).findings.map((finding) => finding.code)).toContain(code);
});

test('the starter lessons fire on their occasions, and not on everyday work', () => {
  const folder = join(PROJECT_ROOT, 'shared/lessons');
  const files = Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]));
  expect(compile(files).findings).toEqual([]);
  const fired = (text) =>
    matcherOf(files)
      .match({ text })
      .map(({ name }) => name);
  expect(fired('git checkout --theirs a.ts')).toEqual(['merge-conflicts']);
  expect(fired('rm -rf node_modules package-lock.json')).toEqual(['dependency-conflicts']);
  expect(fired('taskkill /F /IM node.exe')).toEqual(['port-in-use']);
  expect(fired('git add package-lock.json && git merge main && npm ci')).toEqual([]);
});

test('what a file tool read is matched only when the call failed', () => {
  const read = { kind: 'read', tool: 'Read', paths: ['a.md'] };
  expect(outputPassage(read, { output: 'EACCES' })).toBeUndefined();
  expect(outputPassage(read, { output: 'EACCES', failed: true })).toEqual({ text: 'EACCES' });
});
