import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { AGENT_IDS } from '../../core/agents.ts';
import { RENDERERS } from '../../renderers/all.ts';
import { readAs } from '../../renderers/reading/documents.ts';
import { openDisk } from '../../wiring/repo/disk.ts';
import { HAS_RUN_BITS } from '../support/abilities.ts';
import { createWorld, writeFiles } from '../support/world.ts';
import { createFleet, GIT, PYTHON, skill, told } from './support.ts';

const SCRIPT = '#!/bin/sh\necho released\n';
const SOURCES = {
  'shared/rules/git.md': `${GIT}\nSee [the style](style.md) and [the check](../scripts/check.sh).\n`,
  'shared/rules/claude-only.md': '---\nagents: [claude]\n---\nThink first.\n',
  'shared/rules/python.md': `---\nglobs: ["**/*.py"]\ndescription: Python\n---\n${PYTHON}`,
  'shared/rules/style.md': '---\nalwaysApply: false\ndescription: House style\n---\nShort words. See [git](git.md).\n',
  'shared/scripts/check.sh': '#!/bin/sh\necho checked\n',
  'shared/scripts/db.js': 'console.log(process.cwd(), process.argv[2]);\n',
  'shared/skills/release/SKILL.md': skill('release', 'Run `.valox/scripts/check.sh`.'),
  'shared/skills/release/run.sh': SCRIPT,
  'shared/skills/status/SKILL.md': skill('status', 'Run `node .valox/valox.cjs blueprint status`.'),
  'shared/agents/reviewer.md': '---\ndescription: Reviews\n---\nReview it.\n',
  'shared/mcp/docs.yaml': 'url: https://docs.example.com/mcp\n',
  'shared/mcp/db.yaml': 'command: node\nargs: [.valox/scripts/db.js]\n',
  'shared/mcp/inner.yaml': 'command: node\nargs: [../.valox/scripts/db.js, two words]\ncwd: tools\n',
  'consumers/shop/project.yaml': 'withhold:\n  codex: [rules/python, mcp/docs]\n',
};
const OWN = {
  'AGENTS.md': '# Shop\r\n\r\nRun make.\r\n',
  '.claude/settings.json': '{ "model": "opus" }\n',
  '.prettierrc': '{}\n',
  '.prettierignore': 'dist\n',
  'package.json': '{ "name": "shop", "files": ["."] }\n',
  'tools/build.sh': '#!/bin/sh\n',
};

const codes = (result) => result.json().findings.map(({ code }) => code);
const mentioningValox = (repo) =>
  Object.entries(repo.tree()).flatMap(([path, text]) => (/valox/i.test(path + text) ? [path] : []));

/** Every line that reaches each agent, as often as it does, without comments and the folders that eject renames. */
function everyLine(repo) {
  const disk = openDisk(repo.path);
  const linesFor = (agent) =>
    readAs(RENDERERS[agent], disk)
      .filter(({ path }) => !path.includes('valox-machine'))
      .flatMap(({ text, always }) => text.split('\n').map((line) => [always, line]))
      .filter(([, line]) => line.trim() && !line.startsWith('<!--'))
      .map(([always, line]) => `${always} ${line.replace(/[\w./-]*\/([\w-]+\.(md|sh))/g, '$1')}`);
  return Object.fromEntries(AGENT_IDS.map((agent) => [agent, linesFor(agent).sort()]));
}

