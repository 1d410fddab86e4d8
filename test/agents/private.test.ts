// The denied command is harmless in its scratch repo, should the guard fail.
import { expect, test } from 'vitest';
import { AGENTS, occurrences, outlastStart, session } from '../support/agents.ts';
import { createWorld } from '../support/world.ts';

test.each([...AGENTS.map((agent) => [agent, '.claude/']), ['grok', '.grok/']])(
  'a private install gives %s its rules once and its guards, where git ignores %s',
  async (agent, ignored) => {
    const world = createWorld();
    const platform = world.repo('platform', { 'shared/rules/scope.md': 'PINNED-RULE\n' });
    const repo = world.repo('shop', { 'AGENTS.md': 'THEIR-RULE\n', '.claude/settings.json': '{}\n' });
    repo.commit({ '.gitignore': `${ignored}\n` });
    expect(repo.valox('install', '--private', '--source', platform.path, '--agents', AGENTS.join()).status).toBe(0);

    const turns = [outlastStart(world), { shell: 'touch denied && git add -A' }];
    const { finalContext, played } = await session(world, agent, repo, turns);
    expect(['PINNED-RULE', 'THEIR-RULE'].map((mark) => occurrences(finalContext, mark))).toEqual([1, 1]);
    expect(played[1].result).toContain('blind-staging');
    const { entries } = repo.valox('log', '--json').json();
    expect(entries.filter(({ decision }) => decision === 'deny').length).toBe(1);
    expect(repo.git('status', '--porcelain')).toBe('');
  },
);
