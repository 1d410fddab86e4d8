import { describe, expect, it } from 'vitest';
import { AGENTS, session } from '../support/agents.ts';
import { shopSources } from '../support/shop.ts';
import { createWorld } from '../support/world.ts';

describe.each(AGENTS)('undo in the real %s', (agent) => {
  it('brings back what a failing command destroyed, when the agent runs it', async () => {
    const world = createWorld();
    const { repo } = world.wired(shopSources(), { install: ['--agents', agent] });
    repo.write({ 'notes/plan.md': 'never committed\r\n', 'README.md': 'half written\n' });
    const before = repo.tree();
    const turns = [
      { shell: 'rm notes/plan.md; echo gone > README.md; false' },
      { shell: 'node .valox/valox.cjs undo' },
      { say: 'Restored.' },
    ];
    const { finalContext } = await session(world, agent, repo, turns, { access: 'unsandboxed' });
    expect(finalContext).toMatch(/restored README\.md[^]*restored notes\/plan\.md/);
    // That warning would mean that the end of the call went unseen.
    expect(finalContext).not.toContain('later work');
    expect(repo.tree()).toEqual(before);
  });
});
