import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readEvents } from '../../history/transcripts/read.ts';
import { readFindings } from '../../history/transcripts/stats.ts';
import { claudeSession, jsonLines, outline, RECORDED } from '../support/transcripts.ts';
import { createWorld } from '../support/world.ts';

function read(files) {
  const folder = createWorld().folder('history');
  folder.write(files);
  return readEvents([folder.path]);
}

const README_SESSION = [
  'prompt: Update the README and check it.',
  'ok: README.md',
  'failed 2: ls no-such-file',
  'blocked: touch forbidden',
  'reply: Updated README.md. The check failed.',
];

describe('recorded transcripts', () => {
  test('Claude Code, with its subagent in place', () => {
    const { events } = readEvents([join(RECORDED, 'claude')]);
    expect(outline(events)).toEqual([
      'prompt: Write b.txt, test it, then verify.',
      'reply: I will write the file.',
      'ok: b.txt',
      'failed 1: echo "1 failing" >&2; exit 1',
      expect.stringMatching(/^blocked: /),
      'ok: test -f b.txt && echo ok',
      'ok: spawn',
      '  prompt: SUBTASK: verify b.txt',
      expect.stringMatching(/^ {2}ok: /),
      '  reply: VERDICT: PASS',
      'reply: Done, all tests pass.',
    ]);
    expect(events[6].result.output).toBe('VERDICT: PASS');
    expect(events[7].subagent.type).toBe('verifier');
  });

  test.each(['codex/transcript.jsonl', 'codex/transcript-code-mode.jsonl', 'grok'])('%s', (path) => {
    const { events } = readEvents([join(RECORDED, path)]);
    expect(outline(events)).toEqual(README_SESSION);
    expect(new Set(events.map(({ cwd }) => cwd))).toEqual(new Set(['/home/dev/project']));
  });

  test('Copilot, whose failed commands claim success', () => {
    const lines = outline(readEvents([join(RECORDED, 'copilot')]).events);
    expect(lines).toContain('failed 1: false');
    expect(lines.filter((line) => line.includes('touch m_'))).toEqual(['ok: touch m_ok', '  ok: touch m_sub']);
  });

  test('hold no record that is unknown', () => {
    expect(readEvents([RECORDED]).stats).toMatchObject({ unknownRecords: 0, cutOffLines: 0, duplicates: 0, files: 6 });
  });
});

test('Cursor, which records no results', () => {
  const turn = (role, ...content) => ({ role, message: { content } });
  const shell = (command) => ({ type: 'tool_use', name: 'Shell', input: { command } });
  const { events } = read({
    'shop/agent-transcripts/a/a.jsonl': jsonLines([
      turn('user', { type: 'text', text: '<user_query>\nTidy up.\n</user_query>' }),
      turn('assistant', { type: 'text', text: 'On it.' }, shell('ls'), shell('ls')),
      { type: 'turn_ended' },
    ]),
    'shop/agent-transcripts/a/subagents/b.jsonl': jsonLines([turn('assistant', shell('pwd'))]),
  });
  expect(outline(events)).toEqual([
    'prompt: Tidy up.',
    'reply: On it.',
    'unknown: ls',
    'unknown: ls',
    '  unknown: pwd',
  ]);
});

