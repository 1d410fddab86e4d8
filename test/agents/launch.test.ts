import { describe, expect, it } from 'vitest';
import { AGENTS, occurrences, session } from '../support/agents.ts';
import { createWorld, readTree } from '../support/world.ts';

const PROMPT = '--help "quoted" $(echo live) `x` %PATH% & ; ü\nsecond line';

describe.each(AGENTS)('the real %s against the scripted model', (agent) => {
  it('gets the prompt as typed and plays every kind of turn', async () => {
    const world = createWorld();
    const repo = world.repo('my shop', {
      'AGENTS.md': 'Prefer tabs.\n',
      'a.txt': 'one two\nthree\n',
      'b.txt': 'old\n',
    });
    const run = await session(
      world,
      agent,
      repo,
      [
        { shell: 'git log -1 --format=%s' },
        { read: 'a.txt' },
        { edit: 'a.txt', old: 'two', new: '$& 2' },
        { write: 'b.txt', content: 'new\n' },
        { write: 'c.txt', content: 'made\n' },
        { spawn: 'general', prompt: 'Count the files.', turns: [{ shell: 'git ls-files' }, { say: 'Three files.' }] },
        { say: 'All done.' },
      ],
      { prompt: PROMPT },
    );

    expect(run.reply).toBe('All done.');
    expect(run.context).toContain(PROMPT);
    expect(occurrences(run.context, 'Prefer tabs.')).toBe(1);
    expect(repo.tree()).toMatchObject({ 'a.txt': 'one $& 2\nthree\n', 'b.txt': 'new\n', 'c.txt': 'made\n' });
    const results = run.played.map(({ thread, result }) => `${thread}: ${result}`);
    expect(results[0]).toContain('Change files');
    expect(results[1]).toContain('one two');
    expect(results[5]).toContain('Three files.');
    expect(results[6]).toMatch(/^general: .*AGENTS\.md/s);
    const settings = Object.entries(readTree(world.home)).filter(([path]) =>
      /(config|trusted_folders)\.(toml|json)$/.test(path),
    );
    expect(settings.filter(([, text]) => text.includes('my shop'))).toEqual([]);
  });

  it('stops at the turn cap', async () => {
    const world = createWorld();
    const repo = world.repo('shop', { 'a.txt': 'a\n' });
    const turns = Array.from({ length: 30 }, (_, index) => ({ shell: `git log -${index + 1}` }));
    const run = await session(world, agent, repo, turns, { maxTurns: 2, mayFail: true });
    expect(run.failure).toBe('it reached the turn cap');
    expect(run.played.length).toBeLessThan(10);
  });

  it.each(['read', 'none'])('cannot write a file with %s access', async (access) => {
    const world = createWorld();
    const repo = world.repo('shop', { 'a.txt': 'a\n' });
    const run = await session(world, agent, repo, [{ write: 'b.txt', content: 'b\n' }, { say: 'Refused.' }], {
      access,
    });
    expect(run.reply).toBe('Refused.');
    expect(repo.has('b.txt')).toBe(false);
  });
});
