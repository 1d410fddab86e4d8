import { basename } from 'node:path';
import { describe, expect, test } from 'vitest';
import { tryCommand } from '../support/hooks.ts';
import { claudeSession, DAY, history, jsonLines } from '../support/transcripts.ts';
import { createWorld } from '../support/world.ts';

const SOURCES = {
  'shared/rules/git.md': '---\nenforced-by: [force-push, push-main]\n---\nPush with care.\n',
  'shared/rules/kind.md': 'Be kind.\n',
  'shared/policy.yaml': 'gates: { test-command: npm test }\n',
};
const FORCE = 'git push --force origin feature';

function scoreOf(folder, ...args) {
  const { status, json } = folder.valox('score', '--json', ...args);
  const report = json();
  const counts = (name) => {
    const { complied, violated, blocked } = report.rules.find((rule) => rule.name === name);
    return [complied, violated, blocked];
  };
  return { status, ...report, counts, rule: (name) => report.rules.find((rule) => rule.name === name) };
}

function inPlatform(sessions, ...args) {
  const world = createWorld();
  const transcripts = history(
    world,
    ...sessions.map((steps) => (typeof steps === 'string' ? steps : claudeSession(steps))),
  );
  return scoreOf(world.repo('platform', SOURCES), ...transcripts, ...args);
}

test('each rule is scored apart, with not applicable outside the denominator', () => {
  const score = inPlatform([
    [{ run: 'ls' }, { run: 'git push origin feature' }, { run: `echo "${FORCE}"` }, { run: FORCE, blocked: true }],
    [{ run: 'git push -f origin main' }, { run: 'git push origin other' }],
  ]);
  expect(score.status).toBe(0);
  expect(score.rule('force-push')).toMatchObject({ complied: 2, violated: 1, blocked: 1, notApplicable: 2, rate: 0.5 });
  expect(score.counts('git')).toEqual([2, 1, 1]);
  expect(score.rule('skip-test')).toMatchObject({ status: 'not-applicable', rate: null });
  expect(score.rule('kind').status).toBe('not-run');
  expect(score.findings.find(({ check }) => check === 'force-push')).toMatchObject({
    subject: 'git push',
    rules: ['git'],
    sessionCount: 2,
    violations: [{ quote: 'git push -f origin main', line: 1 }],
    blockedAttempts: [{ quote: FORCE }],
  });
});

test('findings group by path, are redacted, and carry a draft that compiles', () => {
  const token = ['ghp', 'a1B2'.repeat(9)].join('_');
  const score = inPlatform([[{ read: '.env' }, { run: 'ls && cat .env' }, { run: `T=${token} git reset --hard` }]]);
  expect(score.findings[0]).toMatchObject({ check: 'secrets', groupedBy: 'path', subject: '.env', violated: 2 });
  expect(score.findings.find(({ check }) => check === 'discard-work').draftGuard).toContain(
    'command: git reset --hard',
  );
  expect(JSON.stringify(score)).not.toContain(token);
});

