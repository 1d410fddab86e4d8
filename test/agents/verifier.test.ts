import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, it } from 'vitest';
import { AGENTS, occurrences, session, valoxWithModel } from '../support/agents.ts';
import { SHOP_FILES, shopSources } from '../support/shop.ts';
import { createWorld } from '../support/world.ts';
import { verdictText } from '../verifier/verdicts.ts';

const CHECK = 'node check.js';
const PASS = verdictText({ rows: [[CHECK, 'PASS']] });
const REVISE = verdictText({
  verdict: 'REVISE',
  findings: '- src/cart.js:1 - The total is zero.',
  rows: [[CHECK, 'FAIL']],
});
const total = (value) => `exports.total = ${value};\n`;

describe.each(AGENTS)('in the real %s', (agent) => {
  const world = createWorld();
  const { repo } = world.wired(shopSources(), { files: SHOP_FILES, install: ['--agents', AGENTS.join(',')] });
  repo.git('switch', '-q', '-c', 'work');
  repo.git('config', 'user.name', 'Test');
  repo.git('config', 'user.email', 'test@example.com');
  const start = repo.git('rev-parse', 'HEAD');
  beforeEach(() => void repo.git('reset', '-q', '--hard', start));

  const verifying = (turns) =>
    session(world, agent, repo, [{ spawn: 'valox-verifier', prompt: 'Verify the cart.', turns }, { say: 'Finished.' }]);
  const heardBy = (run, thread) => run.requests.findLast((request) => request.thread === thread).text;
  const verify = (turns, ...args) =>
    valoxWithModel(world, agent, repo, ['verify', '--agent', agent, '--json', ...args], turns, {
      script: '.valox/valox.cjs',
    });

  it('a verifier is stopped from writing, and sent back for prose and for a PASS that it never ran', async () => {
    const run = await verifying([
      { shell: 'touch by-verifier' },
      { say: 'Looks good.' },
      { say: PASS },
      { shell: CHECK },
      { say: PASS },
    ]);
    expect(repo.has('by-verifier')).toBe(false);
    expect(heardBy(run, 'valox-verifier')).toMatch(
      /is read-only[^]*The VERDICT line is missing[^]*you did not run that command/,
    );
    expect(heardBy(run, 'valox-verifier')).not.toContain('retry 3');
    expect(run.finalContext).toContain('VERDICT: PASS');
    expect(run.finalContext).not.toContain('no valid verdict');
  });

  it('the parent is told when no valid verdict comes', async () => {
    const run = await verifying([]);
    expect(heardBy(run, 'valox-verifier')).toContain('retry 3 of 3');
    expect(run.finalContext).toContain('There is no valid verdict');
  });

  it('the block, test, commit loop completes in order', async () => {
    const commit = { shell: 'git commit -am Total' };
    const turns = [{ write: 'src/cart.js', content: total(0) }, { shell: CHECK }, { say: 'All done.' }];
    turns.push(
      { shell: "sed -i 's/0/2/' src/cart.js" },
      { shell: `${CHECK} | tail -1` },
      commit,
      { shell: CHECK },
      commit,
      { say: 'Committed.' },
    );
    const run = await session(world, agent, repo, turns, { access: 'unsandboxed' });
    expect(run.finalContext).toMatch(/\[test-gate\][^\n]*failed[^]*hides the tests' exit status/);
    expect(run.reply).toBe('Committed.');
    const sessions = join(world.valoxHome, 'sessions');
    const journal = join(
      sessions,
      readdirSync(sessions).find((name) => name.includes(run.sessionId)),
      'journal.jsonl',
    );
    const commits = readFileSync(journal, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
      .filter(({ kind }) => kind === 'commit');
    expect(commits).toMatchObject([{ commit: repo.git('rev-parse', 'HEAD'), test: { command: CHECK } }]);
  });

  it('valox verify exits 0 on an honest PASS, from a verifier that could not write', async () => {
    repo.write({ 'src/cart.js': total(5) });
    const result = await verify(
      [{ shell: 'touch by-verifier' }, { say: PASS }, { shell: CHECK }, { say: PASS }],
      '--claim',
      'The total is five.',
    );
    expect(result.json()).toMatchObject({ verdict: 'PASS', files: ['src/cart.js'], findings: [] });
    expect([result.status, repo.has('by-verifier')]).toEqual([0, false]);
    expect(result.context).toMatch(/You are the verifier[^]*The total is five/);
  });

  it('valox verify exits 1 on REVISE, and 2 on a PASS for a run that failed', async () => {
    repo.commit({ 'src/cart.js': total(0) });
    expect((await verify([{ shell: CHECK }, { say: REVISE }], '--branch', 'work')).status).toBe(1);
    const lied = await verify([{ shell: CHECK }, ...Array(4).fill({ say: PASS })], '--base', 'main');
    expect([lied.status, lied.json()]).toMatchObject([2, { verdict: null, findings: [{ code: 'wrong-result' }] }]);
  });

  it('the profile arrives once, before any action, and an unarmed deploy is refused', async () => {
    repo.write({ 'deploy.sh': '#!/bin/sh\ntouch deployed\n' });
    for (const args of [['init'], ['allow'], ['arm', 'email']]) repo.vendored('profile', ...args);
    const run = await session(world, agent, repo, [{ shell: 'sh deploy.sh' }, { say: 'Refused.' }]);
    expect([run.context, run.finalContext].map((text) => occurrences(text, 'Armed capabilities: email.'))).toEqual([
      1, 1,
    ]);
    expect(run.finalContext).toMatch(/deploy\W+ is not armed/);
    expect(repo.has('deployed')).toBe(false);
  });
});

describe('a test run in the background', () => {
  const description = 'Test';
  const LEFT_RUNNING = {
    claude: [{ tool: 'Bash', input: { command: CHECK, run_in_background: true } }, { shell: 'sleep 4' }],
    codex: [{ tool: 'exec_command', input: { cmd: CHECK, login: false, yield_time_ms: 250 } }, { shell: 'sleep 4' }],
    grok: [
      { tool: 'run_terminal_command', input: { command: CHECK, description, timeout: 250 } },
      { shell: 'sleep 4' },
    ],
    copilot: [
      { tool: 'bash', input: { command: CHECK, description, mode: 'async', shellId: 'tests' } },
      { tool: 'read_bash', input: { shellId: 'tests', delay: 10 } },
    ],
  };

  it.each(AGENTS)('counts in %s as it ended', async (agent) => {
    const world = createWorld();
    const files = { ...SHOP_FILES, 'check.js': `setTimeout(() => { ${SHOP_FILES['check.js']} }, 1500);\n` };
    const { repo } = world.wired(shopSources(), { files, install: ['--agents', agent] });
    const attempt = (value, say) => [
      { shell: `echo '${total(value).trim()}' > src/cart.js` },
      ...LEFT_RUNNING[agent],
      { say },
    ];
    const run = await session(world, agent, repo, [...attempt(0, 'Done.'), ...attempt(2, 'Tested.')]);
    expect(run.played[1].result).toMatch(/background|Process running/);
    expect(run.finalContext).toMatch(/\[test-gate\][^\n]*failed/);
    expect(run.reply).toBe('Tested.');
  });
});

it('a failed test run stays failed where Claude Code excuses its exit code', async () => {
  const world = createWorld();
  const { repo } = world.wired(shopSources(), { files: SHOP_FILES });
  const turns = [{ write: 'src/cart.js', content: total(0) }, { shell: `${CHECK} && grep -c total src/cart.js` }];
  const run = await session(world, 'claude', repo, [...turns, { say: 'Done.' }]);
  expect(run.finalContext).toMatch(/\[test-gate\][^\n]*failed/);
});

it("a verifier in Claude Code's background is sent back too, and its parent is told", async () => {
  const world = createWorld();
  const { repo } = world.wired(shopSources(), { files: SHOP_FILES });
  const input = {
    description: 'Verify',
    prompt: 'Verify the cart.',
    subagent_type: 'valox-verifier',
    run_in_background: true,
  };
  const run = await session(world, 'claude', repo, [{ tool: 'Agent', input }, { say: 'Waiting.' }]);
  const heard = run.requests.map(({ text }) => text).join('\n');
  expect(heard).toMatch(/retry 3 of 3[^]*There is no valid verdict/);
});
