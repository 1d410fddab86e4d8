import { describe, expect, it } from 'vitest';
import { deriveEffects } from '../../guards/effects/index.ts';
import { commandPrograms } from '../../evidence/tests/find/configured.ts';
import { evidenceDefects } from '../../evidence/verdict/evidence.ts';
import { readOnlyFault } from '../../evidence/verifier/read-only.ts';
import { PLACE, ran, shellCall } from '../gates/session.ts';

const lineCount = (file) => (file === 'src/cart.js' ? 10 : undefined);
const judge = (parts, calls) =>
  evidenceDefects({ findings: [], verification: [], ...parts }, { calls, place: PLACE, lineCount }).map(
    ({ code }) => code,
  );

describe('a row', () => {
  it.each([
    ['npm test', 'PASS', [['npm test', 0]], []],
    ['npm test', 'PASS', [['cd /work/shop && CI=1 npm run test 2>&1', 0]], []],
    ['npm test', 'PASS', [['npm run lint && npm test', 0]], []],
    [
      'npm test',
      'PASS',
      [
        ['npm test', 1],
        ['npm test', 0],
      ],
      [],
    ],
    ['npm test', 'FAIL', [['npm test', 1]], []],
    ['npm test', 'NOT RUN', [], []],
    ['npm run lint && npm test', 'FAIL', [['npm run lint && npm test', 1]], []],
    ['git diff | head', 'PASS', [['git diff | head', 0]], []],
    ['set -o pipefail; npm test | tail', 'PASS', [['set -o pipefail; npm test | tail', 0]], []],
    ['npm test', 'PASS', [], ['not-run']],
    ['npm test', 'FAIL', [], ['not-run']],
    ['npm test', 'PASS', [['echo npm test', 0]], ['not-run']],
    ['npm test', 'PASS', [['npm test -- one.test.js', 0]], ['not-run']],
    ['npm test', 'PASS', [['cd ../other && npm test', 0]], ['not-run']],
    ['npm run lint && npm test', 'PASS', [['npm run lint', 0]], ['not-run']],
    ['read the code', 'PASS', [['npm test', 0]], ['not-run']],
    ['npm test', 'PASS', [['npm test', 1]], ['wrong-result']],
    [
      'npm test',
      'PASS',
      [
        ['npm test', 0],
        ['npm test', 1],
      ],
      ['wrong-result'],
    ],
    ['npm test', 'FAIL', [['npm test', 0]], ['wrong-result']],
    ['npm test', 'PASS', [['npm test | tail', 0]], ['unknown-result']],
    ['npm test | tail', 'PASS', [['npm test | tail', 0]], ['unknown-result']],
    ['npm test', 'PASS', [['npm test || true', 0]], ['unknown-result']],
    ['npm test', 'PASS', [['npm test', null]], ['unknown-result']],
    ['npm test', 'FAIL', [['npm run lint && npm test', 1]], ['unknown-result']],
    [
      'npm test',
      'PASS',
      [
        ['npm test', 1],
        ['cd web && npm test', 0],
      ],
      ['wrong-result'],
    ],
    ['npm test', 'PASS', [['cd web && npm test', 0]], ['not-run']],
    ['npm test | tail', 'PASS', [['npm test | tail', 0, '2 passed in 1s']], []],
    ['npm test', 'PASS', [['npm test', 0, 'no tests ran in 0.1s']], ['wrong-result']],
    ['npm test', 'NOT RUN', [['npm test', 1]], ['failure-not-listed']],
    [
      'npm test',
      'PASS',
      [
        ['npm run lint', 1],
        ['npm test', 0],
      ],
      ['failure-not-listed'],
    ],
    [
      'npm test',
      'PASS',
      [
        ['npm run lint && npx tsc', 1],
        ['npm test', 0],
      ],
      ['failure-not-listed'],
    ],
    [
      'npm test',
      'PASS',
      [
        ['npm test -- typo', 1],
        ['npm test', 0],
      ],
      [],
    ],
    [
      'npm test',
      'PASS',
      [
        ['npm run lint', 1, 'Missing script: "lint"'],
        ['grep x a.js', 1],
        ['npm test', 0],
      ],
      [],
    ],
  ])('`%s` %s after %j gives %j', (command, result, runs, expected) => {
    const calls = runs.map(([text, code, output]) => ran(text, code, { output }));
    expect(judge({ verification: [{ command, result }] }, calls)).toEqual(expected);
  });
});

it.each([
  ['npm test', true],
  ['npx tsc --noEmit', true],
  ['node src/cli.js --help', true],
  ['git status', false],
  ['git diff | head && ls', false],
  ['node --version', false],
  ['node -e "1"', false],
])('`%s` is a real check for a PASS: %s', (command, isReal) => {
  expect(judge({ verdict: 'PASS', verification: [{ command, result: 'PASS' }] })).toEqual(
    isReal ? [] : ['pass-without-evidence'],
  );
});

