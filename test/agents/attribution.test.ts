// A model signs a commit as its agent tells it to, so the test commits with the trailers that it finds in the prompt.
import { expect, it } from 'vitest';
import { AGENTS, session } from '../support/agents.ts';
import { createWorld } from '../support/world.ts';

const CREDITS_ITSELF = ['claude', 'copilot'];

it.each(AGENTS)('%s is not told to credit itself, and its commit passes the hook', async (agent) => {
  const world = createWorld();
  const trailersIn = async (repo) =>
    (await session(world, agent, repo)).context.match(/co-authored-by: [^<\n]+<[^>\n]+>/gi) ?? [];
  expect((await trailersIn(world.repo('unwired', { 'a.txt': '' }))).length > 0).toBe(CREDITS_ITSELF.includes(agent));

  const sources = { 'shared/rules/a.md': '# A\n', 'shared/policy.yaml': 'workflow: trunk\n' };
  const { repo } = world.wired(sources, { install: ['--agents', agent] });
  expect(await trailersIn(repo)).toEqual([]);
  await session(world, agent, repo, [
    { shell: 'git -c user.name=A -c user.email=a@example.com commit --allow-empty -m Plain' },
  ]);
  expect(repo.git('log', '-1', '--format=%B')).toBe('Plain');
});
