import { beforeAll, expect, test } from 'vitest';
import { send, tryCommand } from '../support/hooks.ts';
import { lesson } from '../support/transcripts.ts';
import { createWorld, writeFiles } from '../support/world.ts';

const many = (prefix, amount, body) =>
  Object.fromEntries(
    Array.from({ length: amount }, (_, n) => [`shared/lessons/${prefix}-${n}.md`, lesson([prefix], body)]),
  );
const namesIn = ({ context }) => [...(context ?? '').matchAll(/the lesson "(.*?)"/g)].map(([, name]) => name);

let world;
let repo;
const prompt = (sessionId, text, agent = 'claude') => send(repo, agent, { name: 'prompt', prompt: text, sessionId });

beforeAll(() => {
  world = createWorld();
  ({ repo } = world.wired({
    'shared/rules/a.md': 'Be careful.\n',
    'shared/lessons/rebase.md': lesson(['rebase'], 'REBASE-ADVICE'),
    ...many('crowd', 24),
    ...many('bulky', 2, 'x'.repeat(5000)),
  }));
});

test('a lesson costs nothing until it matches, and then comes once a session', () => {
  expect(repo.read('AGENTS.md')).not.toContain('REBASE-ADVICE');
  expect(prompt('one', 'Hello').context).toBeUndefined();
  expect(prompt('one', 'Please Rebase').context).toBe('Valox: the lesson "rebase" applies here.\n\nREBASE-ADVICE');
  expect(namesIn(tryCommand(repo, 'claude', 'git rebase main', { sessionId: 'one' }))).toEqual([]);
  expect(namesIn(tryCommand(repo, 'codex', 'git rebase main', { sessionId: 'two' }))).toEqual(['rebase']);
});

test.for(['claude', 'codex', 'grok', 'copilot', 'cursor'])(
  'in %s, a lesson fires on what a command printed',
  (agent) => {
    const call = { kind: 'shell', tool: 'Bash', shell: 'bash', command: 'git pull' };
    const result = { output: 'error: cannot pull with rebase', failed: true, exitCode: 1 };
    expect(namesIn(send(repo, agent, { name: 'post-tool', call, result, sessionId: `out-${agent}` }))).toEqual([
      'rebase',
    ]);
  },
);

test('a lesson fires again after a compaction, but not after a resume', () => {
  const after = (source) => {
    send(repo, 'claude', { name: 'session-start', source, sessionId: 'long' });
    return namesIn(prompt('long', 'rebase'));
  };
  expect(['startup', 'resume', 'compact'].map(after)).toEqual([['rebase'], [], ['rebase']]);
});

test('the budget is five a prompt, three a call and twenty a session', () => {
  const given = [
    tryCommand(repo, 'claude', 'echo crowd', { sessionId: 'many' }),
    ...[1, 2, 3, 4, 5].map(() => prompt('many', 'crowd')),
  ];
  expect(given.map((answer) => namesIn(answer).length)).toEqual([3, 5, 5, 5, 2, 0]);
  expect(new Set(given.flatMap(namesIn)).size).toBe(20);
});

test('a lesson that does not fit waits for its next match', () => {
  expect([1, 2].map(() => namesIn(prompt('big', 'bulky')))).toEqual([['bulky-0'], ['bulky-1']]);
});

test('a lesson of the machine layer fires, follows its edits, and stays out of the repo', () => {
  writeFiles(world.valoxHome, { 'machine/lessons/vpn.md': lesson(['staging'], 'Connect first.') });
  expect(prompt('m1', 'check staging').context).toContain('Connect first.');
  writeFiles(world.valoxHome, { 'machine/lessons/vpn.md': lesson(['production'], 'Ask first.') });
  expect(namesIn(prompt('m2', 'check staging'))).toEqual([]);
  expect(prompt('m2', 'check production').context).toContain('Ask first.');
  expect(repo.git('status', '--porcelain')).toBe('');
});
