// Everything but plain rules, from a repo's own files through wiring to the removal of the originals.
import { lstatSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withoutSecrets } from '../../core/mcp/hide-secrets.ts';
import { GIT_KEEPS_LINKS } from '../support/abilities.ts';
import { createWorld } from '../support/world.ts';

const SECRET = 'hunter2-hunter2';

function setUp(files) {
  const world = createWorld();
  const platform = world.repo('platform', { 'shared/rules/base.md': 'Base.\n' });
  const repo = world.repo('shop', files);
  const run = (...args) => {
    const result = repo.valox(...args, '--json');
    expect(result.status, result.output).toBe(0);
    return result.json();
  };
  const bring = (...args) => run('import', '--project', 'shop', '--source', platform.path, ...args);
  const moveIn = () => {
    platform.commit();
    run('install', '--source', platform.path);
    run('check');
    const removal = bring('--remove-originals');
    expect(platform.git('status', '--porcelain')).toBe('');
    expect(run('check').findings.filter(({ code }) => /deliver|reaches/.test(code))).toEqual([]);
    return removal;
  };
  return { platform, repo, bring, moveIn };
}

test.each([
  [{ env: { API_KEY: SECRET, MODE: 'a' } }, { env: { API_KEY: '${API_KEY}', MODE: 'a' } }],
  [{ env: { API_KEY: `\${KEY:-${SECRET}}` } }, { env: { API_KEY: '${KEY}' } }],
  [{ args: ['--api-key', SECRET] }, { args: ['--api-key', '${DB_API_KEY}'] }],
  [{ args: [`--token=${SECRET}`] }, { args: ['--token=${DB_TOKEN}'] }],
  [{ args: [`postgres://me:${SECRET}@host/db`] }, { args: ['postgres://me:${DB_TOKEN}@host/db'] }],
])('a secret in %j becomes a variable', (written, hidden) => {
  const server = (fields) => ({ command: 'db', args: [], env: {}, ...fields });
  expect(withoutSecrets('db', server(written)).connection).toEqual(server(hidden));
});

test('commands, subagents and MCP servers keep their kind, and their originals go', () => {
  const docs = { type: 'http', url: 'https://example.com/mcp', headers: { Authorization: `Bearer ${SECRET}` } };
  const { platform, repo, bring, moveIn } = setUp({
    '.claude/commands/ship_it.md': 'Ship $ARGUMENTS.\n',
    '.claude/commands/git/tidy.md': '---\ndescription: Tidy\n---\nTidy up.\n',
    '.claude/agents/critic.md': '---\ntools: Read\nname: critic\ndescription: Reviews\n---\nNever edit.\n',
    '.github/agents/planner.agent.md': '---\ndescription: Plans\n---\nPlan.\n',
    '.mcp.json': JSON.stringify({ mcpServers: { docs, db: { command: 'db' } } }),
    '.cursor/mcp.json': JSON.stringify({ mcpServers: { db: { command: 'other-db' } } }),
  });
  const { imported, findings } = bring();
  expect(imported.map(({ to }) => to.replace('consumers/shop/', '')).sort()).toEqual([
    'agents/critic.md',
    'agents/planner.agent.md',
    'mcp/db.yaml',
    'mcp/docs.yaml',
    'skills/git-tidy',
    'skills/ship_it',
  ]);
  expect(findings.map(({ code }) => code).sort()).toEqual(['command-renamed', 'not-imported', 'secret-replaced']);
  expect(JSON.stringify([platform.tree(), findings])).not.toContain(SECRET);

  moveIn();
  expect(repo.has('.claude/commands')).toBe(false);
  expect(repo.read('.claude/skills/ship_it/SKILL.md')).toContain('disable-model-invocation: true');
  expect(JSON.parse(repo.read('.valox/manifest.json')).files).toHaveProperty(['.claude/agents/critic.md']);
  expect(repo.read('.mcp.json')).toContain('Bearer ${DOCS_TOKEN}');
  expect(JSON.parse(repo.read('.mcp.json')).mcpServers.db.command).toBe('db');
  expect(repo.read('.cursor/mcp.json')).toContain('other-db');
});

test.runIf(GIT_KEEPS_LINKS)('a skill comes with its linked, ignored and dot files', () => {
  const skill = '.claude/skills/notes';
  const { platform, repo, bring, moveIn } = setUp({
    [`${skill}/SKILL.md`]: '---\nname: notes\ndescription: Takes notes\n---\nRead common.md.\n',
    [`${skill}/.gitattributes`]: '*.txt text\n',
    [`${skill}/data.txt`]: 'Data.\n',
    [`${skill}/.env`]: `TOKEN=${SECRET}\n`,
    '.gitignore': 'data.txt\n.env\n',
    'docs/common.md': 'Shared.\n',
  });
  symlinkSync('../../../docs/common.md', join(repo.path, skill, 'common.md'));
  symlinkSync('../../../docs', join(repo.path, skill, 'refs'));
  bring();
  const names = Object.keys(platform.tree()).flatMap((path) => path.split('/notes/')[1] ?? []);
  expect(names.sort()).toEqual(['.gitattributes', 'SKILL.md', 'common.md', 'data.txt', 'refs/common.md']);
  moveIn();
  expect(lstatSync(join(repo.path, skill, 'refs')).isDirectory()).toBe(true);
  expect([repo.read(`${skill}/common.md`), repo.read('docs/common.md')]).toEqual(['Shared.\n', 'Shared.\n']);
});

test('split files keep their order and their imports, and each agent gets only the one written for it', () => {
  const { repo, bring, moveIn } = setUp({
    'CLAUDE.md': '## Zones\n\nUTC.\n\n## Money\n\nCents.\n\n## Data\n\nAsk @alice about @db/schema.sql\n',
    'AGENTS.md': '## Zones\n\nUTC.\n\n## Apps\n\nFor Codex.\n',
    'db/schema.sql': '-- Tables\n',
  });
  bring('--split');
  expect(moveIn().removed).toHaveLength(2);
  const forClaude = Object.entries(repo.tree()).filter(([path]) => path.startsWith('.claude/rules/'));
  const sent = forClaude.sort(([a], [b]) => (a < b ? -1 : 1)).join('\n');
  expect(sent.match(/## \w+/g)).toEqual(['## Zones', '## Money', '## Data']);
  expect(sent).toContain('Ask @alice about @../../../db/schema.sql');
  expect(repo.read('AGENTS.md').match(/## [A-Z]\w+/g)).toEqual(['## Zones', '## Apps']);
});

test('the promote command that import gives settles differing copies at once', () => {
  const world = createWorld();
  const platform = world.repo('platform', { 'valox.yaml': 'version: 1\n' });
  const text = (size) => `Never force-push a branch that someone else may have fetched, and keep commits ${size}.\n`;
  for (const size of ['small', 'tiny']) world.repo(`code/${size}`, { '.claude/rules/git.md': text(size) });
  expect(platform.valox('import', '../code', '--each').stdout).toContain('promote small/git --replace');
  expect(platform.valox('promote', 'small/git', '--replace').status).toBe(0);
  expect(platform.read('shared/rules/git.md')).toBe(text('small'));
  expect(platform.has('consumers/tiny/rules/git.md')).toBe(false);
});
