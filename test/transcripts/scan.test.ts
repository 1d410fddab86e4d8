import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scanTranscripts } from '../../history/transcripts/scan.ts';
import { projectSlug } from '../../history/transcripts/slug.ts';
import { claudeSession, DAY, history, jsonLines, RECORDED } from '../support/transcripts.ts';
import { createWorld, writeFiles } from '../support/world.ts';

async function scan(world, options) {
  const computer = { os: 'posix', env: options.env ?? {}, home: world.home, valoxHome: world.valoxHome };
  const [sessions, prompts] = [[], []];
  const stats = await scanTranscripts({ computer, cwd: world.root, transcripts: [], ...options }, (session) => {
    sessions.push(session);
    return { event: (event) => event.kind === 'prompt' && prompts.push(event.text) };
  });
  return { stats, sessions, prompts: prompts.sort() };
}

test('finds all five agents in their usual places, and in the homes that their variables name', async () => {
  const world = createWorld();
  const repo = world.repo('my shop.v2');
  const places = {
    claude: '.claude/projects/p',
    codex: 'elsewhere/sessions/1',
    grok: '.grok/sessions/a/b',
    copilot: '.copilot/session-state/s',
  };
  for (const [agent, place] of Object.entries(places))
    cpSync(join(RECORDED, agent), join(world.home, place), { recursive: true });
  const cursor = `.cursor/projects/${projectSlug(repo.path)}/agent-transcripts/c/c.jsonl`;
  writeFiles(world.home, { [cursor]: jsonLines([{ role: 'user', message: { content: 'Hello.' } }]) });
  const { stats, sessions } = await scan(world, { env: { CODEX_HOME: join(world.home, 'elsewhere') } });
  expect(stats.sessionsByAgent).toEqual({ claude: 1, codex: 2, grok: 1, copilot: 1, cursor: 1 });
  expect(sessions.find(({ agent }) => agent === 'cursor').repo.root).toBe(repo.path);
});

test('filters by the time of each event, and by project name or folder', async () => {
  const world = createWorld();
  const wired = world.repo('checkout', { '.valox.json': '{"project":"shop"}', 'src/a': '' });
  const [, folder] = history(
    world,
    claudeSession([{ user: 'old' }], { time: Date.now() - 40 * DAY, id: 'long' }) +
      claudeSession([{ user: 'gone' }], { id: 'long' }),
    claudeSession([{ user: 'wired' }], { cwd: join(wired.path, 'src') }),
    claudeSession([{ user: 'windows' }], { cwd: 'C:\\Work\\Shop\\src' }),
    claudeSession([{ user: 'other' }], { cwd: '/home/dev/shopping' }),
  );
  const prompts = async (options) => (await scan(world, { transcripts: [folder], ...options })).prompts;
  expect(await prompts({ days: 30 })).toEqual(['gone', 'other', 'windows', 'wired']);
  expect(await prompts({ project: 'shop' })).toEqual(['gone', 'old', 'windows', 'wired']);
  expect(await prompts({ project: './checkout' })).toEqual(['wired']);
  expect(await prompts({ project: 'checkout' })).toEqual(['wired']);
  expect(await prompts({ project: 'c:\\work\\shop' })).toEqual(['windows']);
});

test('finding nothing is an error that says why', async () => {
  const world = createWorld();
  const [, old] = history(world, claudeSession([{ user: 'old' }], { time: Date.now() - 40 * DAY }));
  const [, notes] = history(world, '{"not":"a transcript"}\n');
  await expect(scan(world, {})).rejects.toThrow(/no transcripts in .*\.claude/);
  await expect(scan(world, { transcripts: ['missing'] })).rejects.toThrow(/does not exist/);
  await expect(scan(world, { transcripts: [notes] })).rejects.toThrow(/1 file there in no format/);
  await expect(scan(world, { transcripts: [old], days: 7 })).rejects.toThrow(/last 7 days/);
  await expect(scan(world, { transcripts: [old], project: 'blog' })).rejects.toThrow(/project "blog"/);
});

test('reports progress in bytes', async () => {
  const world = createWorld();
  const [, folder] = history(world, claudeSession(Array.from({ length: 12 }, () => ({ say: 'x'.repeat(1 << 20) }))));
  const steps = [];
  const { stats } = await scan(world, {
    transcripts: [folder],
    onProgress: (done, total) => steps.push([done, total]),
  });
  expect(steps.length).toBeGreaterThan(1);
  expect(steps.at(-1)[1]).toBe(stats.bytes);
});
