// What a person sees on screen. The guarded command only stages files in a scratch repo, should the guard fail.
import { describe, expect, test } from 'vitest';
import { AGENTS } from '../support/agents.ts';
import { HAS_TMUX, openTerminal } from '../support/terminal.ts';
import { createWorld } from '../support/world.ts';
import { RULES_ONLY } from '../wiring/sources.ts';

const GUARDED = { shell: 'touch unguarded && git add -A' };

function wire() {
  const world = createWorld();
  const options = { install: ['--agents', AGENTS.join()], files: { 'src/a.txt': 'a\n' } };
  return { world, ...world.wired(RULES_ONLY, options) };
}

describe.skipIf(!HAS_TMUX)('in a terminal', () => {
  test.each(AGENTS)('a healthy %s session shows nothing of Valox', async (agent) => {
    const { world, repo } = wire();
    // Codex asks the same model for a title, which can use up a turn.
    const turns = ['one', 'two', 'three'].map((word) => ({ shell: `echo ${word}` }));
    const terminal = await openTerminal(world, agent, repo, turns);
    await terminal.type('Go on.', /Done\./);
    await terminal.settle();
    expect(repo.valox('log', '--json').json().entries).toContainEqual(
      expect.objectContaining({ agent, decision: 'allow' }),
    );
    // Scratch paths have the name in them, and Codex warns of the flag that stands in for a review of its hooks.
    const shown = terminal.screen().replace(/valox-test|.*bypass-hook-trust.*/g, '');
    expect(shown).not.toMatch(/valox|hook/i);
  });

  test('Claude Code says that Valox is off on an old branch, and is guarded once back, even after /clear', async () => {
    const { world, repo } = wire();
    repo.git('branch', 'old', 'HEAD~1');
    const away = [{ shell: 'git switch old' }, { shell: 'sleep 5' }, { say: 'AWAY' }];
    const back = [{ shell: 'git switch main' }, GUARDED, { say: 'RETURNED' }];
    const terminal = await openTerminal(world, 'claude', repo, [...away, ...back]);
    await terminal.type('Go on.', /AWAY[^]*Valox is off/);
    await terminal.type('/clear', /❯/);
    await terminal.type('Go on.', /RETURNED/);
    expect([repo.has('.valox.json'), repo.has('unguarded')]).toEqual([true, false]);
  });

  test('Claude Code is guarded after /cd into a subfolder and back, once each time', async () => {
    const { world, repo, platform } = wire();
    world.valox('marketplace', 'install', '--source', platform.path);
    const turns = [GUARDED, { say: 'BELOW' }, GUARDED, { say: 'ABOVE' }];
    const terminal = await openTerminal(world, 'claude', [repo, world.folder('shop/src')], turns);
    await terminal.type('/cd src', /Moved to/);
    await terminal.type('Go on.', /BELOW/);
    await terminal.type('/cd ..', /Moved to[^]*Moved to/);
    await terminal.type('Go on.', /ABOVE/);
    expect(['src/unguarded', 'unguarded'].map(repo.has)).toEqual([false, false]);
    expect(repo.valox('log', '--json').json().entries).toMatchObject([{ decision: 'deny' }, { decision: 'deny' }]);
  });

  test('Claude Code, started on an old branch, is guarded by the plugin on a wired one', async () => {
    const { world, repo, platform } = wire();
    world.valox('marketplace', 'install', '--source', platform.path);
    repo.git('switch', '-q', '-c', 'old', 'HEAD~1');
    const turns = [{ shell: 'git switch main' }, GUARDED, { shell: 'sleep 5' }, GUARDED, { say: 'FINISHED' }];
    const terminal = await openTerminal(world, 'claude', repo, turns);
    await terminal.type('Go on.', /FINISHED/);
    expect([repo.has('.valox.json'), repo.has('unguarded')]).toEqual([true, false]);
  });
});
