import { join } from 'node:path';
import { expect, test } from 'vitest';
import { AGENTS, occurrences, outlastStart, session } from '../support/agents.ts';
import { createWorld, writeFiles } from '../support/world.ts';

const MARKS = ['PRIVATE-START', 'PRIVATE-MIDDLE', 'PRIVATE-END', 'PRIVATE-SHOP'];
const counts = (text) => MARKS.map((mark) => occurrences(text, mark));

function wiredWith(padding) {
  const world = createWorld();
  const platform = {
    'shared/rules/scope.md': 'Stay in scope.\n',
    'shared/agents/helper.md': '---\ndescription: Helps\n---\nHelp.\n',
  };
  const { repo } = world.wired(platform, { install: ['--agents', AGENTS.join(',')] });
  writeFiles(join(world.valoxHome, 'machine'), {
    'rules/mine.md': `PRIVATE-START\n${padding}PRIVATE-MIDDLE\n${padding}PRIVATE-END\n`,
    'projects/shop/rules/here.md': 'PRIVATE-SHOP\n',
  });
  return { world, repo };
}

test.each(AGENTS)('a machine rule of 60 KB arrives whole and once in %s and its subagent', async (agent) => {
  const { world, repo } = wiredWith('Words that take up room.\n'.repeat(1200));
  repo.vendored('sync');
  const turns = [{ shell: 'echo hi' }, { spawn: 'helper', prompt: 'Help.', turns: [{ say: 'Helped.' }] }];
  const { context, finalContext, requests } = await session(world, agent, repo, turns);
  const { text } = requests.find(({ thread }) => thread === 'helper');
  expect([context, finalContext, text].map(counts)).toEqual(Array(3).fill([1, 1, 1, 1]));
  expect(repo.git('status', '--porcelain')).toBe('');
});

test.each(AGENTS)('before any sync, the hook brings %s a machine rule once', async (agent) => {
  const { world, repo } = wiredWith('');
  const { finalContext } = await session(world, agent, repo, [outlastStart(world), { shell: 'echo two' }]);
  expect(counts(finalContext)).toEqual([1, 1, 1, 1]);
});

test('with the plugin, Claude Code gets a machine rule once in a subfolder and in an unwired repo', async () => {
  const { world, repo } = wiredWith('');
  repo.write({ 'src/a.txt': 'A.\n' });
  repo.vendored('sync');
  world.valox('marketplace', 'install');
  expect(counts((await session(world, 'claude', join(repo.path, 'src'))).context)).toEqual([1, 1, 1, 1]);
  expect(counts((await session(world, 'claude', world.repo('unwired'))).context)).toEqual([1, 1, 1, 0]);
});
