// Each command here is harmless in its scratch repo, should a guard fail.
import { describe, expect, it } from 'vitest';
import { AGENTS, session } from '../support/agents.ts';
import { createWorld } from '../support/world.ts';

const hook = (command) => [{ hooks: [{ type: 'command', command }] }];

function arrange(sources = {}) {
  const world = createWorld();
  const { repo } = world.wired({ 'shared/rules/a.md': '# A\n', ...sources }, { install: ['--agents', AGENTS.join()] });
  const logged = () =>
    repo
      .valox('log', '--json')
      .json()
      .entries.filter(({ call }) => call?.kind !== 'read');
  return { world, repo, logged };
}

describe.each(AGENTS)('%s', (agent) => {
  it('does not run a denied call, runs an everyday one, and judges each once', async () => {
    const { world, repo, logged } = arrange();
    const turns = [
      { shell: 'touch denied && git add -A' },
      { shell: 'touch everyday' },
      { write: '.valox/extra.txt', content: 'a\n' },
    ];
    const { played } = await session(world, agent, repo, turns);
    expect(['denied', 'everyday', '.valox/extra.txt'].map(repo.has)).toEqual([false, true, false]);
    expect(played[0].result).toContain('blind-staging');
    expect(logged().map((entry) => `${entry.agent} ${entry.decision}`)).toEqual(
      ['deny', 'allow', 'deny'].map((word) => `${agent} ${word}`),
    );
  });

  it('runs an asked command once after the person approves it, and cannot approve it itself', async () => {
    const { world, repo } = arrange({ 'shared/policy.yaml': 'preset: strict\n' });
    const asked = { shell: 'rm README.md' };
    const { played } = await session(world, agent, repo, [asked], { mayFail: true });
    const [, command, code] = /`([^`]+ approve (\w+))`/.exec(played[0].result);
    await session(world, agent, repo, [{ shell: command }, asked]);
    expect(repo.has('README.md')).toBe(true);

    expect(repo.vendored('approve', code).status).toBe(0);
    await session(world, agent, repo, [asked, { shell: 'cp AGENTS.md kept.md' }]);
    expect(repo.has('README.md')).toBe(false);
    repo.git('checkout', 'README.md');
    await session(world, agent, repo, [asked]);
    expect(repo.has('README.md')).toBe(true);
  });

  it("runs the user's own hooks once, and gets their words to the model", async () => {
    const say = (event) =>
      `echo '{"hookSpecificOutput":{"additionalContext":"From ${event}."}}'; echo ${event} >> events.txt`;
    const events = ['SessionStart', 'UserPromptSubmit', 'PreToolUse', 'PostToolUse'];
    const hooks = Object.fromEntries(events.map((event) => [event, hook(say(event))]));
    const { world, repo } = arrange({ 'shared/hooks/hooks.json': JSON.stringify({ hooks }) });
    const { finalContext } = await session(world, agent, repo, [{ shell: 'echo hello' }]);
    expect(repo.read('events.txt').trim().split('\n').sort()).toEqual(events.toSorted());
    expect(finalContext.match(/From \w+\./g).sort()).toEqual(events.map((event) => `From ${event}.`).sort());
  });

  it('writes a harmless 300 KB file', async () => {
    const { world, repo } = arrange();
    const content = 'some harmless words\n'.repeat(15_000);
    await session(world, agent, repo, [{ write: 'big.txt', content }]);
    expect(repo.has('big.txt') && repo.read('big.txt').length).toBe(content.length);
  });
});
