// Claude Code's entries let it go on while the hook after a call runs. Grok and Copilot run the same entries.
import { expect, it } from 'vitest';
import { occurrences, session } from '../support/agents.ts';
import { createWorld } from '../support/world.ts';

const lesson = (keyword, text) => `---\nmatch:\n  keywords: [${keyword}]\n---\n# Lesson\n\n${text}\n`;
const SOURCES = {
  'shared/rules/scope.md': '# Scope\n',
  'shared/lessons/ports.md': lesson('eaddrinuse', 'Use another port.'),
  'shared/lessons/peers.md': lesson('eresolve', 'Read the conflict.'),
};
const FILES = { 'server.log': 'EADDRINUSE\n', 'install.log': 'ERESOLVE\n' };

it.each(['claude', 'grok', 'copilot'])(
  '%s hears each lesson on what a call printed, the last one too',
  async (agent) => {
    const world = createWorld();
    const { repo } = world.wired(SOURCES, { files: FILES, install: ['--agents', 'claude'] });
    const turns = [{ shell: 'cat server.log' }, { shell: 'cat install.log' }, { say: 'Done.' }, { say: 'Done.' }];
    const { finalContext } = await session(world, agent, repo, turns);
    expect(['Use another port.', 'Read the conflict.'].map((text) => occurrences(finalContext, text))).toEqual([1, 1]);
  },
);

it.each(['claude', 'grok', 'copilot'])("%s runs the user's hook after an edit once, and hears it", async (agent) => {
  const world = createWorld();
  const hooks = [{ type: 'command', command: 'echo ran >> edits.log; echo Formatted the file. >&2; exit 2' }];
  const list = JSON.stringify({ hooks: { PostToolUse: [{ matcher: 'Edit|Write', hooks }] } });
  const { repo } = world.wired({ ...SOURCES, 'shared/hooks/hooks.json': list }, { install: ['--agents', 'claude'] });
  const { finalContext } = await session(world, agent, repo, [{ write: 'cart.js', content: 'x\n' }, { say: 'Done.' }]);
  expect([repo.read('edits.log'), occurrences(finalContext, 'Formatted the file.')]).toEqual(['ran\n', 1]);
});
