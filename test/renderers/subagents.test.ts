import { parse as parseToml } from 'smol-toml';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { AGENT_IDS } from '../../core/agents.ts';
import { resolveSources } from '../../core/sources/resolve.ts';
import { RENDERERS } from '../../renderers/all.ts';
import { unheldLimitFindings } from '../../renderers/subagent-limits.ts';
import { frontMatterText } from '../../renderers/writing/front-matter.ts';
import { send, tryCommand } from '../support/hooks.ts';
import { createWorld, writeFiles } from '../support/world.ts';

const source = (...lines) => `---\ndescription: Audits\n${lines.join('\n')}\n---\nAudit it.\n`;

function resolve(file, text) {
  const files = [{ path: `agents/${file}`, bytes: Buffer.from(text), executable: false }];
  const { sources, findings } = resolveSources([{ kind: 'shared', root: 'shared', files }]);
  return { subagent: sources.subagents[0], findings };
}

/** Each agent's header, without what every one has. */
function headers(file, ...lines) {
  const { subagent, findings } = resolve(file, source(...lines));
  expect(findings).toEqual([]);
  const each = AGENT_IDS.map((agent) => {
    const { path, content } = RENDERERS[agent].subagent(subagent);
    expect(path).toMatch(/\/auditor(\.agent\.md|\.md|\.toml)$/);
    const all = path.endsWith('.toml') ? parseToml(content) : parse(frontMatterText(content));
    const common = ['description', 'developer_instructions', 'include-custom-instructions'];
    const own = Object.entries(all).filter(([key, value]) => !common.includes(key) && value !== 'auditor');
    return [agent, Object.fromEntries(own)];
  });
  return Object.fromEntries(each);
}

test('denied tools stay denied in every agent', () => {
  const left = ['Read', 'Grep', 'Glob', 'WebFetch', 'WebSearch', 'Agent', 'TodoWrite'];
  const got = headers('auditor.md', 'disallowedTools: Write, Edit, Bash');
  expect(got.claude).toEqual({ disallowedTools: 'Write, Edit, Bash, PowerShell' });
  expect(got).toMatchObject({
    copilot: { tools: left },
    grok: { tools: left.join(', ') },
    cursor: { readonly: true },
    codex: { sandbox_mode: 'read-only' },
  });
  expect(got.antigravity.tools.join()).not.toMatch(/run_command|write|replace/);
});

test('an empty list of tools never becomes all tools', () => {
  const { claude, copilot, grok } = headers('auditor.md', 'tools: []');
  expect([claude.tools, copilot.tools, grok.tools]).toEqual([[], [], 'TodoWrite']);
});

test('a vendor key reaches the agent that knows it, and no other', () => {
  const got = headers(
    'auditor.md',
    'model: opus',
    'maxTurns: 5',
    'is_background: true',
    'target: vscode',
    'mcp_servers: {db: {args: [a]}}',
    'grok: {model: grok-4}',
  );
  const { claude, cursor, copilot, codex, grok, antigravity } = got;
  expect([claude, cursor, copilot, codex, grok, antigravity]).toEqual([
    { model: 'opus', maxTurns: 5 },
    { is_background: true },
    { target: 'vscode' },
    { mcp_servers: { db: { args: ['a'] } } },
    { model: 'grok-4' },
    {},
  ]);
});

test("Copilot's own format is named for its stem, stays whole for Copilot, and is translated for the rest", () => {
  const tools = ['search/codebase', 'edit/editFiles', 'execute/getTerminalOutput', 'github/*', 'vscodeAPI'];
  const got = headers('auditor.agent.md', 'name: Chief Auditor', 'model: [GPT-5]', 'mode: plan', `tools: [${tools}]`);
  expect(got.copilot).toEqual({ name: 'Chief Auditor', model: ['GPT-5'], mode: 'plan', tools });
  expect(got.claude).toEqual({ tools: 'Read, Grep, Glob, Edit, Write, NotebookEdit, mcp__github' });
  expect(got.codex).toEqual({});
});

test.for(['disalowedTools: Write', 'tool: Read', 'disallowedTools: [Write'])('%j is refused, not dropped', (line) => {
  expect(resolve('auditor.md', source(line)).findings).toMatchObject([{ severity: 'error' }]);
});

test.for([
  ['disallowedTools: WebFetch', 'codex', undefined],
  ['disallowedTools: WebFetch', 'cursor', '(disallowedTools)'],
  ['read-only: true', 'cursor', undefined],
  ['read-only: true', 'antigravity', '(read-only)'],
  ['maxTurns: 3', 'claude', undefined],
  ['maxTurns: 3', 'codex', '(maxTurns)'],
])('%j in %s is held or reported', ([line, agent, reported]) => {
  const [finding] = unheldLimitFindings([resolve('auditor.md', source(line)).subagent], agent);
  expect(finding?.message.match(/\(.*?\)/)[0]).toBe(reported);
});

test('the hook holds a subagent to its limits, and no one else', () => {
  const world = createWorld();
  const { repo } = world.wired({
    'shared/rules/a.md': 'Be careful.\n',
    'shared/agents/auditor.md': source('disallowedTools: Write, Edit, Bash, mcp__db'),
    'shared/agents/tester.md': source('read-only: true'),
  });
  writeFiles(world.valoxHome, { 'machine/agents/mine.md': source('tools: Read') });
  const run = (agent, type, command) => tryCommand(repo, agent, command, { subagent: { id: 'a1', type } }).outcome;
  expect([
    run('codex', 'auditor', 'sed -n 1,20p README.md | grep -n x'),
    run('codex', 'auditor', 'npm test'),
    run('claude', 'tester', 'npm test'),
    run('claude', 'tester', 'echo x > notes.txt'),
    run('grok', 'mine', 'touch notes.txt'),
    run('codex', 'worker', 'touch notes.txt'),
  ]).toEqual(['allow', 'deny', 'allow', 'deny', 'deny', 'allow']);
  const mcp = (server) => {
    const call = { kind: 'mcp', tool: `mcp__${server}__get_row`, server, name: 'get_row', input: {} };
    return send(repo, 'codex', { name: 'pre-tool', call, subagent: { id: 'a1', type: 'auditor' } }).outcome;
  };
  expect([mcp('db'), mcp('dbx')]).toEqual(['deny', 'allow']);
});
