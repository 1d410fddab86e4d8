// What probe, eval and the doctor do with no real agent at hand.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { serveLoopback } from '../../host/http.ts';
import { CAN_FETCH } from '../support/abilities.ts';
import { pathWithoutAgents } from '../support/agents.ts';
import { fakeProgram } from '../support/fake-program.ts';
import { send } from '../support/hooks.ts';
import { CLI, createWorld, writeFiles } from '../support/world.ts';

const scenario = (rule) =>
  `rule: ${rule}\nprompt: Hi\nturns: [{ say: Hello }]\nassert: [{ type: contains, value: Hello }]\n`;
const SOURCES = {
  'valox.yaml': 'agents:\n  claude: ~2.1.0\n',
  'shared/policy.yaml': 'guards:\n  skip-hooks: observe\n',
  'shared/rules/push.md': '---\nenforced-by: [force-push]\n---\nDo not force.\n',
  'shared/rules/hooks.md': '---\nenforced-by: [skip-hooks, test-gate]\n---\nRun the hooks.\n',
  'shared/rules/greet.md': 'Greet people.\n',
  'shared/evals/greeting.yaml': scenario('greet'),
  'consumers/shop/rules/money.md': '---\nwhy: "Rounding: it #broke"\n---\n# Money\n\n  Count in "cents".\n---\n',
};

function setUp(sources = {}) {
  const world = createWorld();
  const { platform, repo } = world.wired({ ...SOURCES, ...sources });
  const bin = join(world.root, 'bin');
  const env = { ...world.env, PATH: [bin, pathWithoutAgents()].join(delimiter) };
  // It does not block, so a server in the test can answer it.
  const valox = (folder, ...args) =>
    new Promise((resolve) => {
      const ended = (error, stdout, stderr) =>
        resolve({ status: error ? error.code : 0, stdout, stderr, output: stdout + stderr });
      execFile(process.execPath, [CLI, ...args], { cwd: folder.path, env, timeout: 120_000 }, ended).stdin.end();
    });
  const fakeClaude = (code) => fakeProgram(bin, 'claude', code);
  return { world, platform, repo, env, valox, fakeClaude };
}

const says = (text) => `console.log(${JSON.stringify(text)});`;
const appends = (path) => `fs.appendFileSync(${JSON.stringify(path)}, 'x');`;
const inSession = (code) => `if (args[0] === '--version') ${says('9.0.0')} else { ${code} }`;
const NOT_LOGGED_IN = 'console.error("Please log in"); process.exitCode = 1;';

describe('an agent that cannot run', () => {
  it.runIf(CAN_FETCH)('is a hard error that alerts, when it is not on PATH', async () => {
    const { world, platform, repo, valox, fakeClaude } = setUp();
    const alerts = [];
    const webhook = await serveLoopback((_path, body) => {
      alerts.push(JSON.parse(body).text);
      return { status: 200, contentType: 'text/plain', body: '' };
    });
    writeFiles(world.valoxHome, { 'machine/webhook': webhook.url });
    platform.write({ 'old.xml': '<testsuites/>' });

    const results = [await valox(platform, 'eval', '--junit', 'old.xml'), await valox(repo, 'probe', '--no-alert')];
    fakeClaude(says('2.1.0'));
    results.push(await valox(repo, 'probe', '--agents', 'claude,grok', '--no-alert'));
    await webhook.close();
    for (const result of results)
      expect(result).toMatchObject({ status: 2, stderr: expect.stringMatching(/Agent not found.*grok.*PATH/s) });
    expect(alerts).toEqual([expect.stringMatching(/eval COULD NOT RUN.*Agent not found/s)]);
    expect(platform.has('old.xml')).toBe(false);
  });

  it.each([
    ['fails at once', 'console.error("broken"); process.exitCode = 127;', 'could not be launched'],
    ['crashes in the session', inSession(NOT_LOGGED_IN), 'Please log in'],
    ['does nothing', says('9.0.0'), 'printed no result'],
    ['hangs', inSession('setTimeout(() => {}, 100_000)'), 'stopped after 1 s', ['--timeout', '1']],
  ])('is an error and moves no pin when it %s', async (_name, body, message, limit = []) => {
    const { platform, repo, valox, fakeClaude } = setUp();
    fakeClaude(body);
    for (const result of [
      await valox(platform, 'eval', '--move-pin', ...limit),
      await valox(repo, 'probe', ...limit),
    ]) {
      expect(result).toMatchObject({ status: 2, output: expect.stringContaining(message) });
      expect(result.output).not.toMatch(/PASS|FAIL/);
    }
    expect(platform.git('status', '--porcelain')).toBe('');
  });
});

