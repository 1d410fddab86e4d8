import { describe, expect, test } from 'vitest';
import { asSubagentSource } from '../../authoring/import/subagent-source.ts';
import { AGENT_IDS } from '../../core/agents.ts';
import { parseFrontMatter } from '../../core/formats/front-matter.ts';
import { readEvent } from '../../protocols/dialects.ts';
import { RENDERERS } from '../../renderers/all.ts';
import { outlastsValox, plainServer } from '../../renderers/plain/servers.ts';
import { readAs } from '../../renderers/reading/documents.ts';
import { render, viewOf } from '../support/rendering.ts';

const RULE = { 'rules/scope.md': 'Stay in scope.\n' };
const OTHERS = AGENT_IDS.filter((agent) => agent !== 'opencode');
const COMBINATIONS = Array.from({ length: 2 ** OTHERS.length }, (_, index) => [
  ...OTHERS.filter((_agent, bit) => index & (1 << bit)),
  'opencode',
]);
const settingsOf = ({ outputs }) => outputs.find(({ path }) => path === 'opencode.json')?.entries;

describe('rules', () => {
  test.each([
    [{}, ['AGENTS.md']],
    [{ 'CLAUDE.md': 'Ours.\n' }, ['AGENTS.md', 'CLAUDE.md']],
    [{ 'CLAUDE.md': 'Ours.\n', 'AGENTS.md': 'Other.\n' }, ['AGENTS.md']],
    [{ 'AGENTS.override.md': 'Ours.\n', 'CLAUDE.md': 'Other.\n' }, ['CLAUDE.md', 'AGENTS.override.md']],
    [{ 'AGENTS.md': { linkTo: 'CLAUDE.md' }, 'CLAUDE.md': 'Ours.\n' }, ['AGENTS.md']],
  ])('arrive once beside any other agents in a repo with %j, and hide nothing that it read', (own, expected) => {
    for (const agents of COMBINATIONS) {
      const { files, findings, measure } = render(RULE, agents, own);
      expect([agents, ...findings, ...measure().findings]).toEqual([agents]);
      expect(readAs(RENDERERS.opencode, viewOf(files)).map(({ path }) => path)).toEqual(expected);
    }
  });

  test("a list of the user's that brings another agent's copies is reported", () => {
    const own = {
      'opencode.jsonc': '{ "instructions": ["./.claude/rules/**/*.md", "AGENTS.md", "../x", "~/y"] } // Ours',
    };
    expect(render(RULE, ['claude', 'opencode'], own).measure().findings).toMatchObject([
      { code: 'duplicate-delivery', message: expect.stringMatching(/^OpenCode.*\.claude\/rules\/valox/) },
    ]);
  });

  test('its settings are written only when needed, with the line that it would add, and outlast an eject', () => {
    expect(settingsOf(render(RULE, ['opencode']))).toBeUndefined();
    const entries = settingsOf(
      render({ ...RULE, 'mcp/a.yaml': 'command: a\n' }, ['opencode'], { 'CLAUDE.md': 'Ours.' }),
    );
    expect(entries.map(({ at }) => at[0])).toEqual(['$schema', 'instructions', 'mcp']);
    expect(entries.every((entry) => outlastsValox('opencode.json', entry))).toBe(true);
  });
});

