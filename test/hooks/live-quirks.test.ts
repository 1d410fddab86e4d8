// What Cursor and Antigravity do that their documentation does not say. Neither runs offline, so payloads are replayed.
import { expect, test } from 'vitest';
import { readEvent } from '../../protocols/dialects.ts';
import { createWorld } from '../support/world.ts';
import { RULES_ONLY } from '../wiring/sources.ts';

const { repo } = createWorld().wired(RULES_ONLY, {
  files: { 'src/a.js': '' },
  install: ['--agents', 'cursor,antigravity'],
});

const cursor = (conversation_id, fields) =>
  repo.hook(['cursor', 'pre-tool'], { conversation_id, workspace_roots: [repo.path], ...fields }).json();

test.each([
  [['cd .valox'], 'deny'],
  [['cd src', 'ls', 'cd nowhere', 'cd ../.valox && ls'], 'deny'],
  [['cd .valox', 'cd ..'], 'allow'],
  // In PowerShell, brackets start no subshell.
  [['(cd .valox; ls)'], process.platform === 'win32' ? 'deny' : 'allow'],
  [['cd .valox && git add -A'], 'allow'],
])("Cursor's shell keeps its folder: after %j, a write to policy.json is: %s", (earlier, permission) => {
  const shell = (command) => cursor(earlier.join(), { hook_event_name: 'beforeShellExecution', command, cwd: '' });
  earlier.forEach(shell);
  expect(shell('echo > policy.json').permission).toBe(permission);
});

test('Cursor would run an MCP call on "ask", so it is denied with a code', () => {
  const call = { mcp_server_name: 'github', tool_name: 'create_pull_request', tool_input: '{}' };
  expect(cursor('mcp', { hook_event_name: 'beforeMCPExecution', ...call })).toMatchObject({
    permission: 'deny',
    user_message: expect.stringContaining('approve'),
  });
});

test.each([
  ['sed_file', 'TargetFile'],
  ['notebook_edit', 'NotebookPath'],
])("Antigravity's %s is guarded", (name, key) => {
  const edit = (path) => {
    const toolCall = { name, args: { [key]: `${repo.path}/${path}` } };
    return repo
      .hook(['antigravity', 'pre-tool'], { conversationId: 'a', workspacePaths: [repo.path], toolCall })
      .json();
  };
  expect([edit('.valox/policy.json').decision, edit('src/a.js').decision]).toEqual(['deny', 'allow']);
});

test.each([
  ['NO_TOOL_CALL', 0, undefined, false],
  ['NO_TOOL_CALL', 1, undefined, true],
  ['USER_CANCELED', 0, 'echo', false],
])("Antigravity's stop for %s, number %i", (terminationReason, executionNum, only, sentBack) => {
  const payload = { conversationId: 'a', terminationReason, executionNum };
  const read = readEvent(payload, { agent: 'antigravity', name: 'stop' }, { cwd: '/repo', env: {} });
  expect([read.only, read.event.sentBack]).toEqual([only, sentBack]);
});