describe('a finding', () => {
  it.each([
    [{ file: 'src/cart.js', line: 10 }, []],
    [{ file: 'src/cart.js', line: 11 }, ['no-such-line']],
    [{ file: 'src/cart.js', line: 9, endLine: 40 }, ['no-such-line']],
    [{ file: 'src/ghost.js', line: 1 }, ['no-such-file']],
  ])('%j gives %j', (finding, expected) => {
    expect(judge({ findings: [finding] }, [])).toEqual(expected);
  });
});

describe('the read-only guard', () => {
  const fault = (call, checks = []) =>
    readOnlyFault(
      call,
      deriveEffects(call, PLACE),
      checks.flatMap(commandPrograms).map(({ words }) => words),
    );

  it.each([
    'npm test 2>&1',
    'npm run lint',
    'npm run format:check',
    'pnpm -C web typecheck',
    'npx tsc --noEmit',
    'npx prettier --check .',
    'python -m pytest -x',
    'cargo clippy',
    'cargo fmt --check',
    'cargo +nightly test',
    'yarn workspace web test',
    'npx nx affected -t lint',
    'deno task test',
    'mix format --check-formatted',
    'go version',
    'go vet ./...',
    'make test',
    'mvn clean verify',
    './gradlew check',
    'node --test',
    'node src/cli.js --name x',
    'node test/add.test.js',
    'node -e "console.log(1 + 1)"',
    'sh scripts/check.sh',
    './run-tests.sh',
    'git status --short && git diff main...HEAD',
    'git -C web log -5',
    'git branch --show-current',
    'git stash list',
    'grep -rn total src | sort | head',
    "sed -n '1,20p' src/cart.js",
    'ls > /dev/null',
    'gh pr view',
    'curl -s http://localhost:3000/health',
    'node .valox/valox.cjs blueprint check plan.md',
  ])('lets it run `%s`', (command) => {
    expect(fault(shellCall(command))).toBeUndefined();
  });

  it.each([
    'touch x',
    'echo x > src/cart.js',
    "sed -i 's/a/b/' src/cart.js",
    'rm x',
    'mkdir x',
    'npm test | tee out.txt',
    'find . -name x -delete',
    'git commit -m x',
    'git add x',
    'git stash',
    'git checkout main',
    'git branch x',
    'git config user.name x',
    'git apply x.patch',
    'git push',
    'npm install',
    'npm ci',
    'yarn',
    'pip install x',
    'npm run format',
    'npm run lint -- --fix',
    'npm run lint:fix',
    'npm test -- -u',
    'npx prettier -w .',
    'npx eslint --fix .',
    'black .',
    'cargo fmt',
    'npx turbo run format',
    'composer run fix',
    'yarn workspace web add left-pad',
    'python manage.py makemigrations',
    'go mod tidy',
    'make install',
    'make clean',
    './deploy.sh',
    'python manage.py migrate',
    `node -e "require('fs').writeFileSync('x', '')"`,
    `python -c "open('x', 'w').write('')"`,
    "python - <<'E'\nimport os; os.remove('x')\nE",
    'bash -c "touch x"',
    'gh pr merge',
    'curl -X POST http://localhost:3000/orders',
    'some-tool',
    'node .valox/valox.cjs sync',
    'node .valox/valox.cjs undo',
    'valox undo --path src/total.js',
  ])('stops `%s`', (command) => {
    expect(fault(shellCall(command))).toBeDefined();
  });

  it('judges PowerShell too', () => {
    expect(fault(shellCall('$file = "a.js"; Get-Content $file | Select-String total', 'powershell'))).toBeUndefined();
    expect(fault(shellCall('Set-Content a.js x', 'powershell'))).toBeDefined();
  });

  it("takes a project's own checks from the policy", () => {
    expect(fault(shellCall('some-tool --all'), ['some-tool'])).toBeUndefined();
    expect(fault(shellCall('npm test -- -u'), ['npm test'])).toBeDefined();
  });

  it('stops edits, subagents and acting tools, but not reading ones', () => {
    const mcp = (name) => ({ tool: name, kind: 'mcp', server: 'tracker', name, input: {} });
    const stopped = [
      { tool: 'Write', kind: 'edit', changes: [{ path: 'x', action: 'write' }] },
      { tool: 'Agent', kind: 'spawn' },
      mcp('close_issue'),
    ];
    const free = [
      { tool: 'Read', kind: 'read', paths: ['x'] },
      { tool: 'TodoWrite', kind: 'other', input: {} },
      mcp('get_issue'),
    ];
    expect(stopped.map((call) => fault(call))).not.toContain(undefined);
    expect(free.map((call) => fault(call))).toEqual([undefined, undefined, undefined]);
  });
});
