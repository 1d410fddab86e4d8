import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { AGENT_IDS } from '../../core/agents.ts';
import { withDeadline } from '../../core/deadline.ts';
import { readAnswer } from '../../protocols/payloads.ts';
import { deliverable } from '../../session/call/delivery.ts';
import { bash, payloadFor, send, tryCommand } from '../support/hooks.ts';
import { createWorld, PROJECT_ROOT, writeFiles } from '../support/world.ts';

let world, repo;
beforeAll(() => {
  world = createWorld();
  const install = ['--agents', 'claude,codex,cursor,grok,antigravity'];
  ({ repo } = world.wired({ 'shared/rules/a.md': '# A\n' }, { install }));
  repo.git('switch', '-qc', 'work');
});
// A reset is asked about only where it has something to discard.
beforeEach(() => repo.write({ 'README.md': 'Edited.\n' }));
afterEach(() => {
  repo.git('checkout', '-q', '.');
  rmSync(join(world.valoxHome, 'machine'), { recursive: true, force: true });
});

const FORCE = 'git push --force';
const RESET = 'git reset --hard';
const payloadOf = (agent, command, cwd = repo.path) =>
  payloadFor(agent, { name: 'pre-tool', cwd, call: bash(command) });
const heard = (agent, { stdout }) => readAnswer(agent, 'pre-tool', stdout).outcome;
const machinePolicy = (text) => writeFiles(world.valoxHome, { 'machine/policy.yaml': text });

describe('deciding', () => {
  it.each(AGENT_IDS)('allows, asks and denies in %s', (agent) => {
    const outcomes = ['git status', RESET, FORCE].map((command) => tryCommand(repo, agent, command).outcome);
    expect(outcomes).toEqual(['allow', 'ask', 'deny']);
  });

  it('works with no arguments, and with two BOMs', () => {
    const text = `\uFEFF\uFEFF${JSON.stringify(payloadOf('cursor', FORCE))}`;
    expect(JSON.parse(repo.hook([], text).stdout).permission).toBe('deny');
  });

  it("stands down in Claude's wiring only for a caller that has its own", () => {
    const viaClaude = (agent) => heard(agent, repo.hook(['claude', 'pre-tool'], payloadOf(agent, FORCE)));
    expect(['cursor', 'grok', 'copilot'].map(viaClaude)).toEqual(['allow', 'allow', 'deny']);
    repo.write({ '.cursor/hooks.json': null });
    expect(viaClaude('cursor')).toBe('deny');
  });

  it('reads a Windows command as PowerShell, or else as Git Bash', () => {
    const onWindows = (command) =>
      heard('codex', repo.hook(['codex', 'pre-tool'], { ...payloadOf('codex', command), cwd: 'C:\\Users\\dev\\shop' }));
    const commands = ['Remove-Item -Recurse -Force C:\\Users\\dev', "cat > a.txt <<'END'\nit's (here\nEND", 'dir'];
    expect(commands.map(onWindows)).toEqual(['deny', 'allow', 'allow']);
  });

  it('warns the model and the person, and lets the call through', () => {
    const { outcome, context, notice } = tryCommand(repo, 'claude', 'npm install -g left-pad');
    expect([outcome, context, notice]).toEqual(['allow', expect.stringContaining('global-install'), context]);
  });

  it('loads nothing slow on an everyday call', () => {
    const spy = join(world.root, 'spy.cjs');
    writeFileSync(
      spy,
      "process.on('exit', () => require('fs').writeSync(2, process.moduleLoadList + Object.keys(require.cache)))",
    );
    const { stderr } = repo.hook(['claude', 'pre-tool'], payloadOf('claude', 'npm test'), {
      NODE_OPTIONS: `--require ${JSON.stringify(spy)}`,
    });
    expect(stderr).toContain('hook.cjs');
    expect(stderr).not.toMatch(/NativeModule (crypto|child_process|net|stream)\b|valox\.cjs/);
  });
});