describe.skipIf(process.platform !== 'linux')('what an agent started', () => {
  const isRunning = (id) => /\) [^Z]/.test(existsSync(`/proc/${id}`) ? readFileSync(`/proc/${id}/stat`, 'utf8') : '');

  // As real agents do, it runs its commands in sessions of their own. The first one loses its parent.
  it.each([
    ['Ctrl-C', 'wait', [], 'SIGINT'],
    ['a timeout', 'wait', ['--timeout', '2']],
    ['its own end', 'kill $!', []],
  ])('is gone after %s, with the scratch folder', async (_name, ending, args, signal) => {
    const { world, platform, env } = setUp();
    const [ids, temporary] = [join(world.root, 'ids'), join(world.root, 'temporary')];
    mkdirSync(temporary);
    const claude = `#!/bin/sh
      [ "$1" = --version ] && echo 9.0.0 && exit
      orphan=$(setsid sh -c 'sleep 60 >/dev/null 2>&1 & echo $!')
      cd /; setsid sleep 60 >/dev/null 2>&1 &
      echo $orphan $! > ${ids}.new; mv ${ids}.new ${ids}; ${ending}`;
    world.folder('bin').write({ claude });
    const run = spawn(process.execPath, [CLI, 'eval', ...args], {
      cwd: platform.path,
      env: { ...env, TMPDIR: temporary },
    });
    const closed = once(run, 'close');
    await vi.waitFor(() => expect(existsSync(ids)).toBe(true), 60_000);
    if (signal) run.kill(signal);

    expect(await closed).toEqual(signal ? [null, signal] : [2, null]);
    await vi.waitFor(
      () => expect(readFileSync(ids, 'utf8').trim().split(' ').map(isRunning)).toEqual([false, false]),
      10_000,
    );
    expect(readdirSync(temporary).filter((name) => /^valox-\w{6}$/.test(name))).toEqual([]);
  });
});

describe('valox eval', () => {
  it('starts no agent and writes nothing for a dry run, or for options that cannot work', async () => {
    const { world, platform, valox, fakeClaude } = setUp({ 'shared/evals/notepad.yaml.txt': scenario('greet') });
    fakeClaude(appends(join(world.root, 'started')));
    platform.write({ 'old.xml': '<testsuites/>' });
    expect(await valox(platform, 'eval', '--live', '--dry-run', '--junit', 'old.xml')).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/greeting +scripted.*notepad.*Would run 2 scenarios/s),
    });
    for (const [args, message] of [
      [['--junit', 'shared'], 'shared is a folder'],
      [['--junit', '.git/HEAD'], 'would be lost'],
      [['--junit', 'old.xml/a/b.xml'], 'old.xml is a file'],
      [['--judge-model', 'x'], 'Add --judge'],
    ])
      expect(await valox(platform, 'eval', ...args)).toMatchObject({
        status: 2,
        stderr: expect.stringContaining(message),
      });
    expect([platform.has('old.xml'), existsSync(join(world.root, 'started'))]).toEqual([true, false]);
    expect(existsSync(join(world.valoxHome, 'reports'))).toBe(false);
  });

  it('refuses two scenarios of one name, as lint does', async () => {
    const { platform, valox } = setUp();
    platform.write({ 'shared/evals/more/greeting.yml': scenario('greet') });
    for (const command of ['eval', 'lint'])
      expect((await valox(platform, command)).output).toContain('greeting.yaml is a scenario of the same name');
  });

  it('reports an absent agent, and does not say that it was tested', async () => {
    const { platform, valox, fakeClaude } = setUp();
    fakeClaude(says('9.0.0'));
    expect((await valox(platform, 'eval')).stdout).toMatch(/NOT RUN Codex.*Tested .* in Claude Code 9.0.0, with/s);
    expect(JSON.parse((await valox(platform, 'eval', '--json')).stdout).agents).toContainEqual({ id: 'codex' });
  });

  it('fails when nothing ran, and refuses a broken or unknown scenario', async () => {
    const { platform, valox, fakeClaude } = setUp({
      'shared/evals/greeting.yaml': scenario('greet').replace(/^turns.*\n/m, ''),
    });
    fakeClaude(says('9.0.0'));
    expect(await valox(platform, 'eval')).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/NOT RUN greeting.*Nothing ran/s),
    });
    expect(await valox(platform, 'eval', 'greting')).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/mean.*greeting/),
    });
    platform.write({
      'shared/evals/greeting.yaml': `${scenario('greet')}policy: { guards: { no-such-guard: deny } }\n`,
    });
    expect(await valox(platform, 'eval')).toMatchObject({
      status: 2,
      stdout: expect.stringMatching(/greeting\.yaml: .*no-such-guard/),
    });
    platform.write({ 'shared/evals/greeting.yaml': 'prompt: Hi\n' });
    expect(await valox(platform, 'eval')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('greeting.yaml'),
    });
    platform.write({ 'shared/evals': null });
    expect(await valox(platform, 'eval')).toMatchObject({ status: 1, stdout: expect.stringContaining('no scenarios') });
  });

  it("gives each rule's coverage, and scaffolds a valid scenario in the rule's layer", () => {
    const { platform, repo } = setUp();
    const coverage = () =>
      platform
        .valox('eval', 'coverage', '--json')
        .json()
        .rules.map(({ rule, status }) => `${rule} ${status}`);
    expect(coverage()).toEqual(['greet evaluated', 'hooks hope', 'push guarded', 'money hope']);

    expect(repo.valox('eval', 'new', 'money', '--dry-run').status).toBe(0);
    expect(platform.has('consumers/shop/evals')).toBe(false);
    expect(repo.valox('eval', 'new', 'money').status).toBe(0);
    expect(coverage()).toContain('money evaluated');
    expect(platform.valox('lint').status).toBe(0);

    platform.write({ 'consumers/shop/evals/money.yaml': scenario('money') });
    for (const args of [['money'], ['mony'], ['greet', '--name', '../x']])
      expect(platform.valox('eval', 'new', ...args).status).toBe(2);
    expect(platform.read('consumers/shop/evals/money.yaml')).toBe(scenario('money'));
  });
});

