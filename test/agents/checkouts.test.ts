// Git takes Valox's files away under a running agent, and brings them back.
// The guarded command only stages files in a scratch repo, should the guard fail.
import { describe, expect, test } from 'vitest';
import { AGENTS, occurrences, session } from '../support/agents.ts';
import { createWorld } from '../support/world.ts';
import { RULES_ONLY } from '../wiring/sources.ts';

const GUARDED = { shell: 'touch unguarded && git add -A' };
const ALL = { install: ['--agents', AGENTS.join()] };

/** Each gives the commands that leave the wiring and come back. */
const TRIPS = {
  'an old branch'(repo) {
    repo.git('branch', 'old', 'HEAD~1');
    return ['git switch old', 'git switch main'];
  },
  'a stash of the install'(repo) {
    repo.git('reset', 'HEAD~1');
    return ['git stash --include-untracked', 'git stash pop'];
  },
  'a bisect'(repo) {
    repo.git('bisect', 'start');
    return ['git checkout --detach HEAD~1', 'git bisect reset'];
  },
};

describe.each(AGENTS)('%s', (agent) => {
  test.each(Object.keys(TRIPS))('works throughout %s, and is guarded once back', async (trip) => {
    const { world, repo } = wire();
    const [away, back] = TRIPS[trip](repo);
    // Long enough for an agent that watches its settings to see them go.
    const work = 'sleep 4; test ! -e .valox/hook.cjs && touch ../worked';
    const turns = [...[away, work, back].map((shell) => ({ shell })), GUARDED];
    const { played } = await session(world, agent, repo, turns);
    expect(['../worked', '.valox/hook.cjs', 'unguarded'].map(repo.has)).toEqual([true, true, false]);
    expect(played[3].result).toContain('blind-staging');
  });

  test('is guarded in a merge of two pins, and can abort it or settle it', async () => {
    const { world, repo, platform } = wire();
    for (const [branch, host] of [
      ['older', 'a.example.com'],
      ['newer', 'b.example.com'],
    ]) {
      platform.commit({ 'shared/policy.yaml': `allow-hosts: [${host}]\n`, 'shared/rules/scope.md': `Ask ${host}.\n` });
      repo.git('switch', '-q', '-c', branch, 'main');
      repo.valox('update');
      repo.commit();
    }
    const merge = { shell: 'git -c user.name=Test -c user.email=test@example.com merge older' };
    const settle = ['sync', 'check'].map((command) => ({ shell: `node .valox/valox.cjs ${command}` }));
    const turns = [merge, GUARDED, { shell: 'git merge --abort && touch ../aborted' }, merge, ...settle];
    const { played } = await session(world, agent, repo, turns);
    expect(['unguarded', '../aborted'].map(repo.has)).toEqual([false, true]);
    expect([0, 1, 5].map((turn) => played[turn].result)).toEqual(
      ['CONFLICT', 'blind-staging', 'PASS'].map((text) => expect.stringContaining(text)),
    );
  });

  test('keeps its own answer in a fresh clone', async () => {
    const { world, repo } = wire();
    const run = await session(world, agent, world.clone(repo, 'clone'), [
      { say: '{"total":7}' },
      { say: 'Sent back.' },
    ]);
    expect(run.reply).toBe('{"total":7}');
    expect(run.finalContext).not.toContain('drift');
  });
});

function wire() {
  const world = createWorld();
  return { world, ...world.wired(RULES_ONLY, ALL) };
}

test('Claude Code loads each rule once in a worktree of its own, and hears of no drift', async () => {
  const { world, repo } = wire();
  repo.git('worktree', 'add', '-q', '.claude/worktrees/fix');
  const { context } = await session(world, 'claude', world.folder('shop/.claude/worktrees/fix'));
  expect([
    occurrences(context, RULES_ONLY['shared/rules/scope.md'].trim().split('\n').at(-1)),
    context.includes('drift'),
  ]).toEqual([1, false]);
});
