import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { findHookBlockers } from '../../renderers/index.ts';
import { geminiHooks } from '../../renderers/agents/gemini/hooks.ts';
import { readServers } from '../../renderers/mcp/read.ts';
import { render, viewOf } from '../support/rendering.ts';
import { createWorld, PROJECT_ROOT } from '../support/world.ts';

const DIGEST = '.valox/rules/combined/for-gemini.md';
const SETTINGS = '.gemini/settings.json';
const OURS = '# Ours\n\nUse pnpm.\n';
const LAYER = {
  'rules/evidence.md': '# Evidence\n\nRun it, and write @param for @types/node.\n',
  'rules/own.md': '---\nagents: [gemini]\n---\nOnly here.\n',
  'rules/sql.md': '---\ndescription: Migrations\nglobs: "db/**"\n---\nNever edit an old migration.\n',
};
const OTHERS = ['claude', 'codex', 'grok', 'copilot', 'antigravity'];
const COMBINATIONS = Array.from({ length: 32 }, (_, index) => [
  ...OTHERS.filter((_agent, bit) => index & (1 << bit)),
  'gemini',
]);

describe('rules', () => {
  test.each([
    ['no file', {}],
    ['its own GEMINI.md', { 'GEMINI.md': OURS, 'AGENTS.md': 'Other.\n' }],
    ['an import of AGENTS.md', { 'GEMINI.md': '@./AGENTS.md\n', 'AGENTS.md': OURS }],
    ['a link to AGENTS.md', { 'GEMINI.md': { linkTo: 'AGENTS.md' }, 'AGENTS.md': OURS }],
    ['a link to CLAUDE.md', { 'GEMINI.md': { linkTo: 'CLAUDE.md' }, 'CLAUDE.md': OURS }],
    ['a link into a folder', { 'GEMINI.md': { linkTo: 'docs/ai.md' }, 'docs/ai.md': OURS }],
    ['AGENTS.md linked to it', { 'AGENTS.md': { linkTo: 'GEMINI.md' }, 'GEMINI.md': OURS }],
    ['CLAUDE.md linked to it', { 'CLAUDE.md': { linkTo: 'GEMINI.md' }, 'GEMINI.md': OURS }],
    ['CLAUDE.md importing it', { 'CLAUDE.md': '@GEMINI.md\n', 'GEMINI.md': OURS }],
    ['AGENTS.md in its settings', { [SETTINGS]: '{"context":{"fileName":"AGENTS.md"}}', 'AGENTS.md': OURS }],
    [
      'another name in its settings',
      { [SETTINGS]: '{"context":{"fileName":["./AI.md"]}}', 'AI.md': '@./AGENTS.md\n', 'AGENTS.md': OURS },
    ],
  ])('reach each agent once in any combination, in a repo with %s', (_name, own) => {
    for (const agents of COMBINATIONS) {
      const { measure, paths, findings } = render(LAYER, agents, own);
      const { deliveries, findings: measured } = measure();
      expect([agents, ...findings, ...measured]).toEqual([agents]);
      expect(deliveries.at(-1)).toMatchObject({ agent: 'gemini', always: 2, scoped: 1 });
      expect(new Set(paths).size).toBe(paths.length);
      expect(paths.filter((path) => own[path]?.linkTo)).toEqual([]);
    }
  });

  test('need no import where a file that the settings name has them', () => {
    const own = { [SETTINGS]: '{"context":{"fileName":"./AI.md"}}', 'AI.md': '@./AGENTS.md\n', 'AGENTS.md': OURS };
    expect(render({ 'rules/a.md': 'A.\n' }, ['codex', 'gemini'], own).paths).not.toContain(DIGEST);
  });

  test('need no AGENTS.md, and keep an @ that is no import', () => {
    const { paths, text } = render(LAYER, ['gemini']);
    expect(paths).toEqual([SETTINGS, DIGEST, '.valox/rules/sql.md', 'GEMINI.md']);
    expect(text(DIGEST)).toContain('write \\@param for \\@types/node');
  });

  test("are missed where the user's backticks enclose the import", () => {
    const { measure, text } = render(LAYER, ['gemini']);
    const { findings } = measure({ 'GEMINI.md': `One \`\n\n${text('GEMINI.md')}\nand \` another.\n` });
    expect(findings).toMatchObject([{ code: 'rule-not-delivered', severity: 'error' }]);
  });
});

