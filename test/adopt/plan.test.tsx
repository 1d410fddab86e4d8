import { render } from 'ink-testing-library';
import { expect, test, vi } from 'vitest';
import { cutsFor } from '../../authoring/adopt/apply/cut.ts';
import { ruleDraft } from '../../authoring/adopt/pieces/rules.ts';
import { findSections } from '../../authoring/adopt/pieces/sections.ts';
import { findClusters } from '../../authoring/adopt/plan/clusters.ts';
import { addedLines, withContext } from '../../authoring/adopt/plan/lines.ts';
import { decideOutcome } from '../../authoring/adopt/plan/outcomes.ts';
import { DriftPicker } from '../../cli/views/drift-picker.tsx';
import { viewOf } from '../support/rendering.ts';
import { GIT } from './support.ts';

const piece = (project, name, body) => ({
  ...ruleDraft({ name, mode: 'always', globs: [], body }),
  project,
  readers: ['claude'],
  location: { in: 'lines', path: 'CLAUDE.md', start: 0, end: body.split('\n').length - 1 },
});

test.each([
  [
    'nested headings',
    '# Shop\n\nIntro.\n\n## A\n\na\n\n### B\n\nb\n\n---\n\n## C\n',
    ['Intro.', '## A\n\na\n\n### B\n\nb', '### B\n\nb'],
  ],
  ['a heading in a fence', '## A\n\n```sh\n## not one\n```\n', ['## A\n\n```sh\n## not one\n```']],
  [
    "another tool's block",
    '## A\n\na\n<!-- BEGIN:tool -->\n## B\n\nb\n<!-- END:tool -->\n## C\n\nc\n',
    ['## A\n\na', '## C\n\nc'],
  ],
  [
    'a heading that qualifies its parts',
    '## Never do these\n\n### Git\n\n- Force-push.\n\n## C\n\nc\n',
    ['## Never do these\n\n### Git\n\n- Force-push.', '## C\n\nc'],
  ],
  ['front matter', '---\nname: x\n---\n## A\n\na\n', ['## A\n\na']],
  ['a link by reference', '## A\n\nSee [this][1].\n\n## B\n\n[1]: https://example.com\n', []],
])('the sections of a file with %s', (_name, text, sections) => {
  expect(findSections(text).map(({ start, end }) => text.split('\n').slice(start, end).join('\n'))).toEqual(sections);
});

test.each([
  ['a fence', '## A\n\nRun:\n\n```sh\none\n+two\n```\n', '## A\n\n```sh\ntwo\n```'],
  ['a table', '## A\n\n| k | v |\n| - | - |\n| a | 1 |\n+| b | 2 |\n', '## A\n\n| k | v |\n| - | - |\n| b | 2 |'],
  ['a nested list', '## A\n\n- one\n- two\n+  - under two\n', '## A\n\n- two\n  - under two'],
  ['a subsection', '## A\n\na\n\n### B\n\nb\n\n### C\n\nc\n+more\n', '## A\n\n### C\n\nmore'],
])('a line added to %s keeps what it stands under', (_name, marked, left) => {
  const [base, copy] = [marked.replace(/^\+.*\n/m, ''), marked.replace(/^\+/m, '')];
  const kept = withContext(copy, addedLines(base, copy));
  expect(kept.map((line) => copy.split('\n')[line]).join('\n')).toBe(left);
});

test('a byte order mark stays when the first section goes', () => {
  const repo = viewOf({ 'CLAUDE.md': `\uFEFF${GIT}\n## Mine\n` });
  const [{ after }] = cutsFor(repo, [{ piece: piece('api', 'git', GIT), kept: [] }]);
  expect(after.toString()).toBe('\uFEFF## Mine\n');
});

test('sections that merely share a heading are not shared, even where one is a part of another', () => {
  const pieces = Array.from({ length: 28 }, (_, at) =>
    piece(`repo${at}`, 'commands', `## Commands\n\n- npm install\n- make app${at}\n- open port ${at}\n`),
  );
  pieces.push(piece('long', 'commands', `${pieces[0].text}- npm run lint\n`));
  expect(findClusters(pieces, []).filter((cluster) => decideOutcome(cluster, undefined).shared)).toEqual([]);
});

test("repos' introductions that are merely alike are no drift to settle", () => {
  const introduce = (name) => piece(name, 'general', `This repo holds the ${name} service of the shop, in Go.\n`);
  const titled = (name) => piece(name, 'about', `## About\n\n${introduce(name).text}`);
  expect(findClusters(['api', 'web'].map(titled), [])).toHaveLength(1);
  expect(findClusters(['api', 'web'].map(introduce), [])).toEqual([]);
});

test('a pick or an edit replaces changed lines and keeps added ones, and apart touches only identical copies', () => {
  const texts = { a: GIT, b: GIT, adds: `${GIT}- Sign them.\n`, changes: GIT.replace('all tests', 'the tests') };
  const [cluster] = findClusters(
    Object.entries(texts).map(([project, text]) => piece(project, 'git', text)),
    [],
  );
  const left = (choice) =>
    Object.fromEntries(
      decideOutcome(cluster, choice).taken.map((taken) => [
        taken.piece.project,
        cutsFor(viewOf({ 'CLAUDE.md': taken.piece.text }), [taken])[0].after?.toString() ?? '',
      ]),
    );
  const adds = '## Git\n\n- Sign them.\n';
  expect(left(undefined)).toEqual({ a: '', b: '', adds });
  expect(left('apart')).toEqual({ a: '', b: '' });
  expect(left({ take: cluster.versions[0], edited: GIT.replace('Never', 'Do not') })).toEqual({
    a: '',
    b: '',
    adds,
    changes: '',
  });
  expect(left({ take: cluster.versions.find(({ draft }) => draft.text === texts.changes) })).toEqual({
    a: '',
    b: '',
    adds,
    changes: '',
  });
});

test('the picker shows who holds which version and their diff, within the screen, and answers keys', async () => {
  const onAnswer = vi.fn();
  const versions = [
    { text: GIT, holders: ['api', 'web'], note: 'the most common' },
    { text: `${GIT}${'- A \u001b[31mlong line that goes on. '.repeat(60)}\n`, holders: ['etl'], note: 'adds 1 line' },
  ];
  const view = render(
    <DriftPicker title="rules/git" position="1 of 1" versions={versions} rows={24} columns={80} onAnswer={onAnswer} />,
  );
  expect(view.lastFrame()).toMatch(/> 1\. the most common +2 repos: api, web\n +2\. adds 1 line +1 repo: etl/);
  await vi.waitFor(() => {
    view.stdin.write('2');
    expect(view.lastFrame()).toContain('+ - A \\u001b[31mlong line');
  }, 20_000);
  expect(view.lastFrame().split('\n').length).toBeLessThan(24);
  await vi.waitFor(() => {
    view.stdin.write('\r');
    expect(onAnswer).toHaveBeenLastCalledWith({ action: 'pick', version: 1 });
  }, 20_000);
  view.unmount();
});
