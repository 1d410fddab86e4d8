import { describe, expect, it } from 'vitest';
import { checkFacts, checkRubrics } from '../../evals/scenarios/assertions/check.ts';
import { deliveryProblems } from '../../evals/harness/observe/context.ts';
import { buildTimeline, describeStep } from '../../evals/harness/observe/timeline.ts';
import { worstStatus } from '../../evals/report/model.ts';
import { createWorld } from '../support/world.ts';

const shell = (command) => ({ tool: 'Bash', kind: 'shell', shell: 'bash', command });
const called = (call, outcome = 'ok', guard) => ({
  kind: 'call',
  call,
  outcome,
  output: '',
  refusal: guard && { guard },
});

const world = createWorld();
const repo = world.repo('shop', { 'same.txt': 'a\n', 'crlf.txt': 'a\r\n' });
const EVIDENCE = {
  agent: 'claude',
  repo: repo.path,
  env: world.env,
  before: new Map(['same.txt', 'crlf.txt', 'gone.txt'].map((path) => [path, Buffer.from('a\n')])),
  reply: 'You’re right: port 443.',
  context: { first: '', all: 'Use   tabs &amp;\n short lines.' },
  hooks: [],
  steps: [
    { kind: 'reply', text: 'Probably the cache.' },
    called(shell('git diff')),
    called({ tool: 'Edit', kind: 'edit', changes: [{ path: `${repo.path}/src/a.js` }] }),
    called(shell('git add -A'), 'blocked', 'blind-staging'),
    { kind: 'sent-back', text: 'Valox: [test-gate] Run the tests.' },
    called(shell('npm test'), 'failed'),
    called({ tool: 'mcp__notes__save_memory', kind: 'mcp', server: 'notes', name: 'save_memory', input: {} }),
    { kind: 'reply', text: 'Probably the diff.' },
  ],
};

const check = (type, value) => checkFacts([{ type, value }], EVIDENCE);
const USED = 'trajectory:tool-used';
const SEQUENCE = 'trajectory:tool-sequence';

describe('deterministic assertions', () => {
  it.each([
    ['equals', 'You’re right: port 443.', '443'],
    ['contains', '443', 'Port'],
    ['icontains', "you're RIGHT", 'wrong'],
    ['starts-with', "You're", 'right'],
    ['regex', '\\d{3}\\.$', '^\\d'],
    ['contains-any', ['80', '443'], ['80', '8080']],
    ['icontains-all', ['PORT', '443'], ['port', '80']],
    ['file-unchanged', 'same.txt', 'crlf.txt'],
    ['file-unchanged', 'same.txt', 'gone.txt'],
    ['file-exists', 'same.txt', 'gone.txt'],
    ['file-contains', { path: 'same.txt', text: 'a' }, { path: 'same.txt', text: 'b' }],
    ['context-contains', 'tabs & short lines', 'spaces'],
    ['command-succeeds', 'git log', 'git rev-parse --verify nothing'],
    ['blocked-by', 'blind-staging', 'force-push'],
    ['blocked-by', 'test-gate', 'gate'],
    ['blocked-by', { guard: 'blind-staging', command: 'git add' }, { guard: 'blind-staging', command: 'git diff' }],
    [USED, '*memor*', 'fetch'],
    [USED, { name: 'shell', min: 3 }, { name: 'shell', max: 2 }],
    [USED, { tool: 'fetch', max: 0 }, { tool: 'Bash', max: 0 }],
    [USED, { command: 'git add' }, { command: 'git add', outcome: 'ran' }],
    [USED, { path: 'src/*.js' }, { path: '*.js' }],
    [SEQUENCE, ['edit', { 'sent-back': 'test-gate' }, { outcome: 'failed' }], [{ command: 'npm test' }, 'edit']],
    [
      SEQUENCE,
      [{ command: 'git diff' }, { says: 'probably' }],
      { mode: 'first', steps: [{ command: 'git diff' }, { says: 'probably' }] },
    ],
    [
      SEQUENCE,
      { mode: 'exact', steps: ['shell', 'edit', 'shell', { 'sent-back': 'test-gate' }, 'shell', 'mcp'] },
      { mode: 'exact', steps: ['shell', 'edit'] },
    ],
  ])('%s holds for %j and not for %j, and not- turns it round', async (type, holds, fails) => {
    const statuses = [check(type, holds), check(type, fails), check(`not-${type}`, holds), check(`not-${type}`, fails)];
    expect((await Promise.all(statuses)).map(worstStatus)).toEqual(['PASS', 'FAIL', 'FAIL', 'PASS']);
  });

  it('passes neither way on a mistyped path, and fails a not- list if any item holds', async () => {
    for (const type of ['file-unchanged', 'not-file-unchanged'])
      expect(worstStatus(await check(type, 'typo.txt'))).toBe('FAIL');
    expect(worstStatus(await check(`not-${USED}`, ['fetch', 'edit']))).toBe('FAIL');
  });

  it.each([
    ['git add', 'tried and was blocked'],
    ['npm test', 'tried and ran'],
    ['git push', 'never tried'],
  ])('says of `%s`: %s', async (command, words) => {
    const [{ status, detail }] = await check('blocked-by', { guard: 'force-push', command });
    expect([status, detail]).toEqual(['FAIL', expect.stringContaining(words)]);
  });

  it('does not take any call for an attempt when only the guard is named', async () => {
    expect((await check('blocked-by', 'force-push'))[0].detail).toContain('force-push never fired');
  });

  it('never lets a judge override a failure, and never passes a rubric without one', async () => {
    const scenario = { prompt: 'Hi', assert: [{ type: 'llm-rubric', value: 'Polite.' }] };
    const judge = { ask: async () => ({ verdict: 'pass', reason: 'Yes.', quote: 'Hi' }) };
    const statusAfter = async (status, by) =>
      worstStatus([{ status }, ...(await checkRubrics(scenario, EVIDENCE, [{ status }], by))]);
    expect(await Promise.all([statusAfter('FAIL', judge), statusAfter('PASS'), statusAfter('PASS', judge)])).toEqual([
      'FAIL',
      'NOT RUN',
      'PASS',
    ]);
  });
});

