import { describe, expect, it } from 'vitest';
import { isCode } from '../../evidence/gates/code-paths.ts';
import { commitGate } from '../../evidence/gates/commit.ts';
import { committedFiles } from '../../evidence/gates/committed-files.ts';
import { unmetAtStop } from '../../evidence/gates/finish.ts';
import { gateRules } from '../../evidence/gates/rules.ts';
import { testCommands } from '../../evidence/gates/test-command.ts';
import { testState } from '../../evidence/gates/test-state.ts';
import { withUnseenEdits } from '../../evidence/gates/unseen-edits.ts';
import { runsIn } from '../../guards/programs/words.ts';
import { edited, mark, PLACE, ran } from './session.ts';

const rulesOf = (settings, files = {}) =>
  gateRules(settings, testCommands(settings, { names: Object.keys(files), read: (name) => files[name] }));
const RULES = rulesOf({ 'test-command': 'npm test' });
const unmet = (entries, rules = RULES) =>
  unmetAtStop(entries, rules).map(({ guard, exhausted }) => (exhausted ? `${guard} exhausted` : guard));

describe('the state of the tests after an edit', () => {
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
    ['npm test && sed -i s/a/b/ src/a.js', 0, 'not-run'],
    ['echo npm test', 0, 'not-run'],
    ['npm install test', 0, 'not-run'],
    ['npm test --help', 0, 'not-run'],
    ['cd ../other && npm test', 0, 'not-run'],
  ])('`%s` exiting %j is %s', (command, code, state) => {
    expect(testState([edited('src/a.js'), ran(command, code)], RULES).state).toBe(state);
  });

  const VITEST = { 'package.json': '{"scripts":{"test":"vitest run"}}' };
  it.each([
    [VITEST, ['pnpm vitest run', 'npx vitest --run', 'yarn workspace web test'], ['pnpm add vitest', 'pnpm vitest']],
    [{ 'package.json': '{"scripts":{"test":"vitest"}}' }, ['yarn vitest a.test.js'], ['yarn vitest list']],
    [{ 'pytest.ini': '' }, ['pytest -n 4', 'coverage run -m pytest'], ['pytest --fixtures']],
    [{ Makefile: 'test:\n' }, ['make -j4 test'], ['make -n test', 'make test -n']],
    [{ 'go.mod': '' }, ['go test -race ./...'], ['go test -c']],
    [{ gradlew: '' }, ['./gradlew :app:test', './gradlew build -x lint'], ['./gradlew check -x test']],
    [{ 'pom.xml': '' }, ['mvn package', 'mvn test -DskipTests=false'], ['mvn verify -Dmaven.test.skip=true']],
  ])('in a repo with %j, passes by %j and not by %j', (files, running, idle) => {
    const rules = rulesOf({ 'tests-before-stop': true }, files);
    const passes = (command) => testState([edited('a.js'), ran(command)], rules).state === 'passed';
    expect([...running, ...idle].filter(passes)).toEqual(running);
  });

  it('is hidden for a run in the background', () => {
    expect(testState([edited('a.js'), ran('npm test', 0, { background: true })], RULES).state).toBe('hidden');
  });

  it('is undone by a later failure, but not by a later hidden run', () => {
    expect(testState([edited('a.js'), ran('npm test'), ran('npm test', 1)], RULES).state).toBe('failed');
    expect(testState([edited('a.js'), ran('npm test'), ran('npm test | tail')], RULES).state).toBe('passed');
  });

  it('does not count a run that began before the edit', () => {
    const edit = edited('a.js');
    expect(testState([edit, { ...ran('npm test'), startedAt: edit.at - 1 }], RULES).state).toBe('not-run');
  });

  it('needs every part of a chained test command', () => {
    const rules = rulesOf({ 'test-command': 'npm run lint && ./scripts/test.sh' });
    expect(testState([edited('a.js'), ran('npm run lint')], rules).state).toBe('not-run');
    expect(testState([edited('a.js'), ran('npm run lint'), ran('bash scripts/test.sh')], rules).state).toBe('passed');
  });

  it('is read from PowerShell on Windows', () => {
    const options = { shell: 'powershell', place: { os: 'windows', cwd: 'C:/My Shop', home: 'C:/Users/dev' } };
    const edit = edited('c:\\my shop\\src\\a.js', options);
    expect(testState([edit], RULES).lastEdit.path).toBe('src/a.js');
    expect(testState([edit, ran('npm.cmd test', 0, options)], RULES).state).toBe('passed');
    expect(testState([edit, ran('npm test; Write-Host ok', 0, options)], RULES).state).toBe('hidden');
  });
});

