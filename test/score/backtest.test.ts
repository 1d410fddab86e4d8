import { lstatSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CAN_LINK } from '../support/abilities.ts';
import { tryCommand } from '../support/hooks.ts';
import { claudeSession, history } from '../support/transcripts.ts';
import { createWorld } from '../support/world.ts';

const COMMENT = 'gh issue comment 1 --body hi';
const guard = (action) => `custom-guards:
  raw-comment:
    action: ${action}
    message: Use scripts/comment.sh.
    match: { command: gh issue comment }
    examples: { fires: [gh issue comment 7], passes: [gh issue view 7] }
`;

function setUp(policy = 'preset: standard\n') {
  const world = createWorld();
  const { platform, repo } = world.wired({ 'shared/rules/a.md': 'Be careful.\n', 'shared/policy.yaml': policy });
  const steps = [
    { run: COMMENT },
    { run: COMMENT, exit: 1 },
    { run: 'gh issue view 1' },
    { run: 'git add -A', blocked: true },
  ];
  const transcripts = history(world, claudeSession(steps, { cwd: repo.path }));
  const backtest = (folder, ...args) => {
    const { status, json } = folder.valox('backtest', '--json', ...transcripts, ...args);
    return { status, ...json() };
  };
  return { world, platform, repo, backtest };
}

test("a finding's draft, backtested as it stands, stops the call that it came from", () => {
  const world = createWorld();
  const { repo } = world.wired({ 'shared/rules/a.md': 'Be careful.\n' });
  const transcripts = history(world, claudeSession([{ run: 'git reset --hard' }], { cwd: repo.path }));
  repo.write({ 'draft.yaml': repo.valox('score', '--json', ...transcripts).json().findings[0].draftGuard });
  expect(repo.valox('backtest', 'draft.yaml', '--json', ...transcripts).json().stoppedDifferently).toMatchObject([
    { before: 'ask', after: 'deny' },
  ]);
});

test('--html does not replace a file that is no report', () => {
  const { world, repo } = setUp();
  repo.write({ 'notes.txt': 'Mine.\n' });
  const score = (file) => repo.valox('score', '--html', file, ...history(world, claudeSession([{ run: 'ls' }]))).status;
  expect(['notes.txt', 'notes.txt/a.html', 'report', 'report'].map(score)).toEqual([2, 2, 0, 0]);
});

test.runIf(CAN_LINK)('--html writes through a link, and leaves it a link', () => {
  const { world, repo } = setUp();
  const link = join(repo.path, 'latest.html');
  symlinkSync('report.html', link);
  // The link dangles on the first run, and not on the second.
  for (const run of ['ls', 'pwd']) {
    expect(repo.valox('score', '--html', link, ...history(world, claudeSession([{ run }]))).status).toBe(0);
    expect(lstatSync(link).isSymbolicLink()).toBe(true);
    expect(readFileSync(link, 'utf8').match(/<!doctype/g)).toHaveLength(1);
  }
});

test('a draft file shows what would newly be stopped and let through, and changes nothing', () => {
  const { repo, backtest } = setUp();
  repo.write({ 'draft.yaml': `${guard('deny')}guards: { blind-staging: "off" }\n` });
  const before = repo.tree();
  expect(backtest(repo, 'draft.yaml')).toMatchObject({
    status: 1,
    totals: { calls: 4, unchanged: 1, newlyStopped: 2, newlyAllowed: 1, successfulInterrupted: 1 },
    newlyStopped: [{ guard: 'raw-comment', subject: 'gh issue comment', outcomes: { ok: 1, failed: 1 } }],
    newlyAllowed: [{ guard: 'blind-staging', evidence: [{ quote: 'git add -A' }] }],
  });
  expect(repo.tree()).toEqual(before);
});

test('the walk-through: observe, read the log, enforce', () => {
  const { platform, repo, backtest } = setUp();
  expect(backtest(platform)).toMatchObject({ status: 0, findings: [{ code: 'same-policy' }] });
  platform.write({ 'shared/policy.yaml': guard('observe') });
  expect(backtest(platform)).toMatchObject({ status: 0, totals: { newlyNoted: 2, newlyStopped: 0 } });
  platform.commit();
  repo.valox('update');
  expect(tryCommand(repo, 'claude', COMMENT).outcome).toBe('allow');
  expect(repo.valox('log', '--guard', 'raw-comment').stdout).toContain(COMMENT);
  platform.commit({ 'shared/policy.yaml': guard('deny') });
  expect(backtest(repo).newlyStopped).toMatchObject([{ before: 'observe', after: 'deny', calls: 2 }]);
  expect(backtest(platform, '--against', 'HEAD~1').totals.newlyStopped).toBe(2);
  repo.valox('update');
  expect(tryCommand(repo, 'claude', COMMENT).outcome).toBe('deny');
});

test("naming a layer's own policy shows the guards taken out of it", () => {
  const { platform, backtest } = setUp(guard('deny'));
  platform.write({ 'shared/policy.yaml': 'preset: standard\n' });
  expect(backtest(platform, 'shared/policy.yaml').totals.newlyAllowed).toBe(2);
});

test('a missing or faulty draft, and a history without calls, cannot run', () => {
  const { world, repo, backtest } = setUp();
  repo.write({
    'typo.yaml': 'guards: { force-psuh: deny }\n',
    'wrong.yaml': guard('deny').replace('comment 7', 'close 7'),
  });
  for (const file of ['missing.yaml', 'typo.yaml', 'wrong.yaml']) expect(backtest(repo, file).status).toBe(2);
  expect(repo.valox('backtest', ...history(world, claudeSession([{ user: 'Hello.' }]))).status).toBe(2);
});

test.each([
  ['a preset', 'preset: standard\n', 'preset: strict\n', 'npm install left-pad', { newlyStopped: 1 }],
  [
    'an allowed host',
    'preset: strict\n',
    'allow-hosts: [example.com]\n',
    'curl https://example.com',
    { newlyAllowed: 1 },
  ],
  [
    "a custom guard's match",
    guard('deny'),
    guard('deny').replaceAll('comment', 'close').replace('raw-close', 'raw-comment'),
    COMMENT,
    { newlyAllowed: 1 },
  ],
  [
    'a guard hidden by a stricter one',
    'preset: standard\n',
    'guards: { push: ask }\n',
    'git push -f',
    { unchanged: 1 },
  ],
])('a change to %s', (_, policy, draft, run, totals) => {
  const world = createWorld();
  const platform = world.repo('platform', { 'shared/rules/a.md': 'Be careful.\n', 'shared/policy.yaml': policy });
  platform.write({ 'draft.yaml': draft });
  const { json } = platform.valox('backtest', 'draft.yaml', '--json', ...history(world, claudeSession([{ run }])));
  expect(json().totals).toMatchObject(totals);
});
