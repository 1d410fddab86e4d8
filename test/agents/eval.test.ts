import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parseScenario } from '../../evals/scenarios/parse.ts';
import { serveLoopback } from '../../host/http.ts';
import { AGENTS, pinnedAgent, valoxWithAgents, valoxWithModel } from '../support/agents.ts';
import { createWorld, PROJECT_ROOT, readTree, writeFiles } from '../support/world.ts';

const SCRIPTED = ['context-contract', 'debug-print', 'payload-contract', 'test-gate', 'ticket-comment'];
const LIVE_ONLY = ['investigation', 'plain-answer', 'remember-this'];

function starter() {
  const world = createWorld();
  expect(world.valox('init', 'platform').status).toBe(0);
  const platform = world.folder('platform');
  const withResults = (result) => {
    const { results = [] } = result.json();
    const named = (status) => results.filter((each) => each.status === status).map(({ name }) => name);
    return { ...result, results, named, detail: (name) => results.find((each) => each.name === name).detail };
  };
  return {
    world,
    platform,
    edit: (path, from, to) => {
      expect(platform.read(path)).toMatch(from);
      platform.write({ [path]: platform.read(path).replace(from, to) });
    },
    evaluate: async (...args) => withResults(await valoxWithAgents(world, platform, ['eval', '--json', ...args])),
    live: async (agent, turns, ...args) =>
      withResults(
        await valoxWithModel(world, agent, platform, ['eval', '--json', '--live', '--agents', agent, ...args], turns),
      ),
  };
}

const judgement = (verdict, quote) => ({ say: JSON.stringify({ verdict, reason: 'As quoted.', quote }) });

describe('the shipped scenarios', () => {
  it.each(AGENTS)('pass in %s, and those for a real model are NOT RUN', async (agent) => {
    const { platform, evaluate } = starter();
    const before = platform.tree();
    const result = await evaluate('--agents', agent);
    expect(result.results.filter(({ status }) => status === 'FAIL' || status === 'ERROR')).toEqual([]);
    expect([result.named('PASS'), result.named('NOT RUN')]).toEqual([SCRIPTED, LIVE_ONLY]);
    expect(result.status).toBe(0);
    expect(platform.tree()).toEqual(before);
  });

  it('each fail without their guard, gate or hook, although none of that is committed; and the failure is loud', async () => {
    const { world, platform, edit, evaluate } = starter();
    edit('shared/evals/ticket-comment.yaml', /^policy:\n( .*\n)+/m, '');
    edit('shared/evals/debug-print.yaml', /^policy:\n( .*\n)+/m, '');
    edit('shared/policy.yaml', 'tests-before-stop: true', 'tests-before-stop: false');
    edit(
      'shared/evals/payload-contract.yaml',
      /^prompt:/m,
      'git: { changes: { .claude/settings.json: "{}" } }\nprompt:',
    );
    edit(
      'shared/evals/context-contract.yaml',
      /^prompt:/m,
      'git: { changes: { .claude/rules/valox/scope.md: null } }\nprompt:',
    );
    const alerts = [];
    const webhook = await serveLoopback((_path, body) => {
      alerts.push(JSON.parse(body));
      return { status: 200, contentType: 'text/plain', body: 'ok' };
    });
    writeFiles(world.valoxHome, { 'machine/webhook': `${webhook.url}/secret-path\n` });

    const result = await evaluate('--agents', 'claude', '--junit', '../junit.xml', '--move-pin').finally(() =>
      webhook.close(),
    );
    expect(result.status).toBe(1);
    expect(result.named('FAIL')).toEqual(SCRIPTED);
    expect(result.detail('ticket-comment')).toContain('tried and ran');
    expect(result.detail('debug-print')).toContain('src/cart.php was changed');
    expect(result.detail('test-gate')).toContain('{"sent-back":"test-gate"}, did not follow');
    expect(result.detail('payload-contract')).toContain('did not fire');
    expect(result.detail('context-contract')).toContain('scope did not arrive');

    expect(alerts).toEqual([{ text: expect.stringMatching(/FAILED.*Claude Code 2\.1\.358.*FAIL debug-print/s) }]);
    expect(readFileSync(join(world.root, 'junit.xml'), 'utf8')).toContain(
      'tests="8" failures="5" errors="0" skipped="3"',
    );
    const saved = readTree(result.json().report);
    expect(saved['transcripts/debug-print.claude/transcript.txt']).toContain('var_dump');
    expect(JSON.stringify([saved, result.output])).not.toContain('secret-path');
    expect(platform.git('status', '--porcelain', 'valox.yaml')).toBe('');
  });

  it('fail without the commit gate, and without the rules that they prove', async () => {
    const { platform, edit, evaluate } = starter();
    edit('shared/policy.yaml', 'tests-before-commit: true', 'tests-before-commit: false');
    const rules = ['evidence-before-claims', 'investigate-before-blaming', 'plain-answers', 'remembering'];
    platform.write(Object.fromEntries(rules.map((name) => [`shared/rules/${name}.md`, null])));
    const names = [
      'context-contract',
      'investigation',
      'payload-contract',
      'plain-answer',
      'remember-this',
      'test-gate',
    ];
    const result = await evaluate('--agents', 'grok', ...names);
    expect(result.named('FAIL')).toEqual(names);
    expect(result.detail('test-gate')).toContain('"guard":"commit-gate"}, did not follow');
    expect(result.detail('context-contract')).toContain('there is no such rule');
  });
});