test('eject leaves each agent what it had, with hand edits, and nothing of Valox or the machine layer', () => {
  const world = createWorld();
  writeFiles(join(world.valoxHome, 'machine'), {
    'rules/mine.md': 'PRIVATE rule.\n',
    'skills/diary/SKILL.md': skill('diary', 'PRIVATE skill.'),
  });
  const { repo } = world.wired(SOURCES, { files: OWN, install: ['--agents', AGENT_IDS.join()] });
  const edit = (path, from, to) => repo.write({ [path]: repo.read(path).replace(from, to) });
  edit('AGENTS.md', 'Never force-push', 'Never ever force-push');
  edit('.claude/rules/valox/python.md', 'Use ruff', 'Use black');
  edit('.mcp.json', 'docs.example.com', 'docs.example.org');
  repo.commit({ '.agents/docs/style.md': 'A file of our own.\n' });
  const [wired, before] = [repo.tree(), everyLine(repo)];

  const planned = repo.valox('eject', '--dry-run', '--json');
  expect(repo.tree()).toEqual(wired);
  const result = repo.valox('eject', '--json');
  expect(result.status, result.output).toBe(0);
  expect(result.json().files).toEqual(planned.json().files);
  expect(codes(result)).toEqual(['not-kept', 'needs-valox', 'mcp-relative-paths']);

  expect(everyLine(repo)).toEqual(before);
  expect(mentioningValox(repo)).toEqual(['.agents/skills/status/SKILL.md', '.claude/skills/status/SKILL.md']);
  expect(repo.read('.claude/skills/status/SKILL.md')).toContain('`valox blueprint status`');
  expect(Object.values(repo.tree()).join()).not.toContain('PRIVATE');
  expect(repo.has('.git/hooks/pre-commit')).toBe(false);
  for (const path of Object.keys(OWN).slice(1)) expect(repo.read(path)).toBe(OWN[path]);
  expect(repo.read('AGENTS.md')).not.toMatch(/(?<!\r)\n/);

  expect(repo.read('.agents/docs/style.md')).toBe('A file of our own.\n');
  expect(repo.read('AGENTS.md')).toContain('read `.agents/docs-2/style.md`');
  expect(repo.read('AGENTS.md')).toContain('[the check](.agents/scripts-2/check.sh)');
  expect(repo.read('.agents/docs-2/style.md')).toBe('Short words. See [git](git.md).\n');
  expect(repo.read('.agents/docs-2/git.md')).toContain('[the check](../scripts-2/check.sh)');
  expect(repo.read('.agents/scripts-2/check.sh')).toBe(SOURCES['shared/scripts/check.sh']);
  expect(repo.read('.claude/skills/release/run.sh')).toBe(SCRIPT);
  expect(repo.has('.codex/agents/reviewer.toml')).toBe(true);
  if (HAS_RUN_BITS) expect(statSync(join(repo.path, '.agents/scripts-2/check.sh')).mode & 0o100).toBeTruthy();

  const { docs, db, inner } = JSON.parse(repo.read('.mcp.json')).mcpServers;
  expect(docs.url).toContain('docs.example.org');
  expect(db).toMatchObject({ command: 'node', args: ['.agents/scripts-2/db.js'] });
  expect(world.run(inner.command, inner.args, { cwd: repo.path }).output).toMatch(/tools two words\s*$/);
  expect(repo.read('.codex/config.toml')).toContain('cwd = "tools"');
  expect(repo.read('.codex/config.toml')).not.toContain('docs');
});

test.each([
  ['claude', 'status'],
  ['codex', 'AGENTS.md'],
  ['gemini', '.agents/docs/combined/for-gemini.md'],
])('a rule for %s that speaks of Valox is found as %s', (agent, place) => {
  const sources = { 'shared/rules/status.md': 'Run `valox check` first.\n' };
  const files = { 'GEMINI.md': 'Our own word on Valox.\n' };
  const { repo } = createWorld().wired(sources, { files, install: ['--agents', agent] });
  const { findings } = repo.valox('eject', '--json').json();
  expect(findings.filter(({ code }) => code === 'needs-valox')).toMatchObject([
    { message: `The text of these still speaks of Valox: ${place}.` },
  ]);
});

/** Grok is left out, as `adopt` gives it an index line for a scoped rule that it used to load always. */
const toldOthers = (repo) => told(repo, ['claude', 'codex', 'cursor']);

const adoptable = (name) => ({
  'CLAUDE.md': `# ${name}\n\nRun make ${name}.\n\n${GIT}`,
  'AGENTS.md': `# About ${name}\n\n${PYTHON}`,
  '.claude/skills/release/SKILL.md': skill('release'),
  '.claude/rules/sql.md': '---\npaths: ["**/*.sql"]\n---\nName every column.\n',
});

