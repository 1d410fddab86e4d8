// The plugin as it is rendered, in Node, between a stand-in for OpenCode's client and one for hook.cjs.
import { delimiter, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterEach, expect, test, vi } from 'vitest';
import { AGENTS } from '../../core/agents.ts';
import { PLUGIN } from '../../renderers/agents/opencode/plugin.ts';
import { createWorld } from '../support/world.ts';

const HOOK = '.valox/hook.cjs';
const SESSIONS = {
  main: {},
  child: { parentID: 'main', agent: 'helper' },
  grandchild: { parentID: 'child', agent: 'aide' },
};
const CALL = { tool: 'bash', sessionID: 'main', callID: '1' };

const answering = (answers) => `const fs = require('fs');
fs.appendFileSync('calls.jsonl', fs.readFileSync(0) + '\\n');
console.log(JSON.stringify(${JSON.stringify(answers)}[process.argv[3]] ?? {}));`;

afterEach(() => vi.unstubAllEnvs());

async function load(hook, source = PLUGIN) {
  const repo = createWorld().folder('my shop & co');
  repo.write({ [AGENTS.opencode.hooksFile]: source, 'plugin.mjs': source, [HOOK]: hook, 'src/a.txt': '' });
  const [toasts, prompts] = [[], []];
  const client = {
    session: { get: async ({ path }) => ({ data: SESSIONS[path.id] }), prompt: async (sent) => prompts.push(sent) },
    tui: { showToast: async ({ body }) => toasts.push(body.message) },
  };
  const exported = await import(pathToFileURL(join(repo.path, 'plugin.mjs')).href);
  // OpenCode loads no file that exports anything but functions, and calls each.
  expect(Object.keys(exported)).toEqual(['Valox']);
  const hooks = await exported.Valox({ client, directory: join(repo.path, 'src') });
  const calls = () => (repo.has('calls.jsonl') ? repo.read('calls.jsonl').trim().split('\n').map(JSON.parse) : []);
  const before = (call = CALL) => hooks['tool.execute.before'](call, { args: { command: 'ls' } });
  return { repo, hooks, toasts, prompts, calls, before };
}

/** The events of one step of the model's. */
function step(hooks, id, parts, info) {
  const emit = (type, properties) => hooks.event({ event: { type, properties } });
  for (const part of [{ type: 'step-start' }, ...parts])
    emit('message.part.updated', { part: { ...part, sessionID: 'main', messageID: id } });
  const message = { id, sessionID: 'main', agent: 'plan', providerID: 'p', modelID: 'm', ...info };
  return Promise.all([emit('message.updated', { info: message }), emit('message.updated', { info: message })]);
}

test.each([
  ['crashes', "throw new TypeError('broken')", /TypeError\W+broken.*valox sync/],
  ['is empty', '', /gave no answer/],
  ['prints something else', "console.log('hello')", /JSON/],
  ['is killed', "console.log('{}'); process.kill(process.pid, 'SIGKILL')", /gave no answer/],
  ['hangs', "if (process.argv[3] === 'pre-tool') setInterval(() => {}, 99)", /no answer came in 1 s/],
  ['is missing', null, /hook\.cjs is missing.*git checkout/],
])('a call is denied when the hook %s', async (name, hook, reason) => {
  const { before } = await load(hook, name === 'hangs' ? PLUGIN.replace('"pre-tool":30', '"pre-tool":1') : PLUGIN);
  const { message } = await before().catch((thrown) => thrown);
  expect(message).toContain('could not be checked');
  expect(message).toMatch(reason);
});

test("no node of the repo's is started, and with no other the person and the model are told", async () => {
  const { repo, hooks, before, toasts, calls } = await load(answering({}));
  const planted = '#!/bin/sh\necho {}\n';
  repo.write({ node: planted, 'node.exe': planted, 'bin/node': planted, 'bin/node.exe': planted });
  const inRepo = ['', '.', 'bin', repo.path, join(repo.path, 'bin')];
  vi.stubEnv('PATH', inRepo.join(delimiter));
  await expect(before()).rejects.toThrow(/no node on PATH/);
  const system = ['Its own.'];
  await hooks['experimental.chat.system.transform']({ sessionID: 'main' }, { system });
  expect([system, toasts]).toEqual([
    [expect.stringMatching(/^Its own\.[^]*NOT RUN/)],
    [expect.stringContaining('NOT RUN')],
  ]);

  vi.stubEnv('PATH', [...inRepo, `"${dirname(process.execPath)}"`].join(delimiter));
  await before();
  expect(calls()).toMatchObject([{ event: 'pre-tool', cwd: join(repo.path, 'src') }]);
});

