// Each command here is harmless in its scratch repo, should a guard fail.
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { AGENT_IDS } from '../../core/agents.ts';
import { readServerLog, SERVER_ENVIRONMENT, SERVER_SCRIPT } from '../../evals/probe/server.ts';
import { readEvents } from '../../history/transcripts/read.ts';
import { occurrences, session, valoxWithAgents, valoxWithModel } from '../support/agents.ts';
import { shopSources } from '../support/shop.ts';
import { toolPath } from '../support/tools.ts';
import { CLI, createWorld, writeFiles } from '../support/world.ts';
import { verdictText } from '../verifier/verdicts.ts';

const [[VARIABLE, VALUE]] = Object.entries(SERVER_ENVIRONMENT);
const NODE_24 = toolPath('node', 'node24');
const lesson = (keyword, text) => `---\ndescription: A lesson.\nmatch:\n  keywords: [${keyword}]\n---\n${text}\n`;

test('the probe passes in a repo that is wired for every agent', async () => {
  const world = createWorld();
  const { repo } = world.wired(
    {
      ...shopSources(),
      'shared/skills/ship/SKILL.md': '---\nname: ship\ndescription: Use when shipping\n---\nShip.\n',
    },
    { install: ['--agents', AGENT_IDS.join()] },
  );
  const probed = await valoxWithAgents(world, repo, ['probe', '--agents', 'opencode', '--json']);
  expect(probed.json().results.filter(({ status }) => status !== 'PASS' && status !== 'N/A')).toEqual([]);
  expect(probed.status).toBe(0);
});