describe('MCP servers', () => {
  const written = (source) => render({ 'mcp/a.yaml': source }, ['opencode']);
  const entry = (source) => settingsOf(written(source))?.at(-1).value;

  test('take its own form and spelling of variables', () => {
    expect(entry('command: a\nargs: [b]\nenv: { KEY: "${KEY}" }\n')).toEqual({
      type: 'local',
      command: ['a', 'b'],
      environment: { KEY: '{env:KEY}' },
    });
    expect(written('url: https://example.com/${AT:-mcp}\n').findings).toMatchObject([{ code: 'mcp-limit' }]);
    expect(entry('command: a\nargs: ["{file:~/x}"]\n')).toBeUndefined();
  });

  test('one of the same name in another of its files is reported', () => {
    const { findings } = written('command: a\n').measure({
      '.opencode/opencode.jsonc': '{ "mcp": { "a": { "enabled": false } } }',
    });
    expect(findings).toMatchObject([{ code: 'shadowed', path: '.opencode/opencode.jsonc' }]);
  });

  test.each([
    ['command: ./bin/a\n', { command: ['./bin/a'] }],
    ['command: a\nargs: [b]\ncwd: tools\n', { command: ['a', 'b'], cwd: 'tools' }],
  ])('%j needs nothing of Valox after an eject', (source, expected) => {
    expect(plainServer('opencode.json', entry(source), '')).toEqual({ type: 'local', ...expected });
  });

  test.each([
    [{ enabled: true }, []],
    [{ enabled: false }, ['enabled']],
    [{ timeout: 9, environment: { KEY: '{file:key}' } }, ['timeout', '{file:...}']],
  ])('one with %j loses nothing in an import', (more, unread) => {
    expect(RENDERERS.opencode.mcp.read({ type: 'local', command: ['a', '{env:B}'], ...more })).toMatchObject({
      connection: { command: 'a', args: ['${B}'] },
      unread,
    });
  });
});

describe('subagents', () => {
  const header = (source, agent) => {
    const { text } = render({ 'agents/a.md': source }, ['claude', 'opencode']);
    return parseFrontMatter(text(`.${agent}/agents/a.md`), '').data;
  };
  const imported = (lines) =>
    asSubagentSource('.opencode/agent/a.md', Buffer.from(`\uFEFF---\r\n${lines}\r\n---\r\nReview.\r\n`));

  test("get none of Claude Code's keys, which stop it from starting", () => {
    expect(header('---\ndescription: A\ntools: Read, Bash\ncolor: blue\nmodel: opus\n---\nA.\n', 'opencode')).toEqual({
      name: 'a',
      description: 'A',
      mode: 'subagent',
      permission: { edit: 'deny', webfetch: 'deny', websearch: 'deny' },
    });
  });

  test('one of its own keeps its settings there, and its limits elsewhere', () => {
    const source = imported(
      'model: a/b\ncolor: "#ff0000"\ntools:\n  write: false\n  edit: false\npermission:\n  bash:\n    "git *": ask',
    );
    expect(header(source, 'claude')).toEqual({ name: 'a', description: 'Review.', disallowedTools: 'Edit, Write' });
    expect(header(source, 'opencode')).toMatchObject({
      mode: 'all',
      model: 'a/b',
      color: '#ff0000',
      tools: { write: false, edit: false },
      permission: { bash: { 'git *': 'ask' } },
    });
    expect(imported('mode: primary')).toMatch(/no subagent/);
  });
});

test.each([
  ['/p', { tool_name: 'bash', tool_input: { command: 'ls', shell: 'cmd' } }, { shell: 'bash' }],
  ['C:\\p', { tool_name: 'bash', tool_input: { command: 'ls' } }, { shell: 'powershell', shellGuessed: true }],
  [
    'C:\\p',
    { tool_name: 'bash', tool_input: { command: 'ls' }, shell: 'C:\\Program Files\\Git\\bin\\bash.exe' },
    { shell: 'bash' },
  ],
  ['C:\\p', { tool_name: 'bash', tool_input: { command: 'dir' }, shell: 'CMD.EXE' }, { shell: 'cmd' }],
  [
    '/p',
    { tool_name: 'my_db_run_sql', mcp_servers: ['my', 'my.db'] },
    { kind: 'mcp', server: 'my.db', name: 'run_sql' },
  ],
  [
    '/p',
    { tool_name: 'apply_patch', tool_input: { patchText: '*** Delete File: a' }, mcp_servers: ['apply'] },
    { kind: 'edit' },
  ],
  ['/p', { tool_name: 'grep', tool_input: { pattern: 'a', include: '.env' } }, { glob: '.env', showsContent: true }],
])('in %s, %j is read as %j', (cwd, payload, call) => {
  expect(readEvent(payload, { agent: 'opencode', name: 'pre-tool' }, { cwd, env: {} }).event.call).toMatchObject(call);
});
