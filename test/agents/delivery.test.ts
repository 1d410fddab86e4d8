import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { AGENT_IDS } from '../../core/agents.ts';
import { AGENTS, occurrences, session } from '../support/agents.ts';
import { createWorld } from '../support/world.ts';

const PLATFORM = {
  'shared/rules/evidence.md': '# Evidence\n\nALWAYS-SHARED\n',
  'shared/rules/claude-only.md': '---\nagents: [claude]\n---\nONLY-CLAUDE\n',
  'shared/rules/release.md': '---\ndescription: REQUEST-TOPIC\non-request: true\n---\nREQUEST-BODY\n',
  'shared/skills/ship-parcel/SKILL.md':
    '---\nname: ship-parcel\ndescription: "SKILL-TOPIC: use --- when shipping"\n---\nShip.\n',
  'shared/agents/valox-verifier.md': '---\ndescription: Checks work\nreadonly: true\n---\nVERIFIER-PROMPT\n',
  'consumers/shop/rules/cart.md': 'ALWAYS-PROJECT\n',
  'consumers/shop/rules/sql.md': '---\ndescription: SCOPED-TOPIC\nglobs: "db/**/*.{sql,ddl}"\n---\nSCOPED-BODY\n',
};
const FILES = { 'db/one.sql': 'select 1;\n' };

/** A fresh clone of a repo wired for `agents`. */
function wiredClone(world, agents, files = {}, links = {}) {
  const platform = world.repo('platform', PLATFORM);
  const repo = world.repo('shop', { ...FILES, ...files });
  for (const [path, target] of Object.entries(links)) symlinkSync(target, join(repo.path, path));
  const result = repo.valox('install', '--source', platform.path, '--agents', agents.join(','));
  expect(result.status, result.output).toBe(0);
  repo.commit();
  return world.clone(repo, 'my clone');
}

function expectEachOnce(agent, context) {
  const wanted = {
    'ALWAYS-SHARED': 1,
    'ALWAYS-PROJECT': 1,
    'REQUEST-TOPIC': 1,
    'REQUEST-BODY': 0,
    'SCOPED-BODY': 0,
    'ONLY-CLAUDE': agent === 'claude' ? 1 : 0,
    // Codex lists a skill by its path alone.
    [agent === 'codex' ? 'ship-parcel/SKILL.md' : 'SKILL-TOPIC']: 1,
    ...(['codex', 'grok'].includes(agent) && { 'SCOPED-TOPIC': 1 }),
  };
  const found = Object.keys(wanted).map((text) => [text, occurrences(context, text)]);
  expect({ agent, ...Object.fromEntries(found) }).toEqual({ agent, ...wanted });
}

describe('each rule and skill arrives once', () => {
  test.for([
    ['neither file', {}, {}, []],
    ['its own CLAUDE.md', { 'CLAUDE.md': 'USER-TEXT\n' }, {}, ['claude']],
    ['its own AGENTS.md', { 'AGENTS.md': 'USER-TEXT\n' }, {}, AGENTS],
    ['a comment-only CLAUDE.md', { 'CLAUDE.md': '<!-- later -->\n', 'AGENTS.md': 'USER-TEXT\n' }, {}, AGENTS],
    ['AGENTS.override.md', { 'AGENTS.override.md': 'USER-TEXT\n' }, {}, ['codex']],
    ['CLAUDE.md linked to AGENTS.md', { 'AGENTS.md': 'USER-TEXT\n' }, { 'CLAUDE.md': 'AGENTS.md' }, AGENTS],
    ['AGENTS.md linked to CLAUDE.md', { 'CLAUDE.md': 'USER-TEXT\n' }, { 'AGENTS.md': 'CLAUDE.md' }, AGENTS],
  ])('in a repo with %s', async ([_name, files, links, readers], { skip }) => {
    skip(process.platform === 'win32' && Object.keys(links).length > 0);
    const world = createWorld();
    const clone = wiredClone(world, AGENT_IDS, files, links);
    for (const agent of AGENTS) {
      const { context } = await session(world, agent, clone);
      expectEachOnce(agent, context);
      if (readers.includes(agent)) expect([agent, occurrences(context, 'USER-TEXT')]).toEqual([agent, 1]);
    }
  });

  test('where CLAUDE.md imports AGENTS.md, except in Copilot, as the warning says', async () => {
    const world = createWorld();
    const clone = wiredClone(world, AGENT_IDS, { 'CLAUDE.md': '@AGENTS.md\n' });
    for (const agent of ['claude', 'codex', 'grok'])
      expectEachOnce(agent, (await session(world, agent, clone)).context);
    expect(occurrences((await session(world, 'copilot', clone)).context, 'ALWAYS-SHARED')).toBe(2);
    expect(clone.vendored('check').output).toMatch(/Copilot gets .* more than once/);
  });

  test('in Claude Code when a CLAUDE.local.md would hide AGENTS.md', async () => {
    const world = createWorld();
    const clone = wiredClone(world, AGENT_IDS, { 'AGENTS.md': 'USER-TEXT\n' });
    clone.write({ 'CLAUDE.local.md': 'Mine.\n' });
    expectEachOnce('claude', (await session(world, 'claude', clone)).context);
  });

  test('in Copilot when it shares the files of Claude Code', async () => {
    const world = createWorld();
    expectEachOnce('copilot', (await session(world, 'copilot', wiredClone(world, ['claude', 'copilot']))).context);
  });

  test.each(AGENTS)('in %s chosen alone, and its verifier starts with its own prompt and the rules', async (agent) => {
    const world = createWorld();
    const turns = [{ spawn: 'valox-verifier', prompt: 'Check.', turns: [{ say: 'Checked.' }] }];
    const { context, requests } = await session(world, agent, wiredClone(world, [agent]), turns);
    expectEachOnce(agent, context);
    const { text } = requests.find(({ thread }) => thread === 'valox-verifier');
    expect([occurrences(text, 'VERIFIER-PROMPT'), occurrences(text, 'ALWAYS-SHARED')]).toEqual([1, 1]);
  });
});

test.each(['claude', 'copilot'])('a scoped rule reaches %s once it reads a matching file', async (agent) => {
  const world = createWorld();
  const { finalContext } = await session(world, agent, wiredClone(world, AGENT_IDS), [{ read: 'db/one.sql' }]);
  expect(occurrences(finalContext, 'SCOPED-BODY')).toBe(1);
});

test("Codex's cut falls where the check says", async () => {
  const world = createWorld();
  const clone = wiredClone(world, ['codex']);
  const block = clone.read('AGENTS.md');
  const end = block.indexOf('ALWAYS-PROJECT') + 'ALWAYS-PROJECT'.length;
  for (const [bytes, copies] of [
    [32_768, 1],
    [32_769, 0],
  ]) {
    clone.write({ 'AGENTS.md': `${'x'.repeat(bytes - end - 1)}\n${block}` });
    expect(occurrences((await session(world, 'codex', clone)).context, 'ALWAYS-PROJECT')).toBe(copies);
    expect(/drops .*cart/.test(clone.vendored('check').output)).toBe(copies === 0);
  }
});