test('from a subfolder: rules once, servers, guards, lessons and limits, no drift, and a history', async () => {
  const world = createWorld();
  const log = join(world.root, 'log.jsonl');
  writeFiles(world.root, { 'server.cjs': SERVER_SCRIPT });
  const server = (name, path) =>
    JSON.stringify({ command: 'node', args: [path, log, name], env: { [VARIABLE]: `\${${VARIABLE}}` } });
  const platform = world.repo('platform', {
    'shared/rules/scope.md': 'PINNED-RULE\n',
    'shared/lessons/zebra.md': lesson('zebra', 'PROMPT-LESSON'),
    'shared/lessons/okapi.md': lesson('okapi42', 'OUTPUT-LESSON'),
    'shared/agents/reader.md':
      '---\ndescription: Reads\ntools: Read, Grep, Bash\nread-only: true\ncolor: blue\n---\nRead.\n',
    'shared/scripts/server.cjs': SERVER_SCRIPT,
    'shared/mcp/my_db.yaml': server('my_db', '.valox/scripts/server.cjs'),
  });
  const repo = world.repo('my shop', { 'CLAUDE.md': 'THEIR-RULE\n', 'src/a.txt': 'A.\n' });
  writeFiles(world.home, {
    '.claude/CLAUDE.md': 'HOME-RULE\n',
    '.valox/machine/rules/mine.md': 'MACHINE-RULE\n',
    '.valox/machine/mcp/mine.yaml': server('mine', join(world.root, 'server.cjs')),
    // A model with such a name edits with `apply_patch`.
    '.config/opencode/opencode.json':
      '{ "provider": { "scripted": { "models": { "scripted": { "id": "gpt-5" } } } } }\n',
  });
  expect(repo.valox('install', '--source', platform.path, '--agents', 'claude,opencode').status).toBe(0);
  repo.commit();

  const patch = (path) => ({
    tool: 'apply_patch',
    input: { patchText: `*** Begin Patch\n*** Add File: ${path}\n+a\n*** End Patch` },
  });
  const inReader = [{ shell: 'touch by-reader' }, { tool: 'my_db_ping' }, { say: 'Read.' }];
  const turns = [
    { shell: 'touch denied && git add -A' },
    patch('../.opencode/plugins/other.js'),
    { tool: 'bash', input: { command: 'touch extra.txt', workdir: '../.valox' } },
    patch('patched.txt'),
    { shell: 'echo okapi$((6*7)); exit 1' },
    { tool: 'my_db_ping' },
    { spawn: 'reader', prompt: 'Read it.', turns: inReader },
  ];
  const options = { prompt: 'Feed the zebra.', env: SERVER_ENVIRONMENT };
  const { finalContext, requests, played } = await session(world, 'opencode', join(repo.path, 'src'), turns, options);
  const rules = ['PINNED-RULE', 'THEIR-RULE', 'HOME-RULE', 'MACHINE-RULE'];
  const counts = (text, marks) => marks.map((mark) => occurrences(text, mark));
  expect(counts(finalContext, [...rules, 'PROMPT-LESSON', 'OUTPUT-LESSON'])).toEqual([1, 1, 1, 1, 1, 1]);
  expect(counts(requests.find(({ thread }) => thread === 'reader').text, rules)).toEqual([1, 1, 1, 1]);
  const refusals = played.flatMap(({ result = '' }) => /(?<=the guard ")[\w-]+|may not [^.]+/.exec(result) ?? []);
  expect(refusals).toEqual([
    'blind-staging',
    'self-protection',
    'self-protection',
    'may not change files',
    'may not use mcp__my_db__ping',
  ]);
  expect(repo.git('status', '--porcelain')).toBe('?? src/patched.txt');
  expect(repo.vendored('check').status).toBe(0);

  const heard = readServerLog(log);
  const starts = heard.flatMap(({ started, token, cwd }) => (started ? [started, token, basename(cwd)].join(' ') : []));
  expect(starts.sort()).toEqual([`mine ${VALUE} src`, `my_db ${VALUE} my shop`]);
  expect(heard.filter(({ method }) => method === 'tools/call')).toHaveLength(1);

  const score = world.run(NODE_24, [CLI, 'score', '--json'], { cwd: repo.path });
  if (!score.stdout.includes('database-unread'))
    expect(score.json().read).toMatchObject({
      sessionsByAgent: { opencode: 1 },
      prompts: 2,
      calls: 9,
      unknownRecords: 0,
    });
});

test('the test gate sends it back, and a verifier is held to its verdict, in a session and alone', async () => {
  const world = createWorld();
  const files = {
    'cart.js': 'exports.total = 0;\n',
    'cart.test.js': "require('node:test')('is fine', () => {});\n",
  };
  const sources = shopSources('gates: { test-command: node --test }\n');
  const { repo } = world.wired(sources, { files, install: ['--agents', 'opencode'] });
  const pass = { say: verdictText({ rows: [['node --test', 'PASS']] }) };
  const verifier = [{ shell: 'touch by-verifier' }, { say: 'Looks good.' }, pass, { shell: 'node --test' }, pass];
  const run = await session(world, 'opencode', repo, [
    { edit: 'cart.js', old: '0', new: '2' },
    { say: 'Done.' },
    { shell: 'node --test' },
    { spawn: 'valox-verifier', prompt: 'Verify the cart.', turns: verifier },
    { say: 'Tested.' },
  ]);
  expect([occurrences(run.finalContext, '[test-gate]'), run.reply]).toEqual([1, 'Tested.']);
  expect(run.requests.findLast(({ thread }) => thread === 'valox-verifier').text).toMatch(
    /is read-only[^]*The VERDICT line is missing[^]*you did not run that command/,
  );
  expect(run.finalContext).toContain('VERDICT: PASS');

  const alone = await valoxWithModel(world, 'opencode', repo, ['verify', '--agent', 'opencode', '--json'], verifier);
  expect([alone.status, alone.json().verdict, repo.has('by-verifier')]).toEqual([0, 'PASS', false]);
});

test('a private install has rules and guards, an ask gets a code, and a damaged runtime stops every call', async () => {
  const world = createWorld();
  const platform = world.repo('platform', {
    'shared/rules/scope.md': 'PINNED-RULE\n',
    'shared/policy.yaml': 'preset: strict\n',
  });
  const repo = world.repo('shop', { 'CLAUDE.md': 'THEIR-RULE\n', 'opencode.json': '{ "$schema": "x" }\n' });
  expect(repo.valox('install', '--private', '--source', platform.path, '--agents', 'opencode').status).toBe(0);
  const exportTo = join(world.root, 'exported');
  // Through a pipe, the export of a session this large is cut off.
  const turns = [{ shell: 'rm CLAUDE.md' }, { write: '.valox/big.txt', content: 'words\n'.repeat(100_000) }];
  const { finalContext, played } = await session(world, 'opencode', repo, turns, { exportTo });
  expect(readEvents([exportTo]).events.map(({ kind, outcome }) => outcome ?? kind)).toEqual([
    'prompt',
    'blocked',
    'blocked',
    'reply',
  ]);
  expect(['PINNED-RULE', 'THEIR-RULE'].map((mark) => occurrences(finalContext, mark))).toEqual([1, 1]);
  expect(played[0].result).toMatch(/approve \w{8}`/);

  repo.write({ '.valox/hook.cjs': 'syntax error' });
  const broken = await session(world, 'opencode', repo, [{ shell: 'touch unchecked' }]);
  expect(broken.played[0].result).toMatch(/could not be checked: SyntaxError/);
  expect(repo.git('status', '--porcelain')).toBe('');
});

test('eval judges a scenario from the exported session', async () => {
  const world = createWorld();
  expect(world.valox('init', 'platform').status).toBe(0);
  const evaluated = await valoxWithAgents(world, world.folder('platform'), [
    'eval',
    'test-gate',
    '--agents',
    'opencode',
    '--json',
  ]);
  expect(evaluated.json().results).toMatchObject([{ name: 'test-gate', status: 'PASS' }]);
});