test('in a checkout from before Valox, calls run and the stop says so', async () => {
  const { repo, hooks, before, toasts } = await load(answering({ 'pre-tool': { deny: 'No.' } }));
  await expect(before()).rejects.toThrow('No.');
  repo.write({ '.valox': null, '.opencode': null });
  await before();
  await step(hooks, 'a', [], { finish: 'stop' });
  expect(toasts).toEqual(['Valox is off in this checkout.']);
});

test('only the end of a turn is a stop, and other events start no process', async () => {
  const { hooks, before, calls, prompts } = await load(answering({ stop: { sendBack: 'Test it.' } }));
  await hooks['chat.message']({ sessionID: 'main' }, { parts: [{ type: 'text', text: 'Go.' }] });
  await hooks['experimental.chat.system.transform']({}, { system: [] });
  await hooks.event({ event: { type: 'session.idle', properties: { sessionID: 'main' } } });
  await before({ ...CALL, tool: 'todowrite' });
  const said = (text) => ({ type: 'text', text });
  await step(hooks, 'a', [said('First I look.'), { type: 'tool' }], { finish: 'tool-calls' });
  await step(hooks, 'b', [said('Some providers say stop here.'), { type: 'tool' }], { finish: 'stop' });
  await step(hooks, 'c', [said('A summary.')], { finish: 'stop', summary: true });
  await step(hooks, 'd', [], { finish: 'error', error: {} });
  expect(calls().map(({ event }) => event)).toEqual(['session-start', 'prompt']);

  await step(hooks, 'e', [said('Done.')], { finish: 'stop' });
  await hooks['chat.message']({ sessionID: 'main' }, prompts[0].body);
  await step(hooks, 'f', [], { finish: 'stop' });
  expect(calls().slice(2)).toMatchObject([
    { event: 'stop', last_assistant_message: 'Done.', stop_hook_active: false },
    { event: 'stop', last_assistant_message: '', stop_hook_active: true },
  ]);
  // Without these, a turn in plan mode would go on as the agent that may edit.
  expect(prompts[0].body).toMatchObject({ agent: 'plan', model: { providerID: 'p', modelID: 'm' } });
});

test.each([
  [undefined, ['session-start', 'pre-tool']],
  [true, ['session-start', 'pre-tool', 'post-tool']],
])(
  "after a read, only the user's own hooks (%s) start a process, and a lesson still arrives",
  async (everyCall, events) => {
    const { hooks, before, calls } = await load(
      answering({ 'session-start': { everyCall }, 'pre-tool': { context: 'A lesson.' } }),
    );
    const [call, result] = [{ ...CALL, tool: 'read' }, { output: 'Text.' }];
    await before(call);
    await hooks['tool.execute.after'](call, result);
    expect([calls().map(({ event }) => event), result.output]).toEqual([events, 'Text.\n\nA lesson.']);
  },
);

test("a subagent's subagent belongs to the main session, and context reaches an MCP result", async () => {
  const { hooks, calls } = await load(answering({ 'post-tool': { context: 'A lesson.' } }));
  await hooks.config({ mcp: { my_db: {} } });
  const result = { content: [{ type: 'image', data: 'AAAA' }] };
  await hooks['tool.execute.after']({ tool: 'my_db_query', sessionID: 'grandchild', args: {} }, result);
  expect(result.content.at(-1)).toEqual({ type: 'text', text: 'A lesson.' });
  expect(calls().at(-1)).toMatchObject({
    session_id: 'main',
    agent_id: 'grandchild',
    agent_type: 'aide',
    mcp_servers: ['my_db'],
  });
});
