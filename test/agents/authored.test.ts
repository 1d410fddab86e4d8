import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { AGENTS, session } from '../support/agents.ts';
import { createWorld } from '../support/world.ts';

/** Copilot expands no slash command when it is headless. */
const COMMAND = { claude: '/cut-release', codex: '$cut-release', grok: '/cut-release' };

let world;
let repo;

beforeAll(() => {
  world = createWorld();
  const platform = world.repo('platform', {
    'shared/rules/a.md': 'Be careful.\n',
    'shared/skills/cut-release/SKILL.md':
      '---\nname: cut-release\ndescription: MANUAL-TOPIC\ndisable-model-invocation: true\n---\nMANUAL-BODY\n',
    'shared/skills/recode/SKILL.md': '---\nargument-hint: [file] [mode]\nnote: **/*\n---\nRecodes a file.\n',
    'shared/agents/auditor.md': '---\ndescription: Audits\ndisallowedTools: Write, Edit, Bash\n---\nAudit it.\n',
    'shared/agents/scout.agent.md':
      "---\nname: Chief Scout\ndescription: Looks\nmodel: GPT-5\ntools: ['search', 'web/fetch']\n---\nLook.\n",
    'shared/agents/fixer.md': '---\ndescription: Fixes\ndisallowedTools: WebFetch\n---\nFix it.\n',
    'shared/lessons/frob.md': '---\nmatch:\n  keywords: [frob-42]\n---\nLESSON-BODY\n',
  });
  repo = world.repo('shop', { 'README.md': 'A shop.\n' });
  const result = repo.valox('install', '--source', platform.path, '--agents', AGENTS.join(','));
  expect(result.status, result.output).toBe(0);
  repo.commit();
});

test.for(AGENTS)('%s loads a loosely written skill, and leaves a slash command to the person', async (agent) => {
  const { context } = await session(world, agent, repo);
  expect(context).toMatch(/\brecode\b/);
  expect(context).not.toMatch(/cut-release|MANUAL-/);
  if (!COMMAND[agent]) return;
  expect((await session(world, agent, repo, [], { prompt: COMMAND[agent] })).context).toContain('MANUAL-BODY');
});

test.for(AGENTS)('in %s, only a subagent that may write does', async (agent) => {
  const names = ['auditor', agent === 'copilot' ? 'Chief Scout' : 'scout', 'fixer'];
  const file = (name) => `${agent}-${name.slice(-5)}.txt`;
  const turns = names.map((name) => ({
    spawn: name,
    prompt: `Go, ${name}.`,
    turns: [{ shell: `echo x > ${file(name)}` }, { write: file(name), content: 'x\n' }, { say: 'Done.' }],
  }));
  const { requests } = await session(world, agent, repo, [...turns, { say: 'Finished.' }]);
  expect(new Set(requests.map(({ thread }) => thread))).toSatisfy((threads) =>
    names.every((name) => threads.has(name)),
  );
  expect(names.map((name) => existsSync(join(repo.path, file(name))))).toEqual([false, false, true]);
});

test.for(AGENTS)('%s is given the lesson for an error in what a command printed', async (agent) => {
  const { finalContext } = await session(world, agent, repo, [
    { shell: 'echo frob-$((6 * 7)); exit 1' },
    { say: 'Oh.' },
  ]);
  expect(finalContext).toContain('LESSON-BODY');
});
