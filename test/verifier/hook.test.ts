import { describe, expect, it } from 'vitest';
import { bash, send } from '../support/hooks.ts';
import { SHOP_FILES, shopSources } from '../support/shop.ts';
import { createWorld } from '../support/world.ts';
import { verdictText } from './verdicts.ts';

const { repo } = createWorld().wired(shopSources(), { files: SHOP_FILES });
const PASS = verdictText();
const passed = (command) => ({
  name: 'post-tool',
  call: bash(command),
  result: { output: '', exitCode: 0, failed: false },
});

function play(sessionId, agent = 'claude') {
  const parent = (event) => send(repo, agent, { sessionId, ...event });
  const verifier = (event) => parent({ subagent: { id: 'v1', type: 'valox:valox-verifier' }, ...event });
  return { parent, verifier, answer: (reply) => verifier({ name: 'subagent-stop', reply }) };
}

describe('the verifier in the hook', () => {
  it('is sent back three times, and then the parent is told, once', () => {
    const { parent, answer } = play('prose');
    const answers = [1, 2, 3, 4].map(() => answer('Looks good.'));
    expect(answers.map(({ sendBack }) => /retry (\d)/.exec(sendBack)?.[1])).toEqual(['1', '2', '3', undefined]);
    expect(answers[0].sendBack).toContain('The VERDICT line is missing.');
    expect(parent({ name: 'stop', reply: 'Verified!' }).sendBack).toContain('There is no valid verdict');
    expect(parent({ name: 'stop', reply: 'Not verified.' }).sendBack).toBeUndefined();
  });

  it("cannot borrow its parent's test run, or its own from before an edit", () => {
    const { parent, verifier, answer } = play('borrow');
    parent(passed('npm test'));
    expect(answer(PASS).sendBack).toContain('you did not run that command');
    verifier(passed('npm test'));
    expect(answer(PASS).sendBack).toBeUndefined();
    repo.write({ 'src/cart.js': 'exports.total = 7;\n' });
    expect(answer(PASS).sendBack).toContain('you did not run that command');
  });

  it('must point at lines that exist in the repo', () => {
    const findings =
      '- src/cart.js:1 - Real.\n- src/cart.js:2 - Past the end.\n- ../platform/shared/rules/scope.md:1 - Outside.';
    const { sendBack } = play('lines').answer(
      verdictText({ verdict: 'REVISE', findings, rows: [['npm test', 'NOT RUN']] }),
    );
    expect(sendBack.split('\n').filter((line) => line.startsWith('- '))).toEqual([
      expect.stringContaining('src/cart.js:2, but that file has 1 line'),
      expect.stringContaining('not a file in this repo'),
    ]);
  });

  it('is judged on its handback, where there is one, and not on its last words', () => {
    const { verifier, answer } = play('handback');
    const handBack = (message) =>
      verifier({ name: 'pre-tool', call: { tool: 'SubagentHandback', kind: 'other', input: { message } } });
    verifier(passed('npm test'));
    expect(handBack('Fine.')).toMatchObject({
      outcome: 'deny',
      reason: expect.stringContaining('not a valid verdict'),
    });
    expect(handBack(PASS).outcome).toBe('allow');
    expect(answer('Handed back.').sendBack).toBeUndefined();
  });

  it('alone is read-only and held to the shape', () => {
    const { parent, verifier } = play('others');
    const other = { id: 'g1', type: 'general-purpose' };
    expect(verifier({ name: 'pre-tool', call: bash('touch x') }).outcome).toBe('deny');
    expect(parent({ name: 'pre-tool', call: bash('touch x'), subagent: other }).outcome).toBe('allow');
    expect(parent({ name: 'subagent-stop', reply: 'Done.', subagent: other }).sendBack).toBeUndefined();
  });

  it('gives no verdict once a script of its own has changed code', () => {
    const { parent, verifier, answer } = play('script');
    verifier(passed('npm test'));
    verifier({ name: 'pre-tool', call: bash('node helper.js') });
    repo.write({ 'src/cart.js': 'exports.total = 2;\n' });
    verifier(passed('node helper.js'));
    expect(answer(PASS).notice).toContain('no valid verdict');
    expect(parent(passed('ls')).context).toContain('its commands changed src/cart.js');
  });

  it('is checked in Cursor, whose tool calls do not name their subagent', () => {
    const { parent, verifier, answer } = play('cursor', 'cursor');
    parent(passed('npm test'));
    verifier({ name: 'subagent-start' });
    parent(passed('git diff'));
    answer(PASS);
    expect(answer(PASS).sendBack).toContain('you did not run that command');
    parent(passed('npm test'));
    expect(answer(PASS).sendBack).toBeUndefined();
  });
});

describe('a verdict', () => {
  it('names its state, and the question before a pull request says whether it still holds', () => {
    const { parent, verifier, answer } = play('state');
    const question = () => parent({ name: 'pre-tool', call: bash('gh pr create --fill') }).reason;
    repo.commit({ 'src/cart.js': 'exports.total = 8;\n' });
    const state = repo.git('rev-parse', 'HEAD^{tree}').slice(0, 12);
    verifier(passed('npm test'));
    answer(PASS);
    expect(parent(passed('ls')).context).toContain(`PASS is about state ${state}`);
    repo.write({ 'README.md': '# More\n' });
    expect(question()).toContain(`PASS on state ${state}, is current.`);
    expect(repo.vendored('verdict', '--current').status).toBe(0);
    repo.write({ 'src/cart.js': 'exports.total = 9;\n' });
    expect(question()).toContain('is out of date: src/cart.js changed since');
    const stale = repo.vendored('verdict', '--current', '--json');
    expect([stale.status, stale.json()]).toMatchObject([1, { current: false, changed: ['src/cart.js'] }]);
  });
});

describe('valox verify', () => {
  it.each([
    [['--agent', 'cursor'], 'cannot run Cursor headless'],
    [['--agent', 'copilot'], 'not wired for Copilot'],
    [['--base', 'nowhere'], 'not a branch or commit'],
    [['--branch', 'HEAD~1'], 'is not checked out'],
    [['--blueprint', 'absent.md'], 'There is no blueprint'],
  ])('exits 2 on %j, before it starts an agent', (args, message) => {
    repo.write({ 'src/cart.js': 'exports.total = 3;\n' });
    expect(repo.vendored('verify', ...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });
});
