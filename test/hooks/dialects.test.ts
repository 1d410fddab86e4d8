import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { AGENT_IDS } from '../../core/agents.ts';
import { HOOK_EVENTS } from '../../core/hooks/events.ts';
import { decodeText } from '../../core/text.ts';
import { identifyCaller, DIALECTS, readEventName, readEvent } from '../../protocols/dialects.ts';
import { patchChanges } from '../../protocols/common/patch.ts';
import { buildPayload, readAnswer } from '../../protocols/payloads.ts';
import { respond } from '../../session/call/respond.ts';
import { bash } from '../support/hooks.ts';

const FIXTURES = join(import.meta.dirname, '../fixtures/payloads');
const load = (file) => JSON.parse(decodeText(readFileSync(join(FIXTURES, file))));

function read(payload) {
  const agent = identifyCaller(payload, undefined);
  const name = readEventName(payload, agent);
  return name && readEvent(payload, { agent, name }, { cwd: '/fallback', env: {} });
}
const eventIn = (file) => read(load(`${file}.json`)).event;
const reply = (args, text, judge = ({ flaw }) => (flaw ? DENY : {})) =>
  respond({ args, input: { text, whole: true }, cwd: '/p', env: {} }, judge);
const DENY = { decision: { action: 'deny', guard: 'g', reason: 'No.' } };
const ASK = { decision: { action: 'ask', guard: 'g', reason: 'Sure?' } };

describe('recorded payloads', () => {
  it.each([...AGENT_IDS, 'vscode'])(
    "tells that %s sent them, through Claude's wiring too, and reads each",
    (folder) => {
      const files = readdirSync(join(FIXTURES, folder));
      expect(files.length).toBeGreaterThan(4);
      for (const file of files) {
        const payload = load(`${folder}/${file}`);
        expect(identifyCaller(payload, 'claude'), file).toBe(folder === 'vscode' ? 'copilot' : folder);
        const unwired = /sessionend|instructions|permission|batch/i.test(file.replace('-', ''));
        if (unwired) expect(read(payload), file).toBeUndefined();
        else {
          const { event, flaw } = read(payload);
          expect([flaw, event.sessionId === 'unknown'], file).toEqual([undefined, false]);
          expect(event.cwd, file).toMatch(/project/);
          if (!/Skill/.test(file)) expect(event.call?.kind, file).not.toBe('other');
        }
      }
    },
  );

  const write = { kind: 'edit', changes: [{ path: '/home/dev/project/b.txt', action: 'write', added: 'hello\n' }] };
  const edit = { kind: 'edit', changes: [{ action: 'edit', removed: 'hello', added: 'bye' }] };
  const patch = { kind: 'edit', changes: [{ path: 'm_patch', action: 'write', added: 'hello\n' }] };
  it.each([
    ['claude/PreToolUse.Monitor', { kind: 'shell', command: 'echo hi', background: true }],
    ['claude/PreToolUse.Grep', { kind: 'search', paths: ['src'], showsContent: true }],
    ['claude/PreToolUse.mcp__mail__send_email', { kind: 'mcp', server: 'mail', name: 'send_email' }],
    [
      'codex/pre-tool-apply-patch-update',
      { changes: [{ path: 'README.md', added: 'hello world\n', removed: 'hello\n' }] },
    ],
    ['codex/pre-tool-spawn', { kind: 'spawn', subagent: 'verifier' }],
    ['grok/pre-tool-read', { kind: 'read', paths: ['README.md'] }],
    ['copilot/claude-format.PreToolUse.Write', write],
    ['copilot/native.preToolUse.edit', edit],
    ['copilot/claude-format.PreToolUse.Edit.patch-string', patch],
    ['copilot/native.preToolUse.apply_patch.patch-string', patch],
    ['cursor/preToolUse.Delete.from-docs', { changes: [{ action: 'delete' }] }],
    ['cursor/beforeReadFile.from-docs', { kind: 'read', paths: ['/home/dev/project/src/a.ts'] }],
    ['cursor/beforeShellExecution.windows-two-boms.from-docs', { shell: 'powershell', command: 'git status' }],
    ['antigravity/PreToolUse.write_to_file.from-docs', write],
    ['antigravity/PreToolUse.replace_file_content.from-docs', edit],
    ['vscode/PreToolUse.replace_string_in_file.from-docs', edit],
  ])('reads the call in %s', (file, call) => expect(eventIn(file).call).toMatchObject(call));

  it.each([
    ['claude/PostToolUse.Bash', 0, false],
    ['claude/PostToolUseFailure.Bash', 3, true],
    ['codex/post-tool-shell-failure', undefined, undefined],
    ['grok/post-tool-shell-failure', 2, true],
    ['grok/post-tool-read-missing', undefined, true],
    ['copilot/native.postToolUse.bash.exit1', 1, true],
    ['cursor/postToolUse.from-docs', 0, false],
  ])('reads the result in %s', (file, exitCode, failed) => {
    const { result } = eventIn(file);
    expect([result.exitCode, result.failed]).toEqual([exitCode, failed]);
  });

  it('knows which payloads are not the event that they look like', () => {
    const only = (file) => read(load(`${file}.json`)).only;
    expect(['grok/stop', 'grok/stop-at-shutdown', 'copilot/claude-format.Stop.in-subagent'].map(only)).toEqual([
      undefined,
      'echo',
      'echo',
    ]);
    expect(only('cursor/afterAgentResponse.from-docs')).toBe('reply');
  });

  it('knows where an ask would let the call run', () => {
    const asks = ['claude/PreToolUse.Bash', 'cursor/beforeShellExecution.from-docs'];
    const runs = ['codex/pre-tool-shell', 'grok/pre-tool-shell', 'cursor/preToolUse.Shell.from-docs'];
    expect([...asks, ...runs].map((file) => eventIn(file).canAsk)).toEqual([true, true, false, false, false]);
  });

  it("gives a Copilot subagent's events the main session, and a Windows folder its drive", () => {
    const main = eventIn('copilot/native.preToolUse.bash').sessionId;
    expect(eventIn('copilot/native.preToolUse.bash.in-subagent')).toMatchObject({
      sessionId: main,
      subagent: { type: 'verifier' },
    });
    expect(eventIn('cursor/beforeShellExecution.windows.from-docs').cwd).toBe('c:/Users/dev/project');
  });
});

