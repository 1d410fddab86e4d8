import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { AGENT_IDS } from '../../core/agents.ts';
import { buildPayload } from '../../protocols/payloads.ts';
import { parseUserHooks } from '../../protocols/user-hooks.ts';
import { userHookLaunch } from '../../session/call/run-user-hooks.ts';
import { STARTS_SCRIPTS } from '../support/abilities.ts';
import { bash, send, tryCommand } from '../support/hooks.ts';
import { createWorld, PROJECT_ROOT, writeFiles } from '../support/world.ts';

const list = (hooks) => JSON.stringify({ hooks });
const on = (matcher, hook) => ({ matcher, hooks: [{ type: 'command', ...hook }] });

describe.runIf(STARTS_SCRIPTS)('in a wired repo', () => {
  let world, repo, seen;
  const payloads = () =>
    readFileSync(seen, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  beforeAll(() => {
    world = createWorld();
    seen = join(world.home, 'seen');
    const record = { command: '"${CLAUDE_PLUGIN_ROOT}/hooks/record.sh"' };
    const sources = {
      'shared/rules/a.md': '# A\n',
      // One write, since hooks run side by side.
      'shared/hooks/record.sh': '#!/bin/sh\r\nprintf "%s\\n" "$(cat)" >> "$HOME/seen"\r\n',
      'shared/hooks/hooks.json': list({
        PreToolUse: [
          on('Bash', record),
          on('Ba.*', record),
          on('Bash', { command: 'if grep -q poster; then echo Not today >&2; exit 2; fi' }),
        ],
        PostToolUse: [on('Edit|Write', record)],
        SessionStart: [on('startup', { command: 'echo "Hello $VALOX_AGENT"' })],
      }),
      'consumers/shop/hooks/say.cjs': 'console.log(process.argv[2]);',
      'consumers/shop/hooks/hooks.json': list({
        PreToolUse: [
          on('Read', {
            command: 'node',
            args: ['${VALOX_HOOKS}/say.cjs', '{"hookSpecificOutput":{"permissionDecision":"ask"}}'],
          }),
          on('Write', { command: `echo '{"hookSpecificOutput":{"permissionDecision":"allow"}}'` }),
          on('WebFetch', { command: 'sleep 60', timeout: 1, onFailure: 'block' }),
          on('Grep', { command: 'no-such-program' }),
        ],
        Stop: [on('', { command: `echo '{"decision":"block","reason":"Tidy up."}'` })],
      }),
    };
    ({ repo } = world.wired(sources, { install: ['--agents', AGENT_IDS.join()] }));
  });
  beforeEach(() => rmSync(seen, { force: true }));
  const attempt = (agent, call) => send(repo, agent, { name: 'pre-tool', call: { tool: '', ...call } });

  it.each(AGENT_IDS)("runs a hook once in %s, with Claude's payload, and obeys it", (agent) => {
    expect(tryCommand(repo, agent, 'make poster')).toMatchObject({ outcome: 'deny', reason: 'Not today' });
    expect(payloads()).toMatchObject([
      { hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command: 'make poster' } },
    ]);
  });

  it('sends one payload, with an absolute path, for each file of a patch', () => {
    const changes = [
      { path: 'a.ts', action: 'write', added: 'a' },
      { path: 'b.ts', action: 'edit', added: 'b' },
    ];
    send(repo, 'codex', { name: 'post-tool', call: { tool: '', kind: 'edit', changes }, result: { output: '' } });
    expect(
      payloads()
        .map(({ tool_input }) => tool_input.file_path)
        .sort(),
    ).toEqual(['a.ts', 'b.ts'].map((name) => join(repo.path, name)));
  });

  it('passes on an ask, context and a send-back, and never an allow', () => {
    expect(attempt('grok', { kind: 'read', paths: ['a.ts'] }).code).toBeDefined();
    expect(attempt('claude', { kind: 'edit', changes: [{ path: 'a.md', action: 'write' }] }).stdout).toBe('');
    send(repo, 'grok', { name: 'session-start' });
    expect(tryCommand(repo, 'grok', 'ls').context).toContain('Hello grok');
    expect(send(repo, 'cursor', { name: 'stop' }).sendBack).toContain('Tidy up.');
  });

  it('reports a hook that fails, and stops the call only when told to', () => {
    const failed = attempt('claude', { kind: 'search', paths: [], pattern: 'a' });
    expect(failed).toMatchObject({ outcome: 'allow', notice: expect.stringContaining('exited with 127') });
    expect(attempt('claude', { kind: 'fetch', url: 'https://example.com' }).reason).toContain('more than 1 s');
  });

  it("runs the machine layer's hooks, which are the only ones that the plugin runs", () => {
    writeFiles(world.valoxHome, {
      'machine/hooks/hooks.json': list({ PreToolUse: [on('*', { command: 'touch "$VALOX_HOOKS/ran"' })] }),
    });
    const input = JSON.stringify(
      buildPayload('claude', { name: 'pre-tool', cwd: join(repo.path, '.claude'), call: bash('ls') }),
    );
    world.run(process.execPath, [join(PROJECT_ROOT, 'dist/hook.cjs'), 'plugin', 'pre-tool'], { input });
    expect([existsSync(join(world.valoxHome, 'machine/hooks/ran')), existsSync(seen)]).toEqual([true, false]);
  });
});

it.each([
  ['{"hooks": {', 'error', 'Not valid JSON'],
  ['{"PreToolUse": []}', 'error', 'lacks the key "hooks"'],
  [list({ Stop: [on('', { type: 'prompt', command: 'a' })] }), 'error', 'must be one of: command'],
  [list({ PreToolUse: [on('(', { command: 'a' })] }), 'error', 'matcher'],
  [list({ PreTooluse: [on('', { command: 'a' })] }), 'warning', 'PreToolUse'],
])('says what is wrong with %s', (text, severity, message) => {
  expect(parseUserHooks(Buffer.from(text), 'hooks.json')).toMatchObject({
    hooks: [],
    findings: [{ severity, message: expect.stringContaining(message) }],
  });
});

it("on Windows runs a command in Git's bash, never WSL's, and in PowerShell where there is none", () => {
  const machine = { os: 'windows', env: { Path: 'C:\\Windows\\System32;C:\\Git\\cmd' } };
  const having = (...paths) => ({ isRunnable: (path) => paths.includes(path), read: () => undefined });
  const launch = (files) =>
    userHookLaunch({ command: 'node "$VALOX_HOOKS/a.js"' }, { VALOX_HOOKS: 'C:\\a b' }, machine, files);
  const wsl = 'C:\\Windows\\System32\\bash.exe';
  expect(launch(having(wsl, 'C:\\Git\\cmd\\git.exe', 'C:\\Git\\bin\\bash.exe'))[0]).toBe('C:\\Git\\bin\\bash.exe');
  expect(launch(having(wsl)).flat().join(' ')).toMatch(/^powershell .*node "\$\{env:VALOX_HOOKS\}\/a\.js"/);
});