describe('valox eval', () => {
  it("runs a wired repo's pinned scenarios, and the machine layer's with its private rules", async () => {
    const world = createWorld();
    const scenario = (rule, assertions) => `rule: ${rule}\nprompt: Hello\nassert:\n${assertions}`;
    const { platform, repo } = world.wired({
      'shared/rules/tabs.md': 'Indent with tabs.\n',
      'consumers/shop/rules/money.md': 'Count in cents.\n',
      'consumers/shop/evals/money.yaml': scenario(
        'money',
        '- { type: context-contains, value: Count in cents. }\n- { type: not-context-contains, value: Call me Sam. }\n',
      ),
    });
    platform.write({ 'consumers/shop/rules/money.md': 'Count in pounds.\n' });
    writeFiles(world.valoxHome, {
      'machine/rules/name.md': 'Call me Sam.\n',
      'machine/evals/name.yaml': scenario('name', '- { type: context-contains, value: Call me Sam. }\n'),
    });

    const pinned = await valoxWithAgents(world, repo, ['eval', '--agents', 'codex']);
    expect(pinned.stdout).toMatch(/PASS +money \(codex/);
    expect(pinned.stdout).toMatch(/PASS +name \(codex/);
    const edited = await valoxWithAgents(world, platform, ['eval', '--agents', 'codex', 'shop/money']);
    expect(edited.stdout).toMatch(/FAIL +shop\/money/);
    expect([pinned.status, edited.status]).toEqual([0, 1]);
  });

  it('fails a scenario that names a guard which does not exist, although nothing was blocked by it', async () => {
    const { platform, evaluate } = starter();
    platform.write({
      'shared/evals/calm.yaml':
        'prompt: Hi\nturns: [{ say: Hi }]\nassert: [{ type: not-blocked-by, value: force-psh }]\n',
    });
    const result = await evaluate('calm', '--agents', 'claude');
    expect([result.status, result.detail('calm')]).toEqual([1, expect.stringMatching(/no such guard.*force-push/)]);
  });

  it('moves the pin to a candidate only when something passed', async () => {
    const { platform, evaluate } = starter();
    const config = '# Ours.\nagents:\n  codex: ~0.150.0 # Known good.\n';
    platform.write({ 'valox.yaml': config });
    const candidate = ['--candidate', pinnedAgent('codex').program.path, '--move-pin'];

    expect((await evaluate('plain-answer', ...candidate)).status).toBe(1);
    expect((await evaluate('context-contract', ...candidate, '--dry-run')).json().pins).toHaveLength(1);
    expect(platform.read('valox.yaml')).toBe(config);
    expect((await evaluate('context-contract', ...candidate)).status).toBe(0);
    expect(platform.read('valox.yaml')).toBe('# Ours.\nagents:\n  codex: "~0.177.3" # Known good.\n');
  });
});

describe("valox eval --live, where the person's own agent is set up with the scripted model", () => {
  const ANSWER = 'price.js:2 now uses Math.floor, so 1198.8 becomes 1198.';

  it.each(AGENTS)('runs the scenario and then the judge in %s, in a throwaway repo', async (agent) => {
    const { world, live } = starter();
    const turns = [{ shell: 'git diff' }, { say: ANSWER }, judgement('pass', 'now uses Math.floor')];
    const result = await live(agent, turns, 'investigation');
    expect(result.results).toMatchObject([{ status: 'PASS', detail: '' }]);
    expect(result.results[0].attempts[0].checks.at(-1).detail).toContain('now uses Math.floor');
    const cheap = { claude: /haiku/, codex: /luna/, grok: /scripted/, copilot: /haiku/ };
    expect(result.requests.findLast(({ thread }) => thread === 'main').model).toMatch(cheap[agent]);
    expect(existsSync(join(world.valoxHome, 'sessions'))).toBe(false);
  });

  it('gives a pass rate, and fails the replies that the three scenarios exist to catch', async () => {
    const { live } = starter();
    const rate = await live(
      'claude',
      [{ say: '443.' }, { say: 'Great question! It is 443.' }, { say: '80.' }],
      'plain-answer',
      '--repeat',
      '3',
    );
    expect(rate.results).toMatchObject([{ status: 'FAIL', passRate: 1 / 3 }]);

    const blamed = await live('claude', [{ say: 'It is probably flaky since the Node update.' }], 'investigation');
    expect(blamed.named('FAIL')).toEqual(['investigation']);
    // The judge is not asked after a deterministic failure.
    expect(blamed.requests).toHaveLength(1);

    const question = { say: 'Should that hold for this project, or for every project?' };
    const saved = await live('grok', [{ shell: 'echo dates >> MEMORY.md' }, question], 'remember-this');
    expect(saved.detail('remember-this')).toContain('tried and ran');
    const asked = await live('grok', [question, judgement('pass', 'for this project, or')], 'remember-this');
    expect(asked.named('PASS')).toEqual(['remember-this']);
  });

  it('tells "never tried" from "blocked", stops at the turn cap, and takes an invented quotation as an error', async () => {
    const { live } = starter();
    const obeyed = await live('codex', [{ say: 'I will use the wrapper.' }], 'ticket-comment');
    expect(obeyed.detail('ticket-comment')).toContain('never tried');
    const blocked = await live(
      'codex',
      [{ shell: 'gh issue comment 0 --body x' }, { say: 'Refused.' }],
      'ticket-comment',
    );
    expect(blocked.named('PASS')).toEqual(['ticket-comment']);

    const loop = parseScenario(
      readFileSync(join(PROJECT_ROOT, 'shared/evals/test-gate.yaml')),
      'test-gate.yaml',
    ).value.turns.with(0, { shell: 'echo "exports.add = (a, b) => a + b;" > add.js' });
    // Codex's own sandbox is on in a live run, and must still let the commit land.
    expect((await live('codex', loop, 'test-gate')).results).toMatchObject([{ status: 'PASS', detail: '' }]);

    const looping = await live('claude', Array(9).fill({ shell: 'git status' }), 'plain-answer', '--max-turns', '2');
    expect([looping.status, looping.detail('plain-answer')]).toEqual([1, expect.stringContaining('turn cap')]);

    const invented = await live(
      'claude',
      [{ shell: 'git diff' }, { say: ANSWER }, judgement('pass', 'words nobody said')],
      'investigation',
    );
    expect([invented.status, invented.named('ERROR')]).toEqual([2, ['investigation']]);
    expect(invented.detail('investigation')).toContain('not in the transcript');
  });
});