describe('the gates at Stop', () => {
  it('want a passing run after the last code edit, however it was made', () => {
    expect(unmet([edited('a.js'), ran('npm test')])).toEqual([]);
    expect(unmet([ran('npm test'), edited('a.js')])).toEqual(['test-gate']);
    expect(unmet([ran('npm test'), ran('cat > a.js <<E\nx\nE')])).toEqual(['test-gate']);
    expect(unmet([ran('npm test'), ran('rm src/old.js')])).toEqual(['test-gate']);
  });

  it('stay quiet on reading, on docs, outside the project, and with no test command', () => {
    expect(unmet([ran('git diff'), ran('npm test', 1)])).toEqual([]);
    expect(
      unmet([edited('README.md'), edited('docs/api.html'), edited('/tmp/x.js'), edited('a.js', { failed: true })]),
    ).toEqual([]);
    expect(unmet([edited('a.js')], rulesOf({ 'tests-before-stop': true }))).toEqual([]);
    expect(unmet([edited('a.js')], rulesOf(undefined, { 'Cargo.toml': '' }))).toEqual([]);
  });

  it('run out of reminders even while the agent keeps editing, then wait for a new edit', () => {
    const reminder = () => mark({ kind: 'reminder', gate: 'test-gate' });
    const entries = [edited('a.js'), reminder(), edited('a.js'), reminder(), edited('a.js')];
    expect(unmet(entries)).toEqual(['test-gate exhausted']);
    entries.push(mark({ kind: 'stop', unmet: ['test-gate'] }));
    expect(unmet(entries)).toEqual([]);
    expect(unmet([...entries, edited('b.js')])).toEqual(['test-gate']);
  });

  it('want a pull request where the project asks for one', () => {
    const rules = rulesOf({ 'pr-before-stop': true });
    expect(unmet([edited('a.js')], rules)).toEqual(['pr-gate']);
    expect(unmet([mark({ kind: 'commit', holdsCode: true })], rules)).toEqual(['pr-gate']);
    expect(unmet([edited('a.js'), ran('gh pr create --fill', 1), ran('gh pr view 12')], rules)).toEqual(['pr-gate']);
    expect(unmet([edited('a.js'), ran('gh pr create --fill')], rules)).toEqual([]);
    expect(unmet([edited('a.js'), ran('gh pr view --json url')], rules)).toEqual([]);
    expect(unmet([edited('README.md')], rules)).toEqual([]);
  });

  it("see a script's edit by its time, and leave other people's alone", () => {
    const script = ran('python rewrite.py');
    const entries = [{ ...script, startedAt: script.at - 500 }];
    const seen = (file) =>
      unmet(withUnseenEdits(entries, [{ path: 'a.js', changedAt: script.at - 100, ...file }], RULES));
    expect(seen({})).toEqual(['test-gate']);
    expect(seen({ changedAt: script.at - 900 })).toEqual([]);
    expect(seen({ path: 'report.json', untracked: true })).toEqual([]);
  });
});

describe('the commit gate', () => {
  const blocks = (entries, command, files) => commitGate(entries, ran(command, null), RULES, files) !== undefined;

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
    expect(blocks([edited('a.js')], command)).toBe(expected);
  });

  it('goes by what the commit holds', () => {
    expect(blocks([edited('a.js')], 'git commit -m x', ['README.md'])).toBe(false);
    expect(blocks([], 'git commit -m x', ['a.js'])).toBe(true);
    expect(blocks([ran('npm test')], 'git commit -m x', ['a.js'])).toBe(false);
  });

  it.each([
    ['git commit -m src', ['staged.js']],
    ['git commit -am x', ['staged.js', 'src/a.js', 'README.md']],
    ['git add README.md && git commit -m x', ['staged.js', 'README.md']],
    ['cd src && git add . && git commit -m x', ['staged.js', 'src/a.js', 'src/new.js']],
  ])('knows what `%s` would hold', (command, expected) => {
    const files = [
      { path: 'staged.js', staged: true },
      { path: 'src/a.js' },
      { path: 'src/new.js', untracked: true },
      { path: 'README.md' },
    ];
    expect(committedFiles(runsIn(command, 'bash', PLACE), files, PLACE.cwd, PLACE)).toEqual(expected);
  });
});

describe('settings', () => {
  it.each([
    [{ 'package.json': '{"scripts":{"test":"vitest run"}}', 'pnpm-lock.yaml': '' }, 'pnpm test'],
    [{ 'package.json': '{"scripts":{"test":"echo \\"Error: no test specified\\" && exit 1"}}' }, ''],
    [{ 'package.json': '{' }, ''],
    [{ 'pyproject.toml': '[tool.pytest.ini_options]' }, 'pytest'],
    [{ 'go.mod': '' }, 'go test ./...'],
    [{ Makefile: 'build:\n\tcc a.c' }, ''],
  ])('%j suggests %j', (files, command) => {
    expect(rulesOf({}, files).suggestion).toBe(command);
  });

  it('tells code from the rest', () => {
    const ignore = ['public/**', '*.snap', 'fixtures/'];
    const code = [
      'src/docs/a.ts',
      'requirements.txt',
      'package.json',
      'Dockerfile',
      'src/public/a.js',
      '.claude/worktrees/fix/a.js',
    ];
    const rest = ['a/README.md', 'LICENSE', '.valox/hook.cjs', 'public/a/b.js', 'a/b.snap', 'test/fixtures/a.js'];
    expect([...code, ...rest].filter((path) => isCode(path, ignore))).toEqual(code);
  });
});