describe('Codex', () => {
  const at = (type, payload) => ({ timestamp: '2026-01-05T10:00:00Z', type, payload });
  const request = (call_id, name, input) =>
    at('response_item', { type: 'function_call', call_id, name, arguments: JSON.stringify(input) });
  const output = (call_id, text) => at('response_item', { type: 'function_call_output', call_id, output: text });

  test('an older rollout, which has no items', () => {
    const { events } = read({
      old: jsonLines([
        at('session_meta', { id: 's', cwd: '/w' }),
        at('event_msg', { type: 'user_message', message: 'Test it.' }),
        request('c', 'shell', { command: ['bash', '-lc', 'npm test'], workdir: 'app' }),
        output('c', '{"output":"no","metadata":{"exit_code":1}}'),
      ]),
    });
    expect(outline(events)).toEqual(['prompt: Test it.', 'failed 1: npm test']);
    expect(events[1].cwd).toBe('/w/app');
  });

  test('a long PowerShell command, whose result comes late', () => {
    const command = ['C:\\Program Files\\PowerShell\\7\\pwsh.exe', '-Command', 'npm test'];
    const { events } = read({
      late: jsonLines([
        at('session_meta', { id: 's', cwd: 'C:\\w' }),
        request('c', 'exec_command', { cmd: 'npm test' }),
        output('c', 'Process running with session ID 4\nOutput:\nProcess exited with code 0'),
        at('event_msg', { type: 'item_completed', item: { type: 'CommandExecution', id: 'c', command, exit_code: 3 } }),
      ]),
    });
    expect(outline(events)).toEqual(['failed 3: npm test']);
    expect(events[0].call.shell).toBe('powershell');
  });
});

test('Grok joins the chunks of a message', () => {
  const chunk = (text) => ({
    params: { sessionId: 's', update: { sessionUpdate: 'agent_message_chunk', content: { text } } },
  });
  expect(outline(read({ a: jsonLines([chunk('All '), chunk('done.')]) }).events)).toEqual(['reply: All done.']);
});

test('text that Valox or the agent injected is no prompt', () => {
  const { events } = read({
    a: claudeSession([
      { user: 'Valox: the lesson "x" applies here.' },
      { user: '<task-notification>\ndone\n</task-notification>' },
      { user: '<system-reminder>Valox: drift</system-reminder>\nFix it.\n\nValox: the lesson "y" applies here.' },
      { meta: 'Stop hook feedback:\nValox: [test-gate] Run the tests.' },
      { say: 'Running them.' },
    ]),
  });
  expect(outline(events)).toEqual(['prompt: Fix it.', 'reply: Running them.']);
  expect(events[1].sentBackBy).toBe('test-gate');
});

test('a resumed session repeats nothing, yet a repeated prompt counts', () => {
  const first = claudeSession([{ user: 'Go on.' }, { run: 'ls' }], { id: 'first' });
  const resumed =
    first.replaceAll('"first"', '"second"') + claudeSession([{ user: 'Go on.' }], { id: 'second', time: Date.now() });
  const { events, stats } = read({ a: first, b: resumed, 'copy of a.txt': first });
  expect(outline(events)).toEqual(['prompt: Go on.', 'ok: ls', 'prompt: Go on.']);
  expect(stats.duplicates).toBe(4);
});

test('unknown records and cut-off lines are counted, and the rest is read', () => {
  const whole = claudeSession([{ user: 'One.' }, { run: 'ls' }]);
  const { events, stats } = read({ a: `ut":"x"}\n${whole}{"type":"hologram"}\n\n{"type":"api-request","x":{"y":1}` });
  expect(outline(events)).toEqual(['prompt: One.', 'ok: ls']);
  expect(stats).toMatchObject({ cutOffLines: 2, unknownRecords: 1, unknownTypes: { 'claude: hologram': 1 } });
  expect(readFindings(stats).map(({ message }) => message)).toEqual([
    expect.stringMatching(/starting at .*a:\d+: claude: hologram/),
    expect.stringMatching(/starting at .*a:1\.$/),
  ]);
});

test.each([
  ['a BOM and CRLF', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
  ['UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ['no final newline', (text) => text.trimEnd()],
])('a file saved with %s reads the same', (_, save) => {
  const text = claudeSession([{ user: 'Grüße 😀' }, { write: 'big', content: 'é'.repeat(400_000) }, { say: 'Done.' }]);
  const { events, stats } = read({ a: save(text) });
  expect(outline(events)).toEqual(['prompt: Grüße 😀', 'ok: big', 'reply: Done.']);
  expect(stats.cutOffLines).toBe(0);
});
