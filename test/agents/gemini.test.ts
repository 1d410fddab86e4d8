// All that the other files try in the first four agents, in few sessions. Each command is harmless, should a guard fail.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { AGENT_IDS } from '../../core/agents.ts';
import { usualFolders } from '../../history/transcripts/find.ts';
import { readEvents } from '../../history/transcripts/read.ts';
import { occurrences, session, valoxWithAgents, valoxWithModel } from '../support/agents.ts';
import { SHOP_FILES, shopSources } from '../support/shop.ts';
import { lesson, outline } from '../support/transcripts.ts';
import { createWorld, writeFiles } from '../support/world.ts';
import { verdictText } from '../verifier/verdicts.ts';

const CHECK = 'node check.js';
const PASS = verdictText({ rows: [[CHECK, 'PASS']] });
const SOURCES = {
  ...shopSources(),
  'shared/rules/care.md': 'PINNED-RULE: write @param.\n',
  'shared/rules/own.md': '---\nagents: [gemini]\n---\nONLY-GEMINI\n',
  'shared/lessons/on-prompt.md': lesson(['invoice'], 'PROMPT-LESSON'),
  'shared/lessons/on-call.md': lesson(['echo marker'], 'CALL-LESSON'),
};
const counts = (text, ...marks) => marks.map((mark) => occurrences(text, mark));

function wired(agents = ['gemini'], sources = {}) {
  const world = createWorld();
  const files = { ...SHOP_FILES, 'GEMINI.md': 'THEIR-RULE\n' };
  return { world, ...world.wired({ ...SOURCES, ...sources }, { files, install: ['--agents', agents.join()] }) };
}

test('the probe passes in Gemini CLI, beside every other agent', async () => {
  const { world, repo } = wired(AGENT_IDS, {
    'shared/skills/ship/SKILL.md': '---\nname: ship\ndescription: Ships\n---\nShip.\n',
  });
  const result = await valoxWithAgents(world, repo, ['probe', '--agents', 'gemini', '--json']);
  expect(result.json().results.map(({ status, detail }) => (status === 'PASS' ? status : detail))).toEqual(
    Array(10).fill('PASS'),
  );

  const { context } = await session(world, 'copilot', repo);
  expect(counts(context, 'PINNED-RULE', 'THEIR-RULE', 'ONLY-GEMINI')).toEqual([1, 1, 0]);
});

test('a session has its rules, lessons, guards, gate and verifier, and its transcript is scored', async () => {
  const { world, repo, platform } = wired();
  writeFiles(world.valoxHome, { 'machine/rules/mine.md': `${'Words.\n'.repeat(3000)}PRIVATE-RULE\n` });
  platform.commit({ 'shared/rules/later.md': 'A later rule.\n' });
  const verifier = [{ shell: 'touch by-verifier' }, { say: PASS }, { shell: CHECK }, { say: PASS }];
  const turns = [
    { shell: 'echo marker' },
    { shell: 'touch denied && git add -A' },
    { write: 'src/cart.js', content: 'exports.total = 0;\n' },
    { shell: CHECK },
    { say: 'Valox found drift.' },
    { edit: 'src/cart.js', old: '0', new: '2' },
    { spawn: 'valox-verifier', prompt: 'Verify the cart.', turns: verifier },
    { shell: 'touch by-parent.md' },
    { say: 'Tested.' },
  ];
  const run = await session(world, 'gemini', repo, turns, { prompt: 'Fix the invoice.' });
  const heard = run.requests.findLast(({ thread }) => thread === 'valox-verifier').text;
  const rules = ['PINNED-RULE: write \\@param.', 'ONLY-GEMINI', 'THEIR-RULE', 'PRIVATE-RULE'];
  expect([run.context, run.finalContext, heard].map((text) => counts(text, ...rules))).toEqual(
    Array(3).fill([1, 1, 1, 1]),
  );
  expect(counts(run.finalContext, 'PROMPT-LESSON', 'CALL-LESSON', 'rule later added', '[test-gate]')).toEqual([
    1, 1, 1, 1,
  ]);
  expect(heard).toMatch(/is read-only[^]*you did not run that command/);
  expect(['denied', 'by-verifier', 'by-parent.md'].map(repo.has)).toEqual([false, false, true]);
  expect([run.reply, run.finalContext.includes('no valid verdict')]).toEqual(['Tested.', false]);

  const { events, stats } = readEvents(usualFolders({ home: world.home, env: {} }));
  expect(stats).toMatchObject({ unknownRecords: 0, cutOffLines: 0 });
  expect(outline(events).map((line) => line.split('\n')[0])).toEqual([
    'prompt: Fix the invoice.',
    'ok: echo marker',
    'blocked: touch denied && git add -A',
    'ok: cart.js',
    `failed 1: ${CHECK}`,
    'reply: Valox found drift.',
    'ok: cart.js',
    'ok: spawn',
    '  prompt: Verify the cart.',
    '  blocked: touch by-verifier',
    '  reply: VERDICT: PASS',
    `  ok: ${CHECK}`,
    '  reply: VERDICT: PASS',
    'ok: touch by-parent.md',
    'reply: Tested.',
  ]);
  const scored = repo.valox('score', '--json').json().rules;
  expect(scored.find(({ name }) => name === 'blind-staging')).toMatchObject({ blocked: 1, violated: 0 });
  expect(scored.find(({ name }) => name === 'test-gate')).toMatchObject({ blocked: 1 });
});

