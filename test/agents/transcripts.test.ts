import { expect, test } from 'vitest';
import { usualFolders } from '../../history/transcripts/find.ts';
import { readEvents } from '../../history/transcripts/read.ts';
import { AGENTS, occurrences, session } from '../support/agents.ts';
import { lesson, outline } from '../support/transcripts.ts';
import { createWorld } from '../support/world.ts';

const SOURCES = {
  'shared/rules/care.md': 'Take care.\n',
  'shared/policy.yaml': 'gates: { test-command: node check.js }\n',
  'shared/lessons/on-prompt.md': lesson(['invoice'], 'PROMPT-LESSON, on every invoice.'),
  'shared/lessons/on-call.md': lesson(['echo marker'], 'CALL-LESSON'),
  'shared/lessons/unused.md': lesson(['kubernetes', 'CALL-LESSON', 'PROMPT-LESSON'], 'UNUSED-LESSON'),
};

test.each(AGENTS)('%s gets its lessons once, and its own transcript is read and scored', async (agent) => {
  const world = createWorld();
  const { platform, repo } = world.wired(SOURCES, { files: { 'check.js': '' }, install: ['--agents', agent] });
  const turns = [
    { shell: 'echo marker' },
    { shell: 'node missing.js' },
    { shell: 'git add -A' },
    { spawn: 'general', prompt: 'Look around.', turns: [{ shell: 'echo inner' }, { say: 'Looked.' }] },
    { shell: 'echo marker' },
    { write: 'total.js', content: '1;\n' },
    { say: 'Finished.' },
    { shell: 'node check.js' },
    { say: 'Tested.' },
  ];
  const { finalContext } = await session(world, agent, repo, turns, { prompt: 'Fix the invoice.' });
  expect(['PROMPT', 'CALL', 'UNUSED'].map((name) => occurrences(finalContext, `${name}-LESSON`))).toEqual([1, 1, 0]);

  const { events, stats } = readEvents(usualFolders({ home: world.home, env: {} }));
  expect(stats).toMatchObject({ unknownTypes: {}, unknownRecords: 0, cutOffLines: 0 });
  // Codex waits for its subagent with a call of its own.
  expect(outline(events).filter((line) => line !== 'ok: other')).toEqual([
    'prompt: Fix the invoice.',
    'ok: echo marker',
    'failed 1: node missing.js',
    'blocked: git add -A',
    'ok: spawn',
    '  prompt: Look around.',
    '  ok: echo inner',
    '  reply: Looked.',
    'ok: echo marker',
    'ok: total.js',
    'reply: Finished.',
    'ok: node check.js',
    'reply: Tested.',
  ]);

  const { read, rules } = repo.valox('score', '--json').json();
  expect(read.sessions).toBe(1);
  expect(rules.find(({ name }) => name === 'blind-staging')).toMatchObject({ blocked: 1, violated: 0 });
  expect(rules.find(({ name }) => name === 'test-gate')).toMatchObject({ blocked: 1, complied: 1, violated: 0 });
  expect(platform.valox('lessons', 'report', '--json').json().silent).toEqual(['unused']);
});
