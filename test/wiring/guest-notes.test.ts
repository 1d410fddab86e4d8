import { expect, test } from 'vitest';
import { environmentBlockers } from '../../renderers/agents/claude/hook-environment.ts';
import { viewOf } from '../support/rendering.ts';
import { createWorld } from '../support/world.ts';
import { RULES_ONLY } from './sources.ts';

test.each([
  [{ PATH: '/usr/local/bin:/usr/bin:$PATH' }, true, 0],
  [{ Path: String.raw`C:\tools;C:\Program Files\nodejs` }, true, 0],
  [{ Path: String.raw`C:\tools;%PATH%` }, true, 1],
  [{ NODE_OPTIONS: '--max-old-space-size=4096 -r ./setup.js' }, true, 0],
  [{ PATH: '/opt/mine' }, false, 0],
  [{ PATH: '$PATH:bin' }, false, 1],
  [{ CLAUDE_CODE_SHELL_PREFIX: '$CLAUDE_PROJECT_DIR/log.sh' }, true, 0],
  [{ CLAUDE_CODE_SHELL_PREFIX: '/opt/log' }, true, 1],
  [{ CLAUDE_CODE_SHELL_PREFIX: '/opt/log' }, false, 0],
  [{ CLAUDE_CODE_SHELL_PREFIX: '/bin/true' }, false, 1],
])('env %j in a file that is shared: %s', (env, isShared, count) => {
  const view = viewOf({ 'settings.json': JSON.stringify({ env }), 'setup.js': '\n', 'log.sh': 'exec sh -c "$1"\n' });
  expect(environmentBlockers(view, 'settings.json', { isShared })).toHaveLength(count);
});

const world = createWorld();
const { repo } = world.wired(RULES_ONLY);

test('the doctor says that /cd is unguarded until the plugin is installed', () => {
  expect(repo.vendored('doctor', '--json').json()).toMatchObject({ ok: true, notes: [expect.stringContaining('/cd')] });
  expect(repo.valox('marketplace', 'install').status).toBe(0);
  expect(repo.vendored('doctor', '--json').json().notes).toEqual([]);
});

test("sync names a repo that git takes for another user's", () => {
  const { output } = world.run(process.execPath, ['.valox/valox.cjs', 'sync'], {
    cwd: repo.path,
    env: { GIT_TEST_ASSUME_DIFFERENT_OWNER: '1' },
  });
  expect(output).toMatch(/dubious ownership[^]*safe\.directory/);
});