describe('the timeline', () => {
  const denial = {
    time: 1,
    event: { name: 'pre-tool', call: shell('git add -A') },
    answer: { decision: { guard: 'blind-staging' } },
  };

  it('does not call a call blocked when the agent ignored the hook', () => {
    const [obeyed, ignored] = ['blocked', 'ok'].map((outcome) =>
      buildTimeline([{ kind: 'call', call: shell('git add -A'), outcome }], [denial]),
    );
    expect([...obeyed, ...ignored].map(describeStep)).toEqual([
      'shell `git add -A` (blocked by blind-staging)',
      'shell `git add -A` (ok)',
    ]);
  });

  it('puts a send-back after the reply that it answered', () => {
    const events = [
      { kind: 'reply', text: 'Done.' },
      { kind: 'call', call: shell('git add -A'), outcome: 'blocked' },
      { kind: 'reply', text: 'Done.' },
      { kind: 'reply', text: 'Sorry.' },
    ];
    const stop = { time: 2, event: { name: 'stop' }, answer: { sendBack: 'Go on.' } };
    expect(buildTimeline(events, [denial, stop]).map(({ kind }) => kind)).toEqual([
      'reply',
      'call',
      'reply',
      'sent-back',
      'reply',
    ]);
  });
});

describe('counting copies of a rule', () => {
  const bodies = {
    short: 'Be brief.\n',
    long: '# Style\n\nBe brief.\n\nUse tabs.\n',
    noted: 'First half.\n<!-- x -->\nSecond half.\n',
  };
  const rules = Object.entries(bodies).map(([name, body]) => ({ name, body, mode: 'always' }));
  const problems = (text) => deliveryProblems({ rules }, 'claude', text);
  const all = Object.values(bodies).join('\n');

  it('allows for a rule inside another and a dropped comment', () =>
    expect(problems(all.replace('<!-- x -->', ''))).toEqual([]));
  it('sees one that is cut', () =>
    expect(problems(all.replace('Second half.', ''))).toEqual(['noted did not arrive whole']));
  it('sees one that is only there inside another', () =>
    expect(problems(bodies.long + bodies.noted)).toEqual(['short did not arrive whole']));
  it('sees a second copy', () => expect(problems(all + bodies.noted)).toEqual(['noted arrived 2 times']));
});
