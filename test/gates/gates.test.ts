import { describe, expect, it } from 'vitest';
import { isCode } from '../../evidence/gates/code-paths.ts';
import { commits, wayToCommit } from '../../evidence/gates/commit.ts';
import { filesTakenIn } from '../../evidence/gates/committed-files.ts';
import { showsPullRequest } from '../../evidence/gates/finish.ts';
import { runRecords, testablePaths, testStanding } from '../../evidence/gates/standing.ts';
import { editedPaths, pathWithin } from '../../evidence/journal/entries.ts';
import { withObservation } from '../../evidence/journal/observed.ts';
import { runsIn } from '../../guards/programs/words.ts';
import { NPM_TEST, PLACE, ran, rulesOf } from './session.ts';

const standing = (calls, rules = NPM_TEST, paths = ['src/a.js']) =>
  testStanding(paths, calls.flatMap(runRecords), rules).state;

describe('the standing of the tests', () => {
  it.each([
    ['npm test', 0, 'passed'],
    ['cd /work/shop && CI=1 npm run -s test 2>&1', 0, 'passed'],
    ['timeout 60 npm t -- cart.test.js', 0, 'passed'],
    ['npm test > results.json', 0, 'passed'],
    ['set -o pipefail; npm test | tee run.log', 0, 'passed'],
    ['sed -i s/a/b/ src/a.js && npm test', 0, 'passed'],
    ['npm test', 1, 'failed'],
    ['npm run lint && npm test', 1, 'suspect'],
    ['npm test | tail -5', 0, 'hidden'],
    ['npm test || true', 0, 'hidden'],
    ['npm test; echo done', 0, 'hidden'],
    ['npm test &', 0, 'hidden'],
    ['npm test', null, 'unreported'],
    ['npm test', 127, 'suspect'],
    ['cd src && npm test', 0, 'passed'],
    ['cd web && npm test', 0, 'uncovered'],
    ['npm --prefix web test', 0, 'uncovered'],
    ['npm test -w web', 0, 'uncovered'],
    ['npm --prefix ../other test', 0, 'not-run'],
    ['echo npm test', 0, 'not-run'],
    ['npm install test', 0, 'not-run'],
    ['npm test --help', 0, 'not-run'],
    ['cd ../other && npm test', 0, 'not-run'],
  ])('after `%s` exiting %j is %s', (command, code, state) => {
    expect(standing([ran(command, code)])).toBe(state);
  });

  it('is hidden for a run in the background', () => {
    expect(standing([ran('npm test', 0, { background: true })])).toBe('hidden');
  });

  it('is undone by a later failure, but not by a later hidden run', () => {
    expect(standing([ran('npm test'), ran('npm test', 1)])).toBe('failed');
    expect(standing([ran('npm test'), ran('npm test | tail')])).toBe('passed');
  });

  const MIXED = rulesOf(
    {},
    {
      'package.json': JSON.stringify({ scripts: { test: 'vitest run', 'test:e2e': 'playwright test' } }),
      'web/package.json': JSON.stringify({ name: '@shop/site', scripts: { test: 'jest' } }),
      'mise.toml': '[tasks]\nunit = "go test ./..."\nci = "go test -tags=db ./..."\n',
    },
  );
  it.each([
    ['npm test', 'npm test', true],
    ['npm test', 'npx vitest run --reporter dot', true],
    ['npm test -- a.test.js', 'npm test', true],
    ['npx vitest run -t total', 'npm test', true],
    ['cd web && npm test', 'npm test', true],
    ['pytest tests/a.py::one', 'pytest -x tests', true],
    ['cd db && go test -run One', 'mise run unit', true],
    ['go test -tags db ./db', 'mise run ci', true],
    ['cargo test -p core', 'cargo test', true],
    ['npm test', 'npm test -- a.test.js', false],
    ['npm test', 'cd web && npm test', false],
    ['npm run test:e2e', 'npm test', false],
    ['pytest', 'pytest -k other', false],
    ['pytest', 'npm test', false],
    ['go test ./...', 'go test', false],
    ['go test ./db', 'go test ./web', false],
    ['mise run ci', 'mise run unit', false],
    ['cargo test', 'cargo test -p core', false],
  ])('after `%s` failed, a pass of `%s` mends it: %s', (failed, passed, mends) => {
    const calls = [ran(failed, 1, { rules: MIXED }), ran(passed, 0, { rules: MIXED })];
    expect(standing(calls, MIXED)).toBe(mends ? 'passed' : 'failed');
  });

  it.each([
    'cd web && npm test',
    'npm test -w web',
    'pnpm --filter @shop/site test',
    'yarn workspace @shop/site test',
    'npx turbo run test --filter=site',
    'npx nx test site',
  ])('`%s` covers its package alone', (command) => {
    const calls = [ran(command, 0, { rules: MIXED })];
    expect([['web/a.js'], ['web/a.js', 'webs/a.js']].map((paths) => standing(calls, MIXED, paths))).toEqual([
      'passed',
      'uncovered',
    ]);
  });

  it('needs every part of a chained test command', () => {
    const rules = rulesOf({ 'test-command': 'npm run lint && ./scripts/test.sh' });
    const [lint, tests] = ['npm run lint', 'bash scripts/test.sh'].map((command) => ran(command, 0, { rules }));
    expect([standing([lint], rules), standing([lint, tests], rules)]).toEqual(['not-run', 'passed']);
  });

  it("takes the policy's command for the whole project, wherever it runs", () => {
    for (const command of ['cd web && npm test', 'npm --prefix web test']) {
      const rules = rulesOf({ 'test-command': command });
      expect(standing([ran(command, 0, { rules })], rules)).toBe('passed');
    }
  });

  it('is read from PowerShell on Windows', () => {
    const options = { shell: 'powershell', place: { os: 'windows', cwd: 'C:/My Shop', home: 'C:/Users/dev' } };
    expect(editedPaths(ran('Set-Content "c:\\my shop\\src\\a.js" x', 0, options))).toEqual(['src/a.js']);
    expect(standing([ran('npm.cmd test', 0, options)])).toBe('passed');
    expect(standing([ran('npm test; Write-Host ok', 0, options)])).toBe('hidden');
  });

  it('is not asked of code that nothing is known to test', () => {
    const rules = rulesOf({}, { 'src/go.mod': '' });
    expect(testablePaths(['src/db/a.go', 'themes/a.json'], [], rules)).toEqual(['src/db/a.go']);
    expect(testablePaths(['a.py'], runRecords(ran('pytest', 1, { rules })), rules)).toEqual(['a.py']);
  });
});