test.each([
  [
    'tools: Read, Bash(git *), mcp__db, mcp__mail__send, Agent',
    'gemini',
    'tools: ["read_file","read_many_files","run_shell_command","mcp_db_*","mcp_mail_send"]',
  ],
  ['tools: [glob, replace, mcp_db_*]\nmax_turns: 5', 'gemini', 'tools: ["glob","replace","mcp_db_*"]\nmax_turns: 5'],
  ['tools: [read_file, replace]\nmodel: gemini-2.5-pro', 'claude', 'tools: Read, Edit\n---'],
  ['tools: [read_file, replace]', 'copilot', 'tools: ["Read","Edit"]'],
  ['model: opus', 'gemini', 'name: my-helper\ndescription: Helps\n---'],
])('a subagent with %j is written for %s', (header, agent, expected) => {
  const { paths, text } = render({ 'agents/My Helper.md': `---\ndescription: Helps\n${header}\n---\nHelp.\n` }, [
    agent,
  ]);
  expect(text(paths.find((path) => path.includes('Helper'))).replace(/tools: "(.*)"/, 'tools: $1')).toContain(expected);
});

test("an MCP server's httpUrl is read as its address", () => {
  const { servers } = readServers(viewOf({ [SETTINGS]: '{"mcpServers":{"a":{"httpUrl":"https://example.com/mcp"}}}' }));
  expect(servers).toMatchObject([{ connection: { url: 'https://example.com/mcp' }, unread: [] }]);
});

test.each([
  [false, []],
  [true, ['trust']],
])('of a server with "trust": %s, a source cannot hold %j', (trust, unread) => {
  const settings = JSON.stringify({ mcpServers: { a: { command: 'a', trust } } });
  expect(readServers(viewOf({ [SETTINGS]: settings })).servers).toMatchObject([{ unread }]);
});

test.each([
  [{ enabled: false }, 1],
  [{ disabled: ['valox'] }, 1],
  [{ enabled: true, disabled: ['theirs'] }, 0],
])('hooksConfig %j stops the hooks: %i', (hooksConfig, count) => {
  const repo = viewOf({ [SETTINGS]: JSON.stringify({ hooksConfig }) });
  expect(findHookBlockers(repo, ['gemini'], { local: false })).toHaveLength(count);
});

test.each([
  ['BeforeTool', 'run_shell_command', ['pre-tool']],
  ['BeforeTool', 'a_tool_of_tomorrow', ['pre-tool']],
  ['BeforeTool', 'mcp_x_write_todos', ['pre-tool']],
  ['BeforeTool', 'invoke_agent', ['pre-tool', 'subagent-start']],
  ['BeforeTool', 'complete_task', ['subagent-stop']],
  ['BeforeTool', 'write_todos', []],
  ['AfterTool', 'update_topic', []],
])('%s of %s starts %j', (name, tool, events) => {
  const started = geminiHooks().filter(({ at, value }) => at[1] === name && new RegExp(value.matcher).test(tool));
  expect(started.map(({ value }) => / gemini ([\w-]+)/.exec(value.hooks[0].command)[1])).toEqual(events);
});

const PWSH = join(PROJECT_ROOT, '.cache/tools/powershell/bin/pwsh');

describe.skipIf(process.platform === 'win32').each([
  ['bash', '/bin/bash', ''],
  ['PowerShell', PWSH, '; if ($LASTEXITCODE -ne 0) { exit $LASTEXITCODE }'],
])('the entry before a call, in %s', (name, shell, appended) => {
  const { command } = geminiHooks().find(({ at }) => at[1] === 'BeforeTool').value.hooks[0];

  // Gemini CLI stops a call whose hook prints some text and ends with a status above 1.
  test
    .skipIf(!existsSync(shell))
    .each([
      [
        'answers',
        "console.log(...process.argv.slice(2), fs.readFileSync(0, 'utf8').trim())",
        {},
        'gemini pre-tool payload',
      ],
      ['is not in this checkout', undefined, {}, ''],
      ['lacks its runtime', "require('./runtime/start.cjs')", {}, 'stopped'],
      ['fails later, in silence', 'setTimeout(() => process.exit(1))', {}, 'stopped'],
      ['has no node', '', { PATH: '/nonexistent' }, 'stopped'],
      ...(name === 'bash' ? [['is killed', "process.kill(process.pid, 'SIGKILL')", {}, 'stopped']] : []),
    ])('where the hook %s', (_case, script, more, expected) => {
    const world = createWorld();
    const folder = world.folder('my shop (new)');
    folder.write(script === undefined ? { 'a.txt': '' } : { '.valox/hook.cjs': script });
    const env = {
      DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1',
      POWERSHELL_TELEMETRY_OPTOUT: '1',
      POWERSHELL_UPDATECHECK: 'Off',
      ...more,
    };
    const { status, output } = world.run(shell, ['-c', command + appended], {
      cwd: folder.path,
      input: 'payload',
      env,
    });
    expect(status > 1 && output.trim() ? 'stopped' : output.trim()).toBe(expected);
  });
});
