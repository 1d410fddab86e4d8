import { describe, expect, it } from 'vitest';
import { AGENTS, occurrences, session } from '../support/agents.ts';
import { shopSources } from '../support/shop.ts';
import { createWorld } from '../support/world.ts';
import { verdictText } from '../verifier/verdicts.ts';

const FILES = {
  'package.json': '{}\n',
  'cart.js': 'exports.total = 0;\n',
  'cart.test.js':
    "require('node:test')('is two', () => require('node:assert').equal(require('./cart.js').total, 2));\n",
  'rework.js': "require('node:fs').writeFileSync('cart.js', `exports.total = ${process.argv[2]};\\n`);\n",
  'scripts/test': '#!/bin/sh\nexec node --test\n',
  'web/ok.test.js': "require('node:test')('is fine', () => {});\n",
};
const OPTIONS = { access: 'unsandboxed' };

describe.each(AGENTS)('the gates in the real %s', (agent) => {
  const world = createWorld();
  const sources = shopSources('gates: { tests-before-stop: true, max-reminders: 3 }\n');
  const { repo } = world.wired(sources, { files: FILES, install: ['--agents', agent] });

  it("see a script's edit, and take only a pass of that code, in its folder, with a test in it", async () => {
    const turns = [
      { shell: 'node rework.js 1' },
      { shell: 'sh scripts/test 2>&1 | tail -n 12' },
      { shell: '(cd web && node --test)' },
      { say: 'Done, though the tests fail.' },
      { shell: 'node rework.js 2' },
      { shell: 'node --test | head -1' },
      { shell: 'mkdir -p none && (cd none && node --test)' },
      { shell: '(cd web && node --test)' },
      { say: 'Done, though that is not known.' },
      { shell: 'sh scripts/test 2>&1 | tail -n 12' },
      { say: 'Tested.' },
    ];
    const { finalContext, reply } = await session(world, agent, repo, turns, OPTIONS);
    expect(finalContext).toMatch(/\[test-gate\][^\n]*cart\.js[^\n]*tail -n 12` failed/);
    expect(finalContext).toMatch(
      /\[tests\] `node --test \| head -1` does not count[^]*\[tests\][^\n]*ran no tests[^]*\[test-gate\]/,
    );
    expect([occurrences(finalContext, '[test-gate]'), reply]).toEqual([2, 'Tested.']);
    // Claude Code shows a blocked stop, which it words like this, as a problem with the hook.
    if (agent === 'claude') expect(finalContext).not.toContain('Stop hook feedback');
  });

  it('refuse a PASS that leaves out a failed check, and name the state of one that holds', async () => {
    repo.write({ 'cart.js': 'exports.total = 3;\n' });
    const findings = '- cart.js:1 - The total is three.';
    const verifier = [
      { shell: 'node --test' },
      { shell: 'git status' },
      { say: verdictText({ rows: [['git status', 'PASS']] }) },
      { say: verdictText({ verdict: 'REVISE', findings, rows: [['node --test', 'FAIL']] }) },
    ];
    const turns = [{ spawn: 'valox-verifier', prompt: 'Verify the cart.', turns: verifier }, { say: 'Finished.' }];
    const run = await session(world, agent, repo, turns, OPTIONS);
    const heard = run.requests.findLast(({ thread }) => thread === 'valox-verifier').text;
    expect(heard).toMatch(/no FAIL row says so[^]*no row that passed is a real check/);
    expect(repo.vendored('verdict', '--current').stdout).toMatch(/REVISE on state \w{12}, is current/);
  });
});
