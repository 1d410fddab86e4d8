// Calls that are recorded inside another: Codex's code-mode scripts, and Claude Code's progress records.
import { describe, expect, test } from 'vitest';
import { readEvents } from '../../history/transcripts/read.ts';
import { readFindings } from '../../history/transcripts/stats.ts';
import { claudeSession, jsonLines, outline } from '../support/transcripts.ts';
import { createWorld } from '../support/world.ts';

function read(files) {
  const folder = createWorld().folder('history');
  folder.write(files);
  return readEvents([folder.path]);
}

describe('a Codex script', () => {
  const at = (type, payload) => ({ timestamp: '2026-01-05T10:00:00Z', type, payload });
  const script = (input, call_id = 'c') =>
    at('response_item', { type: 'custom_tool_call', name: 'exec', call_id, input });
  const output = (text, call_id = 'c') =>
    at('response_item', { type: 'custom_tool_call_output', call_id, output: text });
  const item = (command, exit_code = 0) =>
    at('event_msg', {
      type: 'item_completed',
      item: { type: 'CommandExecution', id: command, command: ['bash', '-lc', command], exit_code },
    });
  const rollout = (...records) => jsonLines([at('session_meta', { id: 's', cwd: '/w' }), ...records]);
  const calls = (...records) => outline(read({ a: rollout(...records) }).events);
  const run = (command) => `text(await tools.exec_command({cmd: "${command}"}));`;
  const DONE = 'Script completed\nWall time 1 seconds\nOutput:\n';
  const REFUSED = 'Script error:\nCommand blocked by PreToolUse hook: no';

  test.each([
    ['await tools.shell_command({"workdir": "x (y)", "command": \'a \\u0062\'})', ['a b']],
    ['const dir = "src", cmd = `ls ${dir}` + "/x"; await tools.exec_command({cmd})', ['ls src/x']],
    ['await tools["exec_command"]({cmd: String.raw`dir a\\b`})', ['dir a\\b']],
    ['await tools.exec_command({cmd: ["a", "b"].join(" && ")})', ['a && b']],
    ['for (const [, cmd] of [[1, "a"], [2, "a"]]) await tools.exec_command({cmd})', ['a', 'a']],
    ['const all = [{cmd: "a"}, {cmd: "b"}]; await Promise.all(all.map((c) => tools.exec_command({...c})))', ['a', 'b']],
    [`// ${run('a')}\ntext('${run('b')}')`, []],
  ])('%s', (source, commands) => {
    expect(calls(script(source), output(DONE))).toEqual(commands.map((command) => `unknown: ${command}`));
  });

  test('gives each command the result that was printed for it, also after a wait', () => {
    const patch = 'const p = "*** Begin Patch\\n*** Add File: a.ts\\n+x\\n*** End Patch"; await tools.apply_patch(p);';
    const wait = at('response_item', {
      type: 'function_call',
      name: 'wait',
      call_id: 'w',
      arguments: '{"cell_id":"7"}',
    });
    expect(
      calls(
        script(patch + run('a') + run('b')),
        output('Script running with cell ID 7\nOutput:\nExit code: 0\nOutput:\nfine'),
        wait,
        output(`${DONE}{"chunk_id":"1","exit_code":2,"output":""}`, 'w'),
      ),
    ).toEqual(['ok: a.ts', 'ok: a', 'failed 2: b']);
  });

  test('counts a call once when it also has an item, early or late', () => {
    const source = `${run('a')} if (x) { ${run('untaken')} } await tools.exec_command({cmd: next()}); ${run('slow')}`;
    const { events, stats } = read({
      a: rollout(script(source), item('a'), item('made'), output(DONE), item('slow', 1)),
    });
    expect([outline(events), stats.unreadCalls]).toEqual([['ok: a', 'ok: made', 'failed 1: slow'], 0]);
  });

  test('ends at a refused call, or with the file', () => {
    const source = run('a') + run('b') + run('c');
    expect(calls(script(source), item('a'), output(REFUSED))).toEqual(['ok: a', 'blocked: b']);
    expect(calls(script(source), output(`${REFUSED}. Command: b`))).toEqual(['unknown: a', 'blocked: b']);
    expect(calls(script(run('a')))).toEqual(['unknown: a']);
    expect(calls(script('await ('), output('Script error:\nSyntaxError: end of input'))).toEqual([]);
  });

  test('that does not spell a call out is counted, once for all its copies', () => {
    const text = rollout(script('await tools.exec_command({cmd: load("x")}); await tools[name]()'), output(DONE));
    const { stats } = read({ a: text, b: text });
    expect(readFindings(stats)).toMatchObject([
      { code: 'unread-calls', message: expect.stringMatching(/2 calls.*a:2/) },
    ]);
  });
});

test("a Claude Code subagent's calls are read from progress records, once even beside its own file", () => {
  const time = Date.now();
  const own = claudeSession([{ run: 'npm test', exit: 1 }], { id: 's', agentId: 'child', time: time + 500 });
  const progress = own
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .map(({ type, message, timestamp }) => ({
      parentUuid: null,
      isSidechain: false,
      type: 'progress',
      data: { message: { type, message }, type: 'agent_progress', agentId: 'child' },
      sessionId: 's',
      timestamp,
    }));
  const parent = claudeSession([{ user: 'Go.' }], { id: 's', time }) + jsonLines([progress[0], ...progress]);
  for (const files of [{ parent }, { parent, own }])
    expect(outline(read(files).events)).toEqual(['prompt: Go.', '  failed 1: npm test']);
});
