import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, it } from 'vitest';
import { bash, send } from '../support/hooks.ts';
import { SHOP_FILES, shopSources } from '../support/shop.ts';
import { createWorld, writeFiles } from '../support/world.ts';
import { verdictText } from '../verifier/verdicts.ts';

const world = createWorld();
const { repo } = world.wired(shopSources(), { files: SHOP_FILES });
const EDIT = { 'src/cart.js': 'exports.total = 2;\n' };
const ANSWER = { name: 'subagent-stop', reply: verdictText(), subagent: { id: 'v1', type: 'valox-verifier' } };
const COMMIT = { name: 'pre-tool', call: bash('git commit -am Edit') };
const LISTED = { name: 'post-tool', call: bash('ls'), result: { output: '', exitCode: 0 } };

afterEach(() => {
  repo.git('checkout', '-q', '.');
  for (const folder of ['sessions', 'machine']) rmSync(join(world.valoxHome, folder), { recursive: true, force: true });
});

describe('when VALOX_HOME cannot be written', () => {
  const emit = (event, agent = 'claude') => send(repo, agent, event, { VALOX_HOME: join(repo.path, 'README.md') });
  const NOT_RUN = expect.stringMatching(/NOT RUN.*README.md writable/);

  it('a commit of code is left to the person', () => {
    repo.write(EDIT);
    expect(emit(COMMIT)).toMatchObject({ outcome: 'ask', reason: NOT_RUN });
    expect(emit(COMMIT, 'codex')).toMatchObject({ outcome: 'deny', reason: NOT_RUN });
  });

  it('the agent is sent back once to say that the gates did not run, unless no code has changed', () => {
    expect(emit({ name: 'stop' })).toMatchObject({ notice: NOT_RUN, sendBack: undefined });
    repo.write(EDIT);
    expect(emit({ name: 'stop' }).sendBack).toEqual(NOT_RUN);
    expect(emit({ name: 'stop', sentBack: true })).toMatchObject({ notice: NOT_RUN, sendBack: undefined });
  });

  it('a verdict is not valid, and both the person and the parent hear of it', () => {
    expect(emit(ANSWER)).toMatchObject({ notice: expect.stringContaining('no valid verdict'), sendBack: undefined });
    const call = { tool: 'Agent', kind: 'spawn', subagent: 'valox-verifier' };
    expect(emit({ ...LISTED, call }).context).toMatch(/no valid verdict[^]*writable/);
  });

  it('everyday calls are not filled with the news', () => {
    expect([emit({ ...LISTED, name: 'pre-tool' }).stdout, emit(LISTED).stdout]).toEqual(['', '']);
  });
});

describe.each([null, '', '<<<<<<< ours'])('when the parsers are %j', (text) => {
  const REPAIR = 'git checkout HEAD -- :/.valox/runtime';
  const PARSERS = { '.valox/runtime/libraries/markdown.cjs': text, '.valox/runtime/libraries/secretlint.cjs': text };

  it('there is no valid verdict', () => {
    repo.write(PARSERS);
    expect(send(repo, 'claude', ANSWER).notice).toContain('no valid verdict');
    expect(send(repo, 'claude', LISTED).context).toContain(REPAIR);
  });

  it('machine rules that cannot be delivered are reported, once', () => {
    repo.write(PARSERS);
    writeFiles(world.valoxHome, { 'machine/rules/mine.md': '# Mine\n' });
    const start = () => send(repo, 'codex', { name: 'session-start' }).context;
    expect(start()).toContain('[machine-rules] NOT RUN');
    expect(start()).not.toContain('[machine-rules]');
  });

  it('a commit is refused, with the repair', () => {
    repo.write(PARSERS);
    expect(repo.tryGit('commit', '-am', 'Broken')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(REPAIR),
    });
  });
});

it('a stop is not silent when the policy or the payload cannot be read', () => {
  expect(repo.hook(['claude', 'stop'], '{"session_id":').stdout).toContain('NOT RUN');
  repo.write({ '.valox/policy.json': '<<<<<<< ours' });
  expect(send(repo, 'claude', { name: 'stop' }).notice).toMatch(/NOT RUN.*policy.json/);
});