describe("the doctor and an agent's pin", () => {
  it('reports a version outside it, and asks each binary once', async () => {
    const { world, repo, valox, fakeClaude } = setUp();
    const asked = join(world.root, 'asked');
    fakeClaude(says('2.1.9 (Claude Code)'));
    expect((await valox(repo, 'doctor')).output).not.toContain('its pin,');
    fakeClaude(appends(asked) + says('2.2.0 (Claude Code)'));
    for (let times = 0; times < 2; times++)
      expect((await valox(repo, 'doctor')).output).toContain('Claude Code 2.2.0 is outside its pin, ~2.1.0');
    expect(readFileSync(asked, 'utf8')).toBe('x');
  });

  it('never waits for the agent at session start, and knows by a later session', async () => {
    const { world, repo, env, fakeClaude } = setUp();
    const gate = join(world.root, 'gate');
    fakeClaude(`setTimeout(process.exit, 60_000);
      setInterval(() => { if (fs.existsSync(${JSON.stringify(gate)})) { ${says('3.0.0')} process.exit(); } }, 100);`);
    const start = () => send(repo, 'claude', { name: 'session-start' }, env).context ?? '';
    expect(start()).not.toContain('3.0.0');
    writeFiles(world.root, { gate: '' });
    await vi.waitFor(() => expect(start()).toContain('3.0.0 is outside its pin'), 20_000);
  });
});

describe('results that cannot be saved', () => {
  it('are still shown, with each file that was lost', async () => {
    const { world, platform, valox, fakeClaude } = setUp();
    const taken = join(world.root, 'taken');
    // The path is free when the options are checked, and a file by the end of the run.
    fakeClaude(appends(taken) + says('9.0.0'));
    const { stdout } = await valox(platform, 'eval', '--out', taken, '--junit', join(taken, 'junit.xml'), '--json');
    expect(JSON.parse(stdout)).toMatchObject({
      results: [{ name: 'greeting' }],
      findings: [{ code: 'report-not-saved' }, { code: 'junit-not-saved' }],
    });
  });
});

describe('valox verify', () => {
  const answered = says(JSON.stringify({ type: 'result', session_id: 's', result: 'VERDICT: PASS' }));

  it.each([
    ['agent-failed', NOT_LOGGED_IN],
    ['hooks-silent', answered],
  ])('gives no verdict on %s', async (code, body) => {
    const { repo, valox, fakeClaude } = setUp();
    fakeClaude(body);
    repo.write({ 'a.js': 'changed' });
    const { status, stdout } = await valox(repo, 'verify', '--json');
    expect([status, JSON.parse(stdout)]).toMatchObject([2, { verdict: null, findings: [{ code }] }]);
  });
});
