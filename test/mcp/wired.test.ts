import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { AGENT_IDS, AGENTS } from '../../core/agents.ts';
import { createWorld, readTree, writeFiles } from '../support/world.ts';

const RULE = { 'shared/rules/scope.md': 'Stay in scope.\n' };
const DB = 'command: db-server\nenv:\n  DB_TOKEN: ${DB_TOKEN}\n';
const ALL = ['--agents', AGENT_IDS.join()];
const codes = (result) => result.json().findings.map(({ code }) => code);

test("a server's life: install, list, check, update and uninstall, beside the user's own", () => {
  const world = createWorld();
  world.env.DB_TOKEN = 'value-in-the-environment';
  const own = {
    '.mcp.json': '{\r\n\t"mcpServers": {\r\n\t\t"mine": { "command": "mine" }\r\n\t}\r\n}',
    '.cursor/mcp.json': '{\n  // Mine.\n  "mcpServers": {}\n}\n',
    '.codex/config.toml': '# Mine.\n[mcp_servers.mine]\ncommand = "mine" # Note.\n',
  };
  const { platform, repo } = world.wired({ ...RULE, 'shared/mcp/db.yaml': DB }, { files: own, install: ALL });
  for (const id of AGENT_IDS) expect(repo.read(AGENTS[id].mcp.file)).toContain('db-server');
  expect(Object.values(repo.tree()).join()).not.toContain(world.env.DB_TOKEN);
  // The released Valox reads only version 1.
  for (const name of ['snapshot', 'manifest']) expect(JSON.parse(repo.read(`.valox/${name}.json`)).version).toBe(2);
  expect(repo.valox('list').stdout).toMatch(/mcp +db +.*stdio/);
  expect(repo.vendored('check').status).toBe(0);

  const files = ['.mcp.json', '.grok/config.toml'];
  for (const path of files) repo.write({ [path]: repo.read(path).replace('db-server', 'other') });
  const check = repo.vendored('check', '--json');
  expect(check.status).toBe(1);
  expect(codes(check).filter((code) => code === 'edited')).toHaveLength(2);
  repo.git('checkout', '.');

  platform.commit({
    'shared/mcp/db.yaml': `${DB}args: [--write]\n`,
    'consumers/shop/mcp/docs.yml': 'url: https://docs.test/mcp\n',
  });
  const { output } = repo.valox('update');
  expect(output).toContain('The MCP server db was changed. It runs `db-server --write` on your computer.');
  expect(output).toContain('The MCP server docs was added. It connects to https://docs.test/mcp.');
  expect(output).toContain('Antigravity cannot fill in ${DB_TOKEN}');
  expect(repo.vendored('check').status).toBe(0);

  expect(repo.valox('uninstall').status).toBe(0);
  expect(repo.tree()).toEqual(own);
});

test("a server of the user's with the same name stops the install, and a hidden or disabled one is named", () => {
  const world = createWorld();
  const platform = world.repo('platform', { ...RULE, 'shared/mcp/db.yaml': DB });
  const repo = world.repo('shop', { '.codex/config.toml': '[mcp_servers.db]\ncommand = "mine"\n' });
  const install = () => repo.valox('install', '--source', platform.path, '--agents', 'claude,codex,copilot', '--json');
  expect(codes(install())).toEqual(['foreign']);
  expect(repo.git('status', '--porcelain')).toBe('');
  repo.commit({
    '.codex': null,
    '.github/mcp.json': '{"mcpServers": {"mine": {"command": "mine"}}}',
    '.claude/settings.json': '{"disabledMcpjsonServers": ["db"]}',
    '.mcp.json': '// Mine.\n{}',
  });
  expect(codes(install())).toEqual(expect.arrayContaining(['mcp-hidden', 'mcp-disabled', 'mcp-not-loaded']));
});