describe('failing closed', () => {
  it('denies a payload past the limit', () => {
    expect(tryCommand(repo, 'codex', `echo ${'a'.repeat(17 * 2 ** 20)}`).reason).toContain('16 MB');
  });

  it.each([null, '<<<<<<< ours', '{"version":99}'])(
    'denies while policy.json is %s, and blocks nothing else',
    (text) => {
      repo.write({ '.valox/policy.json': text });
      expect(tryCommand(repo, 'claude', 'ls')).toMatchObject({
        outcome: 'deny',
        reason: expect.stringContaining('valox.cjs sync'),
      });
      expect(send(repo, 'claude', { name: 'prompt', prompt: 'Hello' }).outcome).toBe('allow');
    },
  );

  it('interrupts a regular expression that never ends', () => {
    expect(() => withDeadline(50, () => /(a+)+$/.test(`${'a'.repeat(60)}b`))).toThrow('more than 0.05 seconds');
  });

  it('denies when a guard breaks', () => {
    repo.write({ '.valox/policy.json': JSON.stringify({ version: 1, declared: [{ id: 'a', action: 'ask' }] }) });
    expect(tryCommand(repo, 'codex', 'echo a')).toMatchObject({
      outcome: 'deny',
      reason: expect.stringContaining('could not be checked'),
    });
  });

  it('judges the whole of a call that Grok cut short, and denies one that it cannot find', () => {
    const transcriptPath = join(world.root, 'updates.jsonl');
    const attempt = (command, recorded = command) => {
      const calls = [{ id: 'call-1', arguments: JSON.stringify({ command: recorded }) }];
      writeFiles(world.root, { 'chat_history.jsonl': `${JSON.stringify({ type: 'assistant', tool_calls: calls })}\n` });
      const start = `${JSON.stringify({ command }).slice(0, 20)} [truncated]`;
      const payload = {
        ...payloadOf('grok', command),
        transcriptPath,
        toolInput: start,
        tool_input: start,
        toolInputTruncated: true,
      };
      return heard('grok', repo.hook(['grok', 'pre-tool'], payload));
    };
    expect([
      attempt('echo some words'),
      attempt(`echo some words; ${FORCE}`),
      attempt('echo some words', 'ls'),
    ]).toEqual(['allow', 'deny', 'deny']);
  });

  it('can be switched off, for what cannot be read and nothing else', () => {
    const bad = () => heard('claude', repo.hook(['claude', 'pre-tool'], '{"tool_name":'));
    expect(bad()).toBe('deny');
    machinePolicy('fail-closed: false\n');
    expect([bad(), tryCommand(repo, 'claude', FORCE).outcome]).toEqual(['allow', 'deny']);
  });

  it('decides as usual when VALOX_HOME cannot be written', () => {
    const env = { VALOX_HOME: join(repo.path, 'README.md') };
    const outcomes = ['ls', RESET].map(
      (command) => send(repo, 'codex', { name: 'pre-tool', call: bash(command) }, env).outcome,
    );
    expect(outcomes).toEqual(['allow', 'deny']);
  });
});

describe("the machine layer's policy", () => {
  it('applies at once, follows edits, and names its file when it is wrong', () => {
    machinePolicy('guards:\n  discard-work: deny\n');
    expect(tryCommand(repo, 'claude', RESET).outcome).toBe('deny');
    writeFiles(world.valoxHome, { 'machine/projects/shop/policy.yaml': 'guards:\n  discard-work: off\n' });
    expect(tryCommand(repo, 'claude', RESET).outcome).toBe('allow');
    machinePolicy('preset: [\n');
    expect(tryCommand(repo, 'claude', 'ls').reason).toContain(join('machine', 'policy.yaml'));
  });

  it('under strict, remembers the files that a session made and the sites that it reached', () => {
    machinePolicy('preset: strict\n');
    const attempt = (command, sessionId = 'maker') => tryCommand(repo, 'claude', command, { sessionId }).outcome;
    expect(attempt('echo a > draft.md; echo b >> README.md; mkdir box')).toBe('allow');
    repo.write({ 'draft.md': 'a' });
    expect([attempt('rm draft.md'), attempt('rm README.md'), attempt('rm draft.md', 'other')]).toEqual([
      'allow',
      'ask',
      'ask',
    ]);
    attempt('mv README.md box/');
    expect(attempt('rm -r box')).toBe('ask');

    const fetch = 'curl https://example.com/a';
    expect([attempt(fetch), attempt(fetch)]).toEqual(['ask', 'ask']);
    send(repo, 'claude', { name: 'post-tool', sessionId: 'maker', call: bash(fetch), result: { output: '' } });
    expect([attempt('curl https://example.com/b'), attempt('curl https://example.org')]).toEqual(['allow', 'ask']);
    repo.write({ 'draft.md': null });
  });
});

