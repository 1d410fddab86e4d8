import { expect, it } from 'vitest';
import { runRecords } from '../../evidence/gates/standing.ts';
import { ran, rulesOf } from './session.ts';

const npm = (scripts) => ({ 'package.json': JSON.stringify({ scripts }) });
const MISE =
  '[tasks.check]\ndepends = ["lint", "unit"]\n[tasks.lint]\nrun = "go vet ./..."\n[tasks.unit]\nrun = ["go test ./..."]\n';

it.each([
  [
    npm({ test: 'vitest run' }),
    ['pnpm vitest run', 'npx vitest --run', 'yarn workspace web test', 'node --run test'],
    ['pnpm add vitest', 'npm install test'],
  ],
  [{ 'package.json': '{"scripts":{"test":"vitest"}}' }, ['yarn vitest a.test.js'], ['yarn vitest list']],
  [{ 'pytest.ini': '' }, ['pytest -n 4', 'coverage run -m pytest'], ['pytest --fixtures']],
  [{ Makefile: 'test:\n' }, ['make -j4 test'], ['make -n test', 'make test -n']],
  [{ 'go.mod': '' }, ['go test -race ./...'], ['go test -c']],
  [{ gradlew: '' }, ['./gradlew :app:test', './gradlew build -x lint'], ['./gradlew check -x test']],
  [{ 'pom.xml': '' }, ['mvn package', 'mvn test -DskipTests=false'], ['mvn verify -Dmaven.test.skip=true']],
  [
    npm({ ci: 'npm run lint && npm run unit', lint: 'eslint .', unit: 'jest', 'test:types': 'tsc' }),
    ['npm run ci', 'bun run unit'],
    ['npm run lint', 'npm run test:types', 'npm test --if-present'],
  ],
  [npm({ test: 'jest || true', a: 'npm run b', b: 'npm run a' }), ['npx jest'], ['npm test', 'npm run a']],
  [npm({ test: 'echo "no tests yet"' }), [], ['npm test']],
  [npm({ test: 'node check.js' }), ['node check.js', 'cd src && npm test'], ['node other.js']],
  [
    { 'mise.toml': MISE, 'mise-tasks/go/all': '#!/bin/sh\ngo test ./...' },
    ['mise run check', 'mise r unit -- -run One', 'mise unit', 'mise run go:all'],
    ['mise run lint', 'mise install', 'mise run -n unit'],
  ],
  [
    { Makefile: 'PY = pytest\nall: lint verify\nlint:\n\truff check\nverify:\n\t@$(PY) -q\nlax:\n\t-pytest\n' },
    ['make all', 'make lint verify'],
    ['make lint', 'make lax'],
  ],
  [
    { justfile: 'qa *args: fmt\n    cargo test {{args}}\nfmt:\n    cargo fmt\n' },
    ['just qa'],
    ['just fmt', 'just --list'],
  ],
  [
    { 'pyproject.toml': '[tool.poe.tasks]\nqa = "pytest"' },
    ['poe qa', 'uv run pytest', 'python -m unittest', 'tox -e py312'],
    ['tox -e lint'],
  ],
  [{ 'composer.json': '{"scripts":{"qa":["@lint","phpunit"]}}' }, ['composer qa'], ['composer lint']],
  [
    {},
    [
      'task test',
      'npx turbo run lint test',
      'npx nx run-many -t test',
      'npx lerna run test',
      'pnpm -r test',
      'bundle exec rake test',
      'docker compose run app pytest',
    ],
    ['task build', 'task check', 'ssh box pytest', 'test -f x'],
  ],
  [
    {
      'scripts/test': '#!/bin/sh\nexec pytest "$@"',
      'ci.sh': '#!/bin/bash -e\npytest\necho done',
      'lax.sh': 'pytest\necho done',
      'test.sh': 'echo ok',
      'qa.ps1': 'dotnet test',
    },
    ['./scripts/test', 'bash ci.sh', 'pwsh qa.ps1'],
    ['sh lax.sh', './test.sh', 'cat scripts/test'],
  ],
])('in a repo with %j, tests pass by %j and not by %j', (files, running, idle) => {
  const rules = rulesOf({}, files);
  const passes = (command) => runRecords(ran(command, 0, { rules })).some(({ outcome }) => outcome === 'passed');
  expect([...running, ...idle].filter(passes)).toEqual(running);
});

it("with a command in the policy, only that counts, also through the repo's scripts", () => {
  const rules = rulesOf({ 'test-command': 'npm test' }, { ...npm({ test: 'jest' }), Makefile: 'qa:\n\tnpm test\n' });
  const counts = (command) => runRecords(ran(command, 0, { rules })).length > 0;
  expect(['make qa', 'pytest', 'npx jest'].filter(counts)).toEqual(['make qa']);
});

it('a task that cannot be read counts when its output shows tests', () => {
  const call = ran('task check', 0, { rules: rulesOf({}), output: '3 passed in 0.1s' });
  expect(runRecords(call)).toMatchObject([{ outcome: 'passed' }]);
});
