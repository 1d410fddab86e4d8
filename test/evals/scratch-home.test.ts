import { expect, it } from 'vitest';
import { AGENTS, HEADLESS_AGENTS } from '../../core/agents.ts';
import { homeVariables } from '../../evals/harness/scratch/environment.ts';
import { LAUNCHERS } from '../../protocols/all.ts';

it.each(HEADLESS_AGENTS)('%s says which variables move its folders into a scratch home', (id) => {
  const names = Object.keys(LAUNCHERS[id].homeVariables);
  expect(names).not.toEqual([]);
  expect(names).toContain(AGENTS[id].mcp.personalFolderVariable ?? names[0]);
});

it.each([
  ['posix', '/tmp/a b', { CODEX_HOME: '/tmp/a b/.codex', XDG_DATA_HOME: '/tmp/a b/.local/share' }],
  ['windows', 'D:\\a b', { CODEX_HOME: 'D:\\a b\\.codex', APPDATA: 'D:\\a b\\AppData\\Roaming' }],
])('on %s every folder of a scratch home is inside it', (os, home, expected) => {
  const { HOMEDRIVE, HOMEPATH, ...folders } = homeVariables(home, os);
  expect(folders).toMatchObject(expected);
  expect(Object.values(folders).filter((path) => !path.startsWith(home))).toEqual([]);
  expect([HOMEDRIVE, HOMEPATH]).toEqual(os === 'windows' ? ['D:', '\\a b'] : [undefined, undefined]);
});
