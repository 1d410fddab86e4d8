import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { pathWithoutAgents } from '../support/agents.ts';
import { CLI, createWorld } from '../support/world.ts';

test('install ends with the steps of the agents on this computer, and --json has them all', () => {
  const world = createWorld();
  const { repo } = world.wired({ 'shared/rules/a.md': 'A.\n' });
  const env = { PATH: [join(world.home, 'bin'), pathWithoutAgents()].join(delimiter) };
  const install = (...args) => world.run(process.execPath, [CLI, 'install', ...args], { cwd: repo.path, env });
  const steps = () => install().stdout.split('Left for you:')[1];

  expect(steps()).toMatch(/^\s+1\. Everyone who clones[^\n]+\n$/);
  expect(install('--json').json().manualSteps.join('\n')).toMatch(/Claude Code[^]*Codex[^]*Cursor[^]*Grok[^]*Node/);

  world.folder('home').write({ '.cursor/argv.json': '{}', 'bin/claude': '#!/bin/sh\n', 'bin/claude.exe': '' });
  expect(steps()).toMatch(/1\. Claude Code: accept.*\n.*marketplace install.*\n.*3\. Cursor.*\n.*4\. Everyone/);

  expect(repo.valox('marketplace', 'install').status).toBe(0);
  expect(steps()).toMatch(/1\. Claude Code: accept.*\n.*2\. Cursor.*\n.*3\. Everyone/);
});

test('a first install names the agents that it left out, and uninstall says that the git hooks went', () => {
  const world = createWorld();
  world.repo('rules', { 'shared/rules/a.md': 'A.\n' });
  const repo = world.repo('shop', { 'GEMINI.md': 'Mine.\n', 'opencode.json': '{}\n' });
  expect(world.valox('install', 'shop', '--source', 'rules').stdout).toMatch(
    /Not wired.*: Gemini CLI, OpenCode\..*\n.* install shop --agents \W?claude,codex,cursor,grok,gemini,opencode/,
  );
  expect(repo.valox('install').stdout).not.toContain('Not wired');
  expect(repo.valox('uninstall').stdout).toContain('Removed from this clone: git hooks');
});
