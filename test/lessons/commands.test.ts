import { readFileSync, renameSync } from 'node:fs';
import { expect, test } from 'vitest';
import { claudeSession, history, lesson } from '../support/transcripts.ts';
import { createWorld } from '../support/world.ts';

const BODY =
  '# Database migrations\n\nNever edit an applied migration. Add a new one, and test the rollback of the schema.';
const PATH = 'consumers/shop/lessons/migrations.md';
const TOKEN = ['ghp', 'a1B2'.repeat(9)].join('_');

function setUp(
  steps = [
    { user: `${'lorem '.repeat(80)}${TOKEN} run the migration ${'ipsum '.repeat(80)}` },
    { run: 'npx prisma migrate dev' },
  ],
) {
  const world = createWorld();
  const platform = world.repo('platform', {
    'shared/rules/a.md': 'Be careful.\n',
    'shared/lessons/quiet.md': lesson(['kubernetes']),
    [PATH]: lesson(['run the migration', 'prisma migrate'], BODY),
  });
  const transcripts = history(world, claudeSession(steps));
  const lessons = (...args) => platform.valox('lessons', ...args, '--json');
  return {
    world,
    platform,
    transcripts,
    lessons,
    codes: () =>
      lessons('test')
        .json()
        .failures.map(({ code }) => code),
  };
}

test('generate stores each match once, redacted, outside git', () => {
  const { platform, transcripts, lessons } = setUp();
  expect(lessons('generate', '--dry-run', ...transcripts).json().added).toBe(2);
  expect(lessons('test').status).toBe(2);
  const { file } = lessons('generate', ...transcripts).json();
  expect(lessons('generate', ...transcripts).json()).toMatchObject({ added: 0, total: 2 });
  const [{ context }] = JSON.parse(readFileSync(file, 'utf8')).cases;
  expect(context).toHaveLength(300);
  expect(context).toContain('[redacted] run the migration');
  expect(platform.git('status', '--porcelain', '--ignored')).toBe('');
  expect(lessons('test').json()).toMatchObject({ ok: true, passed: 2 });
});

test("a group's lesson reaches only the projects that take the group and do not exclude it", () => {
  const { platform, transcripts, lessons, codes } = setUp();
  lessons('generate', ...transcripts);
  const codesWith = (settings) => {
    platform.write({ 'consumers/shop/project.yaml': settings });
    return codes();
  };
  platform.write({ 'groups/db/lessons/migrations.md': platform.read(PATH), [PATH]: null });
  expect(codesWith('version: 1\n')).toEqual(['match_broken', 'match_broken']);
  expect(codesWith('groups: [db]\n')).toEqual([]);
  expect(codesWith('groups: [db]\nexclude: [lessons/migrations]\n')).toEqual(['match_broken', 'match_broken']);
});

test('test names what broke in the work tree, and forget accepts it', () => {
  const { platform, transcripts, lessons, codes } = setUp();
  lessons('generate', ...transcripts);
  platform.write({ [PATH]: lesson(['migrat*'], BODY) });
  expect(codes()).toEqual([]);
  platform.write({ [PATH]: lesson(['run the migration', 'prisma migrate'], BODY, 'status: archived\n') });
  expect(codes()).toEqual(['match_broken', 'match_broken']);
  platform.write({ [PATH]: null });
  expect(codes()).toEqual(['keyword_removed', 'keyword_removed']);
  platform.write({ [PATH]: lesson(['prisma migrate'], BODY) });
  expect(platform.valox('lessons', 'test')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('keyword_removed'),
  });
  lessons('forget', '--failing');
  expect(lessons('test').json()).toMatchObject({ ok: true, total: 1 });
});

test('cases follow a promotion, a rename and a moved platform', () => {
  const { world, platform, transcripts, lessons, codes } = setUp();
  lessons('generate', ...transcripts);
  expect(platform.valox('promote', 'shop/migrations').status).toBe(0);
  expect(codes()).toEqual([]);
  platform.write({
    'shared/lessons/migrations.md': null,
    'shared/lessons/schema.md': lesson(['prisma migrate'], BODY),
  });
  renameSync(platform.path, world.folder('moved').path);
  expect(world.folder('moved').valox('lessons', 'test', '--json').json()).toMatchObject({
    passed: 1,
    failures: [{ lesson: 'schema', code: 'keyword_removed' }],
  });
});

