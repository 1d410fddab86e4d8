// A model signs a commit as its agent tells it to, so the test commits with the trailers that it finds in the prompt.
import { expect, it } from 'vitest';
import { AGENTS, session } from '../support/agents.ts';
import { createWorld } from '../support/world.ts';

/** Codex asks for this only in a ChatGPT workspace that has it on, which a scripted model cannot stand in for. */
const NOT_IN_PROMPT = { codex: ['Co-authored-by: Codex <noreply@openai.com>'] };

it.each(AGENTS)("%s's default commit passes the hook, without attribution", async (agent) => {
  const world = createWorld();
  const trailersIn = async (repo) =>
    (await session(world, agent, repo)).context.match(/co-authored-by: [^<\n]+<[^>\n]+>/gi) ?? [];
  const unwired = await trailersIn(world.repo('unwired', { 'a.txt': '' }));
  const sources = { 'shared/rules/a.md': '# A\n', 'shared/policy.yaml': 'workflow: trunk\n' };
  const { repo } = world.wired(sources, { install: ['--agents', agent] });
  const wired = await trailersIn(repo);
  expect([unwired.length > 0, wired.length > 0]).toEqual([['claude', 'copilot'].includes(agent), agent === 'copilot']);

  const message = ['Plain', ...wired, ...(NOT_IN_PROMPT[agent] ?? [])].map((line) => `-m "${line}"`).join(' ');
  await session(world, agent, repo, [
    { shell: `git -c user.name=A -c user.email=a@example.com commit --allow-empty ${message}` },
  ]);
  expect(repo.git('log', '-1', '--format=%B')).toBe('Plain');
});
