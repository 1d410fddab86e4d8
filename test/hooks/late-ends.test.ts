// Claude Code does not wait for the hook after most calls: see adr/0013-late-ends.md.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { beforeEach, describe, expect, it } from 'vitest';
import { sessionStateFolder } from '../../session/state/folder.ts';
import { readAnswer } from '../../protocols/payloads.ts';
import { renderHooks } from '../../renderers/all.ts';
import { bash, payloadFor } from '../support/hooks.ts';
import { createWorld } from '../support/world.ts';

const world = createWorld();
const { repo } = world.wired(
  {
    'shared/rules/scope.md': '# Scope\n',
    'shared/lessons/ports.md': '---\nmatch:\n  keywords: [eaddrinuse]\n---\n# Ports\n\nUse another port.\n',
    'shared/policy.yaml': 'version: 1\ngates: { tests-before-stop: true, test-command: node --test }\n',
  },
  { files: { 'cart.js': 'exports.total = 0;\n' } },
);

let sessionId = '';
beforeEach(({ task }) => {
  sessionId = task.id;
  repo.git('reset', '-q', '--hard');
});

const payload = (agent, event) => payloadFor(agent, { cwd: repo.path, sessionId, ...event });

/** Through Claude Code's entries, as they are rendered. */
function emit(event, agent = 'claude') {
  const words = event.name.endsWith('-tool') && !event.result?.failed ? ['async'] : [];
  const { stdout } = repo.hook([agent, ...words, event.name], payload(agent, event));
  return readAnswer(agent, event.name, stdout);
}

const SERVE = { call: bash('cat server.log'), callId: 'serve' };
const PRINTED = { name: 'post-tool', ...SERVE, result: { output: 'EADDRINUSE', exitCode: 0 } };
const NEXT = { name: 'pre-tool', call: bash('ls'), callId: 'next' };

describe('a lesson on what a call printed', () => {
  it('comes with the next call, once', () => {
    expect(emit(PRINTED).context).toBeUndefined();
    expect(emit(NEXT).context).toContain('Use another port.');
    expect(emit(NEXT).context).toBeUndefined();
  });

  it('sends the agent back where there is no next call', () => {
    emit(PRINTED);
    expect(emit({ name: 'stop' }).sendBack).toMatch(/about your last call[^]*Use another port/);
    expect(emit({ name: 'stop' }).sendBack).toBeUndefined();
  });

  it('comes at once after a call that failed, and to an agent that waits all the same', () => {
    const failed = { ...PRINTED, result: { output: 'EADDRINUSE', exitCode: 1, failed: true } };
    expect(emit(failed).context).toContain('Use another port.');
    expect(emit(PRINTED, 'codex').context).toContain('Use another port.');
  });
});

describe('the next call', () => {
  const START = { call: bash('node server.js'), callId: 'start' };

  it('waits for the end of one that acted, and so hears its lesson', async () => {
    emit({ name: 'pre-tool', ...START });
    const folder = join(sessionStateFolder(world.valoxHome, { agent: 'claude', sessionId }), 'open-calls');
    // As the hook after that call marks it when it begins.
    writeFileSync(join(folder, readdirSync(folder)[0]), 'ending');

    const options = { cwd: repo.path, env: world.env };
    const next = spawn(process.execPath, ['.valox/hook.cjs', 'claude', 'async', 'pre-tool'], options);
    next.stdin.end(JSON.stringify(payload('claude', NEXT)));
    const answer = text(next.stdout);
    await setTimeout(1500);
    emit({ ...PRINTED, ...START });
    expect(readAnswer('claude', 'pre-tool', await answer).context).toContain('Use another port.');
  });
});

describe('the stop', () => {
  const EDIT = { call: bash('node edit.js'), callId: 'edit' };
  const TEST = { call: bash('node --test'), callId: 'test' };
  const PASSED = { output: '# tests 1\n# pass 1\n# fail 0\n', exitCode: 0 };

  function editAndStartTests() {
    emit({ name: 'pre-tool', ...EDIT });
    repo.write({ 'cart.js': 'exports.total = 2;\n' });
    emit({ name: 'post-tool', ...EDIT, result: { output: '', exitCode: 0 } });
    emit({ name: 'pre-tool', ...TEST });
  }

  it('counts a test run whose end is still being recorded', async () => {
    editAndStartTests();
    const options = { cwd: repo.path, env: world.env, windowsHide: true };
    const ending = spawn(process.execPath, ['.valox/hook.cjs', 'claude', 'async', 'post-tool'], options);
    const closed = once(ending, 'close');
    await new Promise((sent) =>
      ending.stdin.end(JSON.stringify(payload('claude', { name: 'post-tool', ...TEST, result: PASSED })), sent),
    );
    expect(emit({ name: 'stop' }).sendBack).toBeUndefined();
    await closed;
  });

  it('does not count one that the person refused, and so never ended', () => {
    editAndStartTests();
    expect(emit({ name: 'stop' }).sendBack).toContain('[test-gate]');
  });
});

it.each([
  [undefined, true],
  [{ event: 'PreToolUse' }, true],
  [{ event: 'PostToolUse', matcher: 'Edit|Write' }, true],
  [{ event: 'PostToolUse', matcher: 'Bash' }, false],
  [{ event: 'PostToolUse' }, false],
])("with the user's own hook %j, going on is %s", (hook, goesOn) => {
  expect(JSON.stringify(renderHooks('claude', hook ? [hook] : [])).includes('async')).toBe(goesOn);
});
