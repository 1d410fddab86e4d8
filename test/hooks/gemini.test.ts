import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readEvent } from '../../protocols/dialects.ts';
import { readResult } from '../../protocols/gemini/results.ts';
import { geminiTrust } from '../../protocols/gemini/trust.ts';
import { withRunningSubagent } from '../../session/state/running-subagents.ts';
import { createWorld } from '../support/world.ts';

const read = (name, payload) => readEvent(payload, { agent: 'gemini', name }, { cwd: '/p', env: {} });

test.each([
  ['Output: hi\nProcess Group PGID: 7', { output: 'hi', exitCode: 0, failed: false }],
  ['Output: (empty)\nExit Code: 2\nProcess Group PGID: 7', { output: '', exitCode: 2, failed: true }],
  ['Output: Exit Code: 0\nmore\nExit Code: 1', { output: 'Exit Code: 0\nmore', exitCode: 1, failed: true }],
  ['Output: half\nSignal: 9\nProcess Group PGID: 7', { output: 'half', failed: true }],
  ['Command was cancelled by user before it could complete.', { output: expect.any(String), failed: true }],
  ['Command is running in background. PID: 7.', { output: expect.any(String), running: true }],
])('a command that ends with %j', (told, expected) => {
  expect(readResult('run_shell_command', `<untrusted_context>\n${told}\n</untrusted_context>`, false)).toEqual(
    expected,
  );
});

test.each([
  [
    { tool_name: 'run_shell_command', tool_input: { command: 'ls', dir_path: 'src' } },
    { cwd: '/p/src', call: { shell: 'bash' } },
  ],
  [{ tool_name: 'run_shell_command', tool_input: { command: 'ls' }, cwd: 'C:\\p' }, { call: { shell: 'powershell' } }],
  [
    { tool_name: 'read_many_files', tool_input: { include: ['.env', 'a'] } },
    { call: { kind: 'read', paths: ['.env', 'a'] } },
  ],
  [
    { tool_name: 'web_fetch', tool_input: { prompt: 'Read https://example.com/a now' } },
    { call: { url: 'https://example.com/a' } },
  ],
  [
    { tool_name: 'mcp_my_db_drop', mcp_context: { server_name: 'my_db', tool_name: 'drop' } },
    { call: { server: 'my_db', name: 'drop' } },
  ],
])('%j is read', (payload, expected) => {
  expect(read('pre-tool', payload).event).toMatchObject({ canAsk: false, ...expected });
});

test('the guards judge every address that one fetch names', () => {
  const policy = 'guards: { network: deny }\nallow-hosts: [docs.example]\n';
  const world = createWorld();
  const { repo } = world.wired(
    { 'shared/rules/a.md': 'A.\n', 'shared/policy.yaml': policy },
    { install: ['--agents', 'gemini'] },
  );
  const decision = (prompt) => {
    const payload = { hook_event_name: 'BeforeTool', session_id: 's', cwd: repo.path, tool_name: 'web_fetch' };
    const input = JSON.stringify({ ...payload, tool_input: { prompt } });
    const { stdout } = world.run(process.execPath, ['.valox/hook.cjs', 'gemini', 'pre-tool'], {
      cwd: repo.path,
      input,
    });
    return JSON.parse(stdout || '{}').decision;
  };
  expect(decision('Compare https://docs.example/a and https://docs.example/b')).toBeUndefined();
  expect(decision('Compare https://docs.example/a and https://paste.example/b')).toBe('deny');
  expect(decision('Read HTTPS://paste.example/b')).toBe('deny');
});

test.each([
  [{ contextFileName: 'AGENTS.md' }, ['setting-ignored']],
  [{ contextFileName: ['GEMINI.md'] }, []],
  [{ contextFileName: 'AGENTS.md', context: { fileName: 'AGENTS.md' } }, []],
])('of the settings %j, doctor says %j', (settings, codes) => {
  const files = {
    [join('/home', '.gemini/settings.json')]: '{"security":{"folderTrust":{"enabled":false}}}',
    [join('/p', '.gemini/settings.json')]: JSON.stringify(settings),
  };
  const question = { computer: { env: {}, home: '/home' }, roots: ['/p'], manifest: { layout: { readers: [] } } };
  expect(geminiTrust({ ...question, readText: (path) => files[path] }).map(({ code }) => code)).toEqual(codes);
});

describe("a call is a subagent's", () => {
  function arrange() {
    const world = createWorld();
    const chats = world.folder('chats');
    chats.write({ 'session-1.jsonl': '{"type":"user"}\n' });
    const transcript = join(chats.path, 'session-1.jsonl');
    const whose = (name, tool_name, tool_input) => {
      const { event } = read(name, { session_id: 's', transcript_path: transcript, tool_name, tool_input });
      return withRunningSubagent(event, world.valoxHome).subagent?.type;
    };
    return {
      whose,
      start: (agent_name) => whose('subagent-start', 'invoke_agent', { agent_name }),
      begin: (id) => chats.write({ [`s/${id}.jsonl`]: '{}\n' }),
      call: () => whose('pre-tool', 'run_shell_command', { command: 'ls' }),
      record: (line) => appendFileSync(transcript, `${line}\n`),
    };
  }

  test('from when it begins until it returns', () => {
    const { whose, start, begin, call, record } = arrange();
    start('helper');
    expect(call()).toBeUndefined();
    begin('a');
    record('{"type":"info"}');
    expect(call()).toBe('helper');
    expect(whose('post-tool', 'invoke_agent', { agent_name: 'helper' })).toBeUndefined();
    expect(call()).toBeUndefined();
  });

  test('no longer once its parent goes on after a cancel', () => {
    const { start, begin, call, record } = arrange();
    start('valox-verifier');
    begin('a');
    record('{"type":"user"}');
    expect(call()).toBeUndefined();
  });

  test('among several kinds only where it is a verdict', () => {
    const { whose, start, begin, call } = arrange();
    start('helper');
    start('valox-verifier');
    begin('a');
    const stop = (result) => whose('subagent-stop', 'complete_task', { result });
    expect([call(), stop('Helped.'), stop('VERDICT: PASS')]).toEqual([undefined, undefined, 'valox-verifier']);
  });
});