describe('what the states around a call show', () => {
  it.each([
    ['npm test', [], [], 'end'],
    ['npm test', ['README.md', 'new.xml'], [], 'end'],
    ['npm test', ['a.js'], [], undefined],
    ['sed -i s/a/b/ a.js && npm test', ['a.js'], ['a.js'], 'end'],
    ['sed -i s/a/b/ a.js && npm test', ['a.js', 'b.js'], ['a.js'], undefined],
    ['npm run format && npm test', ['a.js'], ['a.js'], 'end'],
    ['npm test && sed -i s/a/b/ a.js', ['a.js'], ['a.js'], 'start'],
    ['git stash && npm test && git stash pop', [], [], undefined],
    ['npm test | tee new.xml', ['new.xml'], [], 'end'],
    ['echo x > new.xml', ['new.xml'], ['new.xml'], undefined],
    ['python rewrite.py', ['a.js', 'new.js', 'new.xml'], ['a.js', 'new.js'], undefined],
    ['git pull', ['a.js'], [], undefined],
    ['git merge other', ['a.js'], ['a.js'], undefined],
  ])('`%s`, with %j changed, edited %j and tested the state at its %s', (command, changed, edits, state) => {
    const untracked = new Set(changed.filter((path) => path.startsWith('new')));
    const seen = { changed, untracked, uncommitted: untracked, headMoved: command.startsWith('git') };
    const entry = withObservation({ ...ran(command), before: 'start', after: 'end' }, seen, []);
    expect([editedPaths(entry), runRecords(entry)[0]?.test.state]).toEqual([edits, state]);
  });
});

it('a pull request is on record once it is created or shown', () => {
  const calls = [
    ran('gh pr create --fill', 1),
    ran('gh pr view 12'),
    ran('gh pr create --fill'),
    ran('gh pr view --json url'),
  ];
  expect(calls.map(showsPullRequest)).toEqual([false, false, true, true]);
});

describe('the commit gate', () => {
  it.each([
    ['git commit -m x', true],
    ['git -C /work/shop commit -am "skip --dry-run"', true],
    ['npm test; git commit -m x', true],
    ['npm test | tail && git commit -m x', true],
    ['git commit -m x && npm test', true],
    ['npm test && npm run format && git commit -am x', true],
    ['npm test && git add a.js && git commit -m x', false],
    ['git commit --dry-run', false],
    ['git -C ../other commit -m x', false],
    ['echo git commit', false],
  ])('after an untested edit, `%s` is blocked: %s', (command, expected) => {
    const call = ran(command, null);
    expect(commits(call) && testStanding(['a.js'], wayToCommit(call, NPM_TEST).runs, NPM_TEST).state !== 'passed').toBe(
      expected,
    );
  });

  it.each([
    ['git commit -m src', []],
    ['git commit -am x', ['src/a.js', 'README.md']],
    ['git add README.md && git commit -m x', ['README.md']],
    ['cd src && git add . && git commit -m x', ['src/a.js', 'src/new.js']],
  ])('knows what `%s` would take in', (command, expected) => {
    const files = [{ path: 'src/a.js' }, { path: 'src/new.js', untracked: true }, { path: 'README.md' }];
    const taken = filesTakenIn(runsIn(command, 'bash', PLACE), files, (path) => pathWithin(PLACE.cwd, path), PLACE);
    expect(taken.map(({ path }) => path)).toEqual(expected);
  });
});

describe('settings', () => {
  it.each([
    [{ 'package.json': '{"scripts":{"test":"vitest run"}}', 'pnpm-lock.yaml': '' }, 'pnpm test'],
    [{ 'package.json': '{"scripts":{"test":"echo \\"Error: no test specified\\" && exit 1"}}' }, ''],
    [{ 'package.json': '{' }, ''],
    [{ 'pyproject.toml': '[tool.pytest.ini_options]' }, 'pytest'],
    [{ 'go.mod': '' }, 'go test ./...'],
    [{ 'go.mod': '', 'mise.toml': '[tasks.test]\nrun = "go test ./..."' }, 'mise run test'],
    [{ 'script/test': '#!/bin/sh\nrake' }, './script/test'],
    [{ Makefile: 'build:\n\tcc a.c' }, ''],
  ])('%j suggests %j', (files, command) => {
    expect(rulesOf({}, files).commandFor(['a.js'])?.command ?? '').toBe(command);
  });

  it('tells code from the rest', () => {
    const ignore = ['public/**', '*.snap', 'fixtures/'];
    const code = ['src/docs/a.ts', 'requirements.txt', 'package.json', 'Dockerfile', 'src/public/a.js'];
    const rest = ['a/README.md', 'LICENSE', '.valox/hook.cjs', 'public/a/b.js', 'a/b.snap', 'test/fixtures/a.js'];
    expect([...code, ...rest].filter((path) => isCode(path, ignore))).toEqual(code);
  });
});