describe('approvals', () => {
  it('lets exactly that call pass, once, after a person grants it', () => {
    const { code, reason, stdout } = tryCommand(repo, 'codex', RESET);
    expect(stdout).toContain('"deny"');
    expect(repo.vendored('approve').stdout).toMatch(new RegExp(`${code}.*\n +${RESET}`));
    const command = /`(.+ approve \w+)`/.exec(reason)[1];
    expect(tryCommand(repo, 'codex', command).outcome).toBe('deny');
    repo.vendored('approve', code, '--dry-run');
    expect(tryCommand(repo, 'codex', RESET).outcome).toBe('ask');

    expect(world.run(command, [], { cwd: repo.path, shell: true }).status).toBe(0);
    expect(tryCommand(repo, 'codex', `${RESET} HEAD~1`).outcome).toBe('ask');
    expect(tryCommand(repo, 'codex', RESET, { cwd: join(repo.path, '.claude') }).outcome).toBe('ask');
    expect(tryCommand(repo, 'codex', RESET, { sessionId: 'later' }).outcome).toBe('allow');
    expect(repo.vendored('approve', code).status).toBe(2);
    expect(tryCommand(repo, 'codex', RESET).outcome).toBe('ask');
  });

  it('gives no code for a denial, and honours no grant that is old or has become one', () => {
    expect(tryCommand(repo, 'grok', FORCE).code).toBeUndefined();
    const { code } = tryCommand(repo, 'grok', RESET);
    repo.valox('approve', `“${code.toUpperCase()}”.`);
    machinePolicy('guards:\n  discard-work: deny\n');
    expect(tryCommand(repo, 'grok', RESET).outcome).toBe('deny');
    machinePolicy(null);
    const file = join(world.valoxHome, `machine/approvals/${code}.granted.json`);
    writeFileSync(
      file,
      JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), time: Date.now() - 2 * 3_600_000 }),
    );
    expect(tryCommand(repo, 'grok', RESET).outcome).toBe('ask');
  });
});

describe('the plugin', () => {
  const viaPlugin = (cwd, command, start = cwd) => {
    const plugin = join(world.root, 'plugin');
    for (const name of ['hook.cjs', 'valox.cjs', 'runtime'])
      cpSync(join(PROJECT_ROOT, 'dist', name), join(plugin, name), { recursive: true });
    writeFiles(plugin, { 'policy.json': '{"version":1,"guards":{"discard-work":"deny"}}' });
    const options = {
      cwd,
      input: JSON.stringify(payloadOf('claude', command, cwd)),
      env: { CLAUDE_PROJECT_DIR: start },
    };
    return heard('claude', world.run(process.execPath, [join(plugin, 'hook.cjs'), 'plugin', 'pre-tool'], options));
  };

  it("uses its own policy when unwired and the repo's in a subfolder, and stands down at the root", () => {
    const subfolder = join(repo.path, '.codex');
    expect([viaPlugin(world.home, RESET), viaPlugin(subfolder, RESET), viaPlugin(repo.path, RESET)]).toEqual([
      'deny',
      'ask',
      'allow',
    ]);
    expect(viaPlugin(subfolder, RESET, world.home)).toBe('deny');
  });
});

describe('session state', () => {
  it('keeps an untrusted session id inside its folder, and prunes old sessions', () => {
    const old = join(world.valoxHome, 'sessions/claude-old');
    mkdirSync(old, { recursive: true });
    utimesSync(old, 1, 1);
    tryCommand(repo, 'cursor', 'npm install -g a', { sessionId: '/../../../escape' });
    send(repo, 'claude', { name: 'session-start' });
    expect(existsSync(old)).toBe(false);
    expect(readdirSync(world.root, { recursive: true }).filter((path) => path.includes('escape'))).toEqual([]);
  });

  const fit = (agent, name, answer = {}, more = {}) =>
    deliverable(answer, { agent, name, ...more }, join(world.root, `state-${agent}`));

  it('holds context that an agent would drop, and delivers it once, to the thread that it was for', () => {
    expect(fit('grok', 'session-start', { context: 'One.' }).context).toBeUndefined();
    expect(fit('grok', 'pre-tool', { context: 'Two.', decision: { action: 'deny' } }).context).toBeUndefined();
    expect(fit('grok', 'pre-tool', {}, { subagent: { id: 'a' } }).context).toBeUndefined();
    expect(fit('grok', 'pre-tool', { context: 'Three.' }).context).toBe('One.\n\nTwo.\n\nThree.');
    expect(fit('grok', 'post-tool').context).toBeUndefined();
  });

  it("delivers context past the agent's cap in parts, losing none", () => {
    const context = Array.from({ length: 1500 }, (_, line) => `Line ${line}`).join('\n');
    const parts = [fit('claude', 'session-start', { context }).context, fit('claude', 'prompt').context];
    expect([parts[0].length < 10_000, parts.join('\n')]).toEqual([true, context]);
  });

  it('sends an agent back five times in a row at most', () => {
    const sentBack = Array.from({ length: 7 }, () => Boolean(fit('codex', 'stop', { sendBack: 'Again.' }).sendBack));
    expect(sentBack).toEqual([true, true, true, true, true, false, true]);
  });
});