describe('answers', () => {
  const answer = (agent, given, name = 'pre-tool') => DIALECTS[agent].answer(given, name, {});

  it('never says a word that skips approval, and never stays silent where silence denies', () => {
    expect(Object.fromEntries(AGENT_IDS.map((agent) => [agent, answer(agent, {})]))).toEqual({
      cursor: { permission: 'allow' },
      antigravity: { decision: 'allow' },
      opencode: {},
    });
    for (const agent of ['claude', 'codex', 'grok', 'copilot']) {
      expect(JSON.stringify(answer(agent, { context: 'Note.' }))).not.toMatch(/allow|permissionDecision/);
    }
  });

  it('denies in the exact shape that each agent obeys', () => {
    const flat = { permissionDecision: 'deny', permissionDecisionReason: 'No.' };
    const nested = { hookSpecificOutput: { hookEventName: 'PreToolUse', ...flat } };
    expect(answer('claude', DENY)).toStrictEqual(nested);
    expect(answer('codex', { ...DENY, notice: 'Hi.', context: 'Note.' })).toStrictEqual(nested);
    expect(answer('copilot', DENY)).toStrictEqual({ ...flat, ...nested });
    expect(answer('cursor', DENY)).toStrictEqual({ permission: 'deny', user_message: 'No.', agent_message: 'No.' });
    expect(answer('antigravity', DENY)).toStrictEqual({ decision: 'deny', reason: 'No.' });
    expect(answer('antigravity', ASK).decision).toBe('force_ask');
  });

  it.each(AGENT_IDS)('round-trips every event in %s', async (agent) => {
    for (const name of HOOK_EVENTS) {
      const call = name.endsWith('tool') ? bash('ls') : undefined;
      const result = name === 'post-tool' ? { output: 'a', exitCode: 0 } : undefined;
      const subagent = name.startsWith('subagent') ? { id: 's', type: 'helper' } : undefined;
      const payload = buildPayload(agent, {
        name,
        cwd: '/p',
        call,
        result,
        subagent,
        prompt: name === 'prompt' ? 'Go.' : undefined,
      });
      if (!payload) continue;
      const carries = DIALECTS[agent].contextEvents.includes(name);
      const given = name.endsWith('stop') ? { sendBack: 'Again.' } : carries ? { context: 'Note.' } : {};
      let seen;
      const output = await reply([agent, name], JSON.stringify(payload), ({ event }) => ((seen = event), given));
      expect(seen).toMatchObject({ agent, name, cwd: '/p', sessionId: 'session-1' });
      expect(seen.call?.command).toBe(call?.command);
      expect(readAnswer(agent, name, output)).toMatchObject({ outcome: 'allow', ...given });
    }
  });

  it.each(AGENT_IDS)('denies what it cannot read in %s, and only before a tool call', async (agent) => {
    const whole = JSON.stringify(buildPayload(agent, { name: 'pre-tool', cwd: '/p', call: bash('ls') }));
    for (const text of ['', 'null', '[]', '{}', 'not json', whole.slice(0, -9), whole.replaceAll('"ls"', '{"a":1}')]) {
      expect(readAnswer(agent, 'pre-tool', await reply([agent, 'pre-tool'], text)), text).toMatchObject({
        outcome: 'deny',
        reason: 'No.',
      });
    }
    const broken = () => Promise.reject(new Error('Broken'));
    expect(readAnswer(agent, 'pre-tool', await reply([agent, 'pre-tool'], whole, broken)).reason).toContain('Broken');
    expect(readAnswer(agent, 'stop', await reply([agent, 'stop'], '{', broken)).sendBack).toBeUndefined();
  });

  it('reads a payload with any field replaced, without throwing', () => {
    const payloads = AGENT_IDS.map((agent) => buildPayload(agent, { name: 'pre-tool', cwd: '/p', call: bash('ls') }));
    const property = fc.property(fc.constantFrom(...payloads), fc.nat(), fc.jsonValue(), (payload, index, value) => {
      const keys = Object.keys(payload);
      const changed = { ...payload, [keys[index % keys.length]]: value };
      const { event, flaw } = readEvent(
        changed,
        { agent: identifyCaller(changed), name: 'pre-tool' },
        { cwd: '/p', env: {} },
      );
      return Boolean(event.call) !== Boolean(flaw);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

it('reads moves, deletes, CRLF and indented headers in a patch', () => {
  const patch =
    '*** Begin Patch\r\n*** Update File: a\r\n*** Move to: b\r\n@@\r\n+x\r\n  *** Delete File: c d\r\n*** End Patch';
  expect(patchChanges(patch)).toEqual([
    { path: 'a', action: 'delete' },
    { path: 'b', action: 'write', added: 'x\n' },
    { path: 'c d', action: 'delete' },
  ]);
});

it.each([
  ['claude-code_2-1-358_harness', false],
  ['claude-code_2-10-0_harness', false],
  ['claude-code_2-1-99_harness', true],
  [undefined, true],
])('a stop of %s is sent back by a block, which it shows as an error: %s', (AI_AGENT, isBlock) => {
  expect(DIALECTS.claude.answer({ sendBack: 'Test.' }, 'stop', {}, { AI_AGENT })).toEqual(
    isBlock
      ? { decision: 'block', reason: 'Test.' }
      : { hookSpecificOutput: { hookEventName: 'Stop', additionalContext: 'Test.' } },
  );
});
