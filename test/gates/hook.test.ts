import { appendFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, it } from 'vitest';
import { buildPayload } from '../../protocols/payloads.ts';
import { bash, send } from '../support/hooks.ts';
import { SHOP_FILES, shopSources } from '../support/shop.ts';
import { createWorld } from '../support/world.ts';

const world = createWorld();
const { repo } = world.wired(shopSources(), { files: SHOP_FILES });
const start = repo.git('rev-parse', 'HEAD');

beforeEach(() => {
  repo.git('reset', '-q', '--hard', start);
  rmSync(join(world.valoxHome, 'sessions'), { recursive: true, force: true });
});

function play(agent) {
  const emit = (event) => send(repo, agent, { sessionId: 's', ...event });
  const ran = (command, exitCode = 0, more = {}) =>
    emit({ name: 'post-tool', call: bash(command), result: { output: '', exitCode, failed: exitCode !== 0 }, ...more });
  return {
    ran,
    before: (command) => emit({ name: 'pre-tool', call: bash(command) }),
    edit(path = 'src/cart.js') {
      repo.write({ [path]: '// edited\n' });
      const call = {
        tool: 'write',
        kind: 'edit',
        changes: [{ path: join(repo.path, path), action: 'write', added: '// edited\n' }],
      };
      emit({ name: 'post-tool', call, result: { output: '', failed: false } });
    },
    stop: (more) => emit({ name: 'stop', reply: 'Done.', ...more }),
    emit,
    journal: () => readFileSync(join(world.valoxHome, `sessions/${agent}-s/journal.jsonl`), 'utf8'),
  };
}

describe('the gates in the hook', () => {
  it.each(['claude', 'cursor', 'grok'])('tell a failed run from a passing one in %s', (id) => {
    const agent = play(id);
    agent.edit();
    agent.ran('npm test', 1);
    expect(agent.stop().sendBack).toMatch(/\[test-gate\].*src\/cart.js.*`npm test` failed/);
    agent.ran('npm test');
    expect(agent.stop().sendBack).toBeUndefined();
  });

  it("take Codex's exit code from its transcript, and never assume one", () => {
    const agent = play('codex');
    const transcriptPath = join(world.root, 'rollout-1.jsonl');
    agent.edit();
    agent.ran('npm test', 0, { callId: 'call_7', transcriptPath });
    expect(agent.stop().sendBack).toContain('was not reported');
    const item = { type: 'CommandExecution', id: 'call_7', exit_code: 0 };
    world.folder('.').write({ 'rollout-1.jsonl': `${JSON.stringify({ payload: { item } })}\n` });
    expect(agent.stop().sendBack).toBeUndefined();
  });

  it('wait for tests in the background, and then go by how they ended', () => {
    const agent = play('claude');
    const transcriptPath = join(world.root, 'claude.jsonl');
    const inBackground = (callId) => {
      const payload = buildPayload('claude', {
        name: 'post-tool',
        sessionId: 's',
        cwd: repo.path,
        callId,
        transcriptPath,
        call: bash('npm test'),
      });
      repo.hook(['claude', 'post-tool'], { ...payload, tool_response: { stdout: '', backgroundTaskId: 'b1' } });
    };
    const end = (callId, summary) => {
      const content = `<task-notification>\n<tool-use-id>${callId}</tool-use-id>\n<summary>${summary}</summary>`;
      appendFileSync(transcriptPath, `${JSON.stringify({ type: 'queue-operation', content })}\n`);
    };
    agent.edit();
    inBackground('one');
    expect(agent.stop({ backgroundWork: true })).toMatchObject({
      sendBack: undefined,
      notice: expect.stringContaining('still running'),
    });
    end('one', 'Background command "expect exit code 0" failed with exit code 1');
    expect(agent.stop().sendBack).toContain('`npm test` failed');
    inBackground('two');
    end('two', 'Background command "npm test" completed (exit code 0)');
    expect(agent.stop().stdout).toBe('');
  });

  it("take Antigravity's exit code from its transcript, since its hook is told of no error", () => {
    const agent = play('antigravity');
    const transcriptPath = join(world.root, 'antigravity.jsonl');
    const log = (code, type = 'GENERIC') => {
      const content = `Created At: now\nCompleted At: now\n\nThe command exited with code ${code}.\nOutput:\nThe command exited with code 0.`;
      writeFileSync(transcriptPath, `${JSON.stringify({ step_index: 2, type, content })}\n`);
    };
    agent.edit();
    expect(agent.stop().sendBack).toContain('Run `npm test`');
    agent.ran('npm test', 0, { transcriptPath });
    log(1);
    expect(agent.stop().sendBack).toContain('`npm test` failed');
    expect(agent.before('git commit -am Edit').outcome).toBe('deny');
    log(0, 'PLANNER_RESPONSE');
    expect(agent.before('git commit -am Edit').reason).toContain('was not reported');
    log(0);
    expect(agent.before('git commit -am Edit').outcome).toBe('allow');
  });

  it('give up after two reminders, tell the person, and stay quiet afterwards', () => {
    const agent = play('claude');
    agent.edit();
    const stops = [1, 2, 3, 4].map(() => agent.stop());
    expect(stops.map(({ sendBack }) => sendBack !== undefined)).toEqual([true, true, false, false]);
    expect(stops[2].notice).toContain('no passing test run');
    expect(stops[3].stdout).toBe('');
  });

  it('see what a script changed, but not what the person changed meanwhile', () => {
    const agent = play('claude');
    agent.before('node report.js');
    agent.ran('node report.js');
    agent.stop();
    repo.write({ 'src/cart.js': '// by hand\n' });
    expect(agent.stop().sendBack).toBeUndefined();
    agent.before('node rewrite.js');
    repo.write({ 'src/cart.js': '// by script\n' });
    agent.ran('node rewrite.js');
    expect(agent.stop().sendBack).toContain('src/cart.js');
  });

  it('pass over an ignored file, and wait while a subagent is running', () => {
    const agent = play('claude');
    agent.edit('scratch/try.js');
    expect(agent.stop().sendBack).toBeUndefined();
    agent.edit();
    expect(agent.stop({ backgroundWork: true }).sendBack).toBeDefined();
    agent.emit({ name: 'subagent-start', subagent: { id: 'a1', type: 'general' } });
    expect(agent.stop({ backgroundWork: true }).sendBack).toBeUndefined();
  });

  it('block a commit, then tie it to the test run that let it land', () => {
    const agent = play('claude');
    const commit = 'git commit -am Edit';
    agent.edit();
    expect(agent.before(commit)).toMatchObject({ outcome: 'deny', reason: expect.stringContaining('Run `npm test`') });
    agent.ran('API_TOKEN=hunter2hunter2 npm test');
    expect(agent.before(commit).outcome).toBe('allow');
    const landed = repo.commit();
    agent.ran(commit);
    const last = JSON.parse(agent.journal().trim().split('\n').at(-1));
    expect(last).toMatchObject({ kind: 'commit', commit: landed, test: { command: 'API_TOKEN=[redacted] npm test' } });
    expect(agent.journal()).not.toContain('hunter2');
  });

  it('let docs be committed, and leave a third try at code to the person', () => {
    const agent = play('claude');
    agent.edit();
    agent.edit('README.md');
    expect(agent.before('git add README.md && git commit -m Docs').outcome).toBe('allow');
    expect([1, 2, 3].map(() => agent.before('git commit -am Edit').outcome)).toEqual(['deny', 'deny', 'ask']);
  });
});