test('lint fails a literal secret, promote shares a server, and the plugin carries those that need no repo', () => {
  const world = createWorld();
  const platform = world.repo('platform', {
    ...RULE,
    'shared/mcp/tool.yaml': 'command: node\nargs: [tools/server.js]\n',
    'consumers/a/mcp/db.yaml': DB,
    'consumers/b/mcp/db.yaml': `# The same.\n${DB.replace('db-server', '"db-server"')}`,
  });
  expect(platform.valox('promote', 'a/db').status).toBe(0);
  expect(Object.keys(platform.tree()).filter((path) => path.endsWith('db.yaml'))).toEqual(['shared/mcp/db.yaml']);
  platform.commit();
  world.valox('marketplace', 'build', '--source', platform.path, '--out', 'out');
  expect(Object.keys(JSON.parse(world.folder('out').read('plugin/.mcp.json')).mcpServers)).toEqual(['db']);

  platform.write({ 'shared/mcp/db.yaml': DB.replace('${DB_TOKEN}', 'hunter22') });
  const lint = platform.valox('lint');
  expect([lint.status, lint.output]).toEqual([1, expect.stringContaining('shared/mcp/db.yaml:3')]);
  expect(lint.output).not.toContain('hunter22');
});

test('a server with relative paths starts at the root, with its streams and exit code', () => {
  const world = createWorld();
  const script =
    "console.log(require('path').basename(process.cwd()), ...process.argv.slice(2), require('fs').readFileSync(0, 'utf8')); process.exitCode = 3";
  const { repo } = world.wired(
    {
      ...RULE,
      'shared/scripts/db.cjs': script,
      'shared/mcp/db.yaml': 'command: node\nargs: [.valox/scripts/db.cjs, --help, a b]\n',
    },
    { files: { 'src/a.txt': '' } },
  );
  const { command, args } = JSON.parse(repo.read('.mcp.json')).mcpServers.db;
  expect(world.run(command, args, { cwd: join(repo.path, 'src'), input: 'in' })).toMatchObject({
    status: 3,
    output: 'shop --help a b in\n',
  });
});

test("the machine layer's servers touch no repo, and leave the person's settings with the last repo", () => {
  const world = createWorld();
  const { platform, repo } = world.wired({ ...RULE, 'shared/mcp/db.yaml': DB }, { install: ALL });
  const own = {
    '.claude.json': '{\n  "numStartups": 3\n}',
    '.cursor/mcp.json': '{"mcpServers": {"notes": {"command": "theirs"}}}',
    '.grok/config.toml': '[cli]\nauto_update = false\n',
  };
  writeFiles(world.home, own);
  writeFiles(join(world.valoxHome, 'machine'), {
    'mcp/notes.yaml': 'command: notes-server\n',
    'mcp/leaky.yaml': 'command: a\nenv:\n  TOKEN: hunter22\n',
    'projects/shop/mcp/here.yaml': 'command: here-server\n',
  });
  const home = () =>
    Object.fromEntries(Object.entries(readTree(world.home)).filter(([path]) => !path.startsWith('.valox/')));
  expect(codes(repo.valox('doctor', '--json'))).toContain('machine-files-stale');
  repo.vendored('sync', '--dry-run');
  expect(home()).toEqual(own);

  const before = repo.tree();
  const { output } = repo.vendored('sync');
  expect(repo.tree()).toEqual(before);
  for (const said of ['holds a secret', 'You have an MCP server named notes', 'Codex has no private place'])
    expect(output).toContain(said);
  for (const id of AGENT_IDS)
    expect([id, home()[AGENTS[id].mcp.personal].includes('notes-server')]).toEqual([id, id !== 'cursor']);
  expect(Object.values(home()).join()).not.toContain('hunter22');
  const projects = () => JSON.parse(readFileSync(join(world.home, '.claude.json'), 'utf8')).projects;
  expect(Object.values(projects())).toMatchObject([{ mcpServers: { here: { command: 'here-server' } } }]);
  expect(codes(repo.valox('doctor', '--json'))).not.toEqual(expect.arrayContaining(['machine-files-stale']));
  expect(codes(repo.valox('doctor', '--json'))).not.toContain('hooks-unreviewed');

  const other = world.repo('other', { 'a.txt': '' });
  other.valox('install', '--source', platform.path, '--agents', 'claude');
  expect(projects()).toBeDefined();
  repo.valox('uninstall');
  expect([projects(), home()['.claude.json']]).toEqual([undefined, expect.stringContaining('notes-server')]);
  other.valox('uninstall');
  expect(home()).toEqual(own);
});