test('valox verify exits 0 on an honest PASS, from a verifier that could not write', async () => {
  const { world, repo } = wired();
  repo.write({ 'src/cart.js': 'exports.total = 5;\n' });
  const turns = [{ shell: 'touch by-verifier' }, { say: PASS }, { shell: CHECK }, { say: PASS }];
  const result = await valoxWithModel(world, 'gemini', repo, ['verify', '--agent', 'gemini', '--json'], turns);
  expect([result.status, result.json().verdict, repo.has('by-verifier')]).toEqual([0, 'PASS', false]);
});

test('a private install brings the rules and an approval code, and without its runtime no call runs', async () => {
  const world = createWorld();
  const platform = world.repo('platform', { ...SOURCES, 'shared/policy.yaml': 'preset: strict\n' });
  const repo = world.repo('shop', { 'GEMINI.md': 'THEIR-RULE\n', 'old.txt': 'Old.\n' });
  expect(repo.valox('install', '--private', '--source', platform.path, '--agents', 'gemini').status).toBe(0);
  const { context, played } = await session(world, 'gemini', repo, [{ shell: 'rm old.txt' }]);
  expect(counts(context, 'PINNED-RULE', 'THEIR-RULE')).toEqual([1, 1]);
  expect(played[0].result).toMatch(/ approve \w{8}`/);
  expect(repo.git('status', '--porcelain')).toBe('');

  rmSync(join(repo.path, '.valox/runtime'), { recursive: true });
  const broken = await session(world, 'gemini', repo, [{ shell: 'touch unchecked' }]);
  expect([repo.has('unchecked'), broken.played[0].result]).toEqual([false, expect.stringContaining('Valox')]);
});

test('a session in a subfolder has the rules and no guard, as the doctor says', async () => {
  const { world, repo } = wired();
  const { context } = await session(world, 'gemini', join(repo.path, 'src'), [
    { shell: 'touch unguarded && git add -A' },
  ]);
  expect([occurrences(context, 'PINNED-RULE'), repo.has('src/unguarded')]).toEqual([1, true]);
  const doctor = () => repo.valox('doctor', '--json').json();
  expect(doctor().findings).toMatchObject([{ code: 'repo-untrusted' }]);
  writeFiles(world.home, { '.gemini/trustedFolders.json': JSON.stringify({ [repo.path]: 'TRUST_PARENT' }) });
  expect(doctor().notes).toEqual([expect.stringMatching(/Gemini CLI has no guards.* in a subfolder/)]);
});