test('a must-not-match case fails until the keyword is narrowed, and survives generate', () => {
  const { platform, transcripts, lessons, codes } = setUp([{ user: 'do not run the migration guide generator' }]);
  lessons('generate', ...transcripts);
  lessons('mark', lessons('cases').json().cases[0].id, '--must-not-match');
  lessons('generate', ...transcripts);
  lessons('add', 'migrations', 'run the migration now');
  expect(codes()).toEqual(['unwanted_match']);
  platform.write({ [PATH]: lesson(['run the migration now'], BODY) });
  expect(lessons('test').json()).toMatchObject({ ok: true, passed: 2 });
});

test('keywords are read as typed, or the lesson is told how to quote them', () => {
  const { platform, transcripts, lessons } = setUp([{ user: 'Use Python 3.1, as in the issue.' }]);
  const report = (...keywords) => {
    platform.write({
      [PATH]: `---\nmatch:\n  keywords:\n${keywords.map((each) => `    - ${each}\n`).join('')}---\nA.\n`,
    });
    return lessons('report', ...transcripts).json();
  };
  expect(report('3.10', 'true', 'orm # a real comment')).toMatchObject({
    coverage: { triggersFired: 0 },
    findings: [],
  });
  expect(report('issue #12').findings).toMatchObject([{ code: 'cut-trigger' }]);
  expect(report('fatal: not a git repository').findings).toMatchObject([{ fix: 'Put the whole text in quotes.' }]);
});

test('add refuses an empty case, and warns of one that fails today', () => {
  const { lessons } = setUp();
  expect(lessons('add', 'migrations', ' ').status).toBe(2);
  expect(lessons('add', 'migrations', 'prisma migrate dev').json().findings).toEqual([]);
  expect(lessons('add', 'migrations', 'alter the table').json().findings).toMatchObject([{ code: 'match_broken' }]);
});

test('report finds silent lessons and keywords that fire on nearly everything', () => {
  const { transcripts, lessons } = setUp([
    { user: 'run the migration' },
    ...[1, 2, 3, 4, 5, 6].map((n) => ({ run: `prisma migrate ${n}` })),
  ]);
  expect(lessons('report', ...transcripts).json()).toMatchObject({
    coverage: { lessons: 2, lessonsFired: 1, triggersFired: 2 },
    silent: ['quiet'],
    broad: [{ value: 'prisma migrate' }],
  });
});

test('crossref finds what a lesson missed, and a keyword that catches it', () => {
  const missed = ['Write a database migration for orders.', 'The database migration failed, so try a rollback.'];
  const { transcripts, lessons } = setUp(
    [...missed, 'Run the migration on the database.', 'Test the login page.'].map((user) => ({ user })),
  );
  const [found, ...others] = lessons('crossref', ...transcripts).json().lessons;
  expect(others).toEqual([]);
  expect(found.passages.map(({ context }) => context).sort()).toEqual(missed.toSorted());
  expect(found.suggestions).toEqual([{ keyword: 'database migration', catches: 2 }]);
});

test.each([
  ['no-matches', { keywords: ['kubernetes'] }, ['Nothing of the kind.']],
  ['unquotable', { keywords: ['a1b2a1b2'] }, [`Use ${TOKEN} here.`]],
  ['case-limit', { keywords: ['deploy it'] }, Array.from({ length: 1001 }, (_, number) => `deploy it ${number}`)],
  ['slow-pattern', { patterns: ['(a+)+$'] }, [`${'a'.repeat(60)}!`]],
])('generate warns of %s', (code, match, prompts) => {
  const { platform, transcripts, lessons } = setUp(prompts.map((user) => ({ user })));
  platform.write({ 'shared/lessons/quiet.md': `---\nmatch: ${JSON.stringify(match)}\n---\nTake care.\n` });
  expect(lessons('generate', ...transcripts).json().findings).toContainEqual(expect.objectContaining({ code }));
});