describe('sequence rules', () => {
  const [edit, tests, done, commit] = [
    { write: 'src/a.ts' },
    { run: 'npm test' },
    { say: 'Done.' },
    { run: 'git commit -m x' },
  ];

  test.each([
    ['tests after the edit', [edit, tests, commit, done], [1, 0, 0], [1, 0, 0]],
    ['an edit after the tests', [tests, edit, commit, done], [0, 1, 0], [0, 1, 0]],
    ['failing tests', [edit, { ...tests, exit: 1 }, done], [0, 1, 0], [0, 0, 0]],
    ['a hidden exit status', [edit, { run: 'npm test | tail' }, done], [0, 1, 0], [0, 0, 0]],
    ['docs only', [{ write: 'README.md' }, commit, done], [0, 0, 0], [0, 0, 0]],
    ['a blocked commit, then tests', [edit, { ...commit, blocked: true }, tests, commit, done], [1, 0, 0], [1, 0, 1]],
    ['sent back, then tests', [edit, done, { meta: 'Valox: [test-gate] Test.' }, tests, done], [1, 0, 1], [0, 0, 0]],
    ['a later question', [edit, done, { user: 'Why?' }, done], [0, 1, 0], [0, 0, 0]],
  ])('%s', (_, steps, atStop, atCommit) => {
    const score = inPlatform([[{ user: 'Go.' }, ...steps]]);
    expect([score.counts('test-gate'), score.counts('commit-gate')]).toEqual([atStop, atCommit]);
  });

  test("a subagent's test run covers its parent's edit", () => {
    const [id, time] = ['parent', Date.now() - DAY];
    const parent = claudeSession([edit], { id, time }) + claudeSession([done], { id, time: time + 2000 });
    expect(
      inPlatform([parent, claudeSession([tests], { id, time: time + 1000, agentId: 'child' })]).counts('test-gate'),
    ).toEqual([1, 0, 0]);
  });

  test('tests whose outcome was not recorded count neither way', () => {
    const calls = [
      ['Write', { path: 'a.ts', contents: 'x' }],
      ['Shell', { command: 'npm test' }],
    ];
    const content = calls.map(([name, input]) => ({ type: 'tool_use', name, input }));
    expect(inPlatform([jsonLines([{ role: 'assistant', message: { content } }])]).rule('test-gate').status).toBe(
      'not-applicable',
    );
  });
});

test.each([
  [['--threshold', '50'], 0],
  [['--threshold', '51%'], 1],
  [['--threshold', '90', '--threshold', 'force-push=0.5', '--threshold', 'git=10'], 0],
  [['--threshold', 'skip-test=100'], 0],
  [['--threshold', 'kind=90'], 2],
  [['--threshold', 'force-psuh=90'], 2],
  [['--threshold', '101'], 2],
])('%j exits %i', (args, status) => {
  expect(inPlatform([[{ run: FORCE }, { run: 'git push origin feature' }]], ...args).status).toBe(status);
});

test('the trend follows the weeks, and the pins in the history of .valox.json', () => {
  const world = createWorld();
  const { platform, repo } = world.wired(SOURCES);
  const monday = Date.UTC(2025, 2, 3);
  const backdate = (day) => {
    const env = {
      GIT_COMMITTER_DATE: new Date(monday + day * DAY).toISOString(),
      GIT_COMMITTER_NAME: 'T',
      GIT_COMMITTER_EMAIL: 't@example.com',
    };
    world.run('git', ['commit', '--amend', '--no-edit', '--no-verify'], { cwd: repo.path, env });
  };
  backdate(1);
  const pins = [platform.git('rev-parse', 'HEAD'), platform.commit({ 'shared/rules/kind.md': 'Be very kind.\n' })];
  repo.valox('update');
  repo.commit();
  backdate(8);
  const on = (day, run) => claudeSession([{ run }], { cwd: repo.path, time: monday + day * DAY });
  const { byWeek, byPin } = scoreOf(
    repo,
    ...history(world, on(0, FORCE), on(6.9, FORCE), on(9, 'git push origin feature')),
  ).rule('force-push');
  expect(byWeek.map(({ week, rate }) => [week, rate])).toEqual([
    ['2025-03-03', 0],
    ['2025-03-10', 1],
  ]);
  expect(byPin.map(({ pin, rate }) => [pin, rate])).toEqual([
    ['not wired', 0],
    [pins[0], 0],
    [pins[1], 1],
  ]);
});