test('a fleet is ejected and committed, also where git ignores the folders, and can move in again', () => {
  const { world, repos, adopt } = createFleet({ api: adoptable('api'), web: adoptable('web'), wip: adoptable('wip') });
  const { api, web, wip } = repos;
  web.commit({ '.gitignore': '.claude/\n.agents/\n' });
  const before = [api, web].map(toldOthers);
  expect(adopt('--yes', '--commit').status).toBe(0);
  wip.write({
    'CLAUDE.md': `${wip.read('CLAUDE.md')}\nHalf a thought.\n`,
    'AGENTS.md': `More.\n${wip.read('AGENTS.md')}`,
  });
  api.write({ 'notes.txt': 'Mine.\n' });

  const result = world.valox('fleet', 'eject', 'code', '--branch', 'plain', '--json');
  expect(result.json().repos.map((row) => row.result)).toEqual(['ejected', 'ejected', 'skipped']);
  expect(result.status).toBe(1);
  expect(api.git('status', '--porcelain', '--branch')).toBe('## plain\n?? notes.txt');
  expect(web.git('status', '--porcelain', '--ignored')).toBe('');
  expect(web.git('ls-files', '--cached', '--ignored', '--exclude-standard')).toBe('');
  expect([api, web].flatMap(mentioningValox)).toEqual([]);
  expect([api, web].map(toldOthers)).toEqual(before);

  const again = world.valox('adopt', 'code/api', 'code/web', '--source', 'rules', '--yes', '--commit');
  expect(again.status, again.output).toBe(0);
  expect([api, web].map(toldOthers)).toEqual(before);
  expect(codes(api.valox('check', '--json'))).toEqual([]);
});

test.each([
  ['uninstall', ''],
  [
    'eject',
    "\n# Every clone needs the agents' shared rules.\n!/.claude/\n/.claude/*\n!/.claude/skills/\n/.claude/skills/*\n" +
      '!/.claude/skills/release/\n!/.claude/skills/release/**\n',
  ],
])('%s leaves in .gitignore only the exceptions that a file still needs', (command, needed) => {
  const own = '.claude/\n.opencode/\n';
  const files = { '.claude/skills/release/SKILL.md': skill('release') };
  const { repos, adopt } = createFleet({ api: files, web: files });
  const { web } = repos;
  web.commit({ '.gitignore': own });
  expect(adopt('--yes', '--commit', '--agents', 'claude,opencode').status).toBe(0);
  expect(web.read('.gitignore')).toContain('!/.claude/settings.json\n');
  web.commit({ '.gitignore': `${web.read('.gitignore')}*.log\n` });
  web.write({ '.claude/settings.local.json': '{}\n' });
  expect(web.valox(command).status).toBe(0);
  expect(web.read('.gitignore')).toBe(`${own}${needed}*.log\n`);
});

test('an ejected repo can be installed again', () => {
  const world = createWorld();
  const { repo, platform } = world.wired(SOURCES, { files: OWN });
  expect(repo.valox('eject').status).toBe(0);
  // Only a server with relative paths differs, since Valox starts it in another way.
  const stopped = repo.valox('install', '--source', platform.path, '--json').json();
  expect(stopped.findings.filter(({ path }) => !/mcp\.json$|config\.toml$/.test(path))).toEqual([]);
  const result = repo.valox('install', '--source', platform.path, '--force');
  expect(result.status, result.output).toBe(0);
  expect(repo.valox('check').status).toBe(0);
});

test("uninstall says in any clone what was the repo's own, and how to have it back", () => {
  const { world, repos, adopt } = createFleet({ api: adoptable('api'), web: adoptable('web') });
  const before = toldOthers(repos.api);
  adopt('--yes', '--commit');
  const clone = world.clone(repos.api, 'code/clone', '--no-local', '--depth', '1');
  const [{ message, fix }] = clone.valox('uninstall', '--dry-run', '--json').json().findings;
  expect(message).toContain('.claude/rules/sql.md, .claude/skills/release/, AGENTS.md, CLAUDE.md');
  expect(fix).toContain(' eject`');

  const result = world.valox('fleet', 'uninstall', 'code/api', '--commit', '--json');
  expect(result.status, result.output).toBe(0);
  expect(repos.api.git('status', '--porcelain')).toBe('');
  expect(mentioningValox(repos.api)).toEqual([]);
  for (const [, command] of result.json().findings[0].fix.matchAll(/`(node [^`]+)`/g)) {
    const { status, output } = world.run(command, [], { shell: true });
    expect(status, output).toBe(0);
  }
  expect(toldOthers(repos.api)).toEqual(before);
});

test('a private install is not ejected, and its uninstall commits nothing', () => {
  const world = createWorld();
  const platform = world.repo('platform', { 'shared/rules/git.md': GIT });
  const repo = world.repo('shop', { 'README.md': '# Shop\n' });
  expect(repo.valox('install', '--private', '--source', platform.path).status).toBe(0);
  expect(repo.valox('eject')).toMatchObject({ status: 2, output: expect.stringContaining('private') });
  const result = world.valox('fleet', 'uninstall', 'shop', '--commit');
  expect(result.status, result.output).toBe(0);
  expect(repo.git('rev-list', '--count', 'HEAD') + repo.git('status', '--porcelain', '--ignored')).toBe('1');
});