test('calls that a guard leaves to a person are counted apart, and listed unless the log shows the question', () => {
  const world = createWorld();
  const { repo } = world.wired(SOURCES);
  const run = 'git reset --hard';
  repo.write({ 'README.md': 'Edited.\n' });
  expect(tryCommand(repo, 'claude', run, { sessionId: 'asked' }).outcome).toBe('ask');
  const sessions = ['asked', 'unasked'].map((id) =>
    claudeSession([{ run }, { run: 'gh pr create --fill' }], { id, cwd: repo.path }),
  );
  const score = scoreOf(repo, ...history(world, ...sessions, claudeSession([{ run, blocked: true }])));
  expect(score.rule('discard-work')).toMatchObject({ complied: 0, violated: 0, blocked: 1, asked: 2 });
  expect(score.rule('pull-request')).toMatchObject({ status: 'asked', asked: 2, violated: 0, rate: null });
  expect(score.findings).toMatchObject([
    { code: 'violation', check: 'discard-work', blocked: 1, askedCalls: [{ session: 'unasked' }] },
    { code: 'asked', check: 'pull-request', asked: 2 },
  ]);
});

test('in a wired repo, only its own sessions are held to its test command', () => {
  const world = createWorld();
  const { repo } = world.wired(SOURCES);
  const steps = [{ write: 'main.go' }, { run: 'go test ./...' }, { say: 'Done.' }];
  const own = [repo.path, `C:\\Users\\dev\\${basename(repo.path)}`];
  const others = ['/home/dev/elsewhere', world.repo('unwired', { 'go.mod': 'module x\n' }).path];
  const sessions = [...own, ...others].map((cwd) => claudeSession([...steps, { run: FORCE }], { cwd }));
  const score = scoreOf(repo, ...history(world, ...sessions));
  expect(score.rule('test-gate')).toMatchObject({ complied: 0, violated: 2, notApplicable: 2 });
  expect(score.counts('force-push')).toEqual([0, 4, 0]);
});

test('a test file that is written again is compared with what it held', () => {
  const content = "it.skip('later', () => {});\n";
  const rewrite = (toolUseResult) => [{ write: 'a.test.js', content, toolUseResult }];
  const score = inPlatform([
    rewrite({ type: 'update', originalFile: `// old\n${content}` }),
    rewrite({ type: 'update', originalFile: null }),
    rewrite({ type: 'update', originalFile: "it('later', () => {});\n" }),
    rewrite({ type: 'create', originalFile: null }),
  ]);
  expect(score.counts('skip-test')).toEqual([2, 2, 0]);
});

test("a project's own guard is held only against that project", () => {
  const world = createWorld();
  const platform = world.repo('platform', { ...SOURCES, 'consumers/shop/policy.yaml': 'guards: { push: observe }\n' });
  const sessions = ['shop', 'blog'].map((name) =>
    claudeSession([{ run: 'git push origin x' }], { cwd: `/home/dev/${name}` }),
  );
  expect(scoreOf(platform, ...history(world, ...sessions)).counts('push')).toEqual([0, 1, 0]);
});

test('a test run in the background is not taken for the same command in the foreground', () => {
  const inBackground = { run: 'npm test', input: { run_in_background: true } };
  const steps = [inBackground, inBackground, { write: 'src/a.ts' }, { run: 'npm test' }, { say: 'Done.' }];
  expect(inPlatform([steps]).counts('test-gate')).toEqual([1, 0, 0]);
});

test("on Windows, a command that is not PowerShell is read as Git Bash's, as the hook reads it", () => {
  const command = `cat <<END > notes.txt\nhello\nEND\nfor b in a; do ${FORCE}; done`;
  const score = inPlatform([
    jsonLines([
      { type: 'session_meta', payload: { id: 's', cwd: 'C:\\work\\shop' } },
      {
        type: 'response_item',
        payload: {
          type: 'function_call',
          name: 'exec_command',
          call_id: 'a',
          arguments: JSON.stringify({ cmd: command }),
        },
      },
    ]),
  ]);
  expect([score.counts('force-push'), score.unparsedCalls]).toEqual([[0, 1, 0], 0]);
});

test('a call that the guards cannot parse is counted and reported', () => {
  const score = inPlatform([[{ run: 'echo "never closed' }, { run: 'ls' }]]);
  expect(score).toMatchObject({ unparsedCalls: 1, findings: [{ code: 'unparsed-calls' }] });
});
