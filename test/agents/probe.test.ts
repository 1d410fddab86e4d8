import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { serveLoopback } from '../../host/http.ts';
import { AGENTS, pathWithoutAgents, pinnedAgent, valoxWithAgents } from '../support/agents.ts';
import { createWorld, readTree, writeFiles } from '../support/world.ts';

const SOURCES = {
  'shared/rules/tabs.md': '# Tabs\n\nIndent with tabs & never <spaces>.\n\n<!-- A note. -->\n\nKeep lines short.\n',
  'shared/rules/brief.md': 'Be brief.\n',
  'shared/rules/sql.md': '---\nglobs: "**/*.sql"\n---\n# SQL\n\nName every constraint.\n',
  'shared/rules/everywhere.md': '---\nglobs: "**"\n---\nThis one is for every file.\n',
  'shared/lessons/always.md': '---\nmatch:\n  patterns: ["."]\n---\nThis one is for every prompt.\n',
  'shared/lessons/locks.md': '---\nmatch:\n  keywords: [deadlock]\n---\n# Locks\n\nTake locks in one order.\n',
  'shared/skills/release/SKILL.md': '---\nname: release\ndescription: Use when cutting a release.\n---\nTag it.\n',
  'shared/agents/valox-verifier.md': '---\nname: valox-verifier\ndescription: Checks finished work.\n---\nCheck it.\n',
};

function wire(options = {}) {
  const world = createWorld();
  const { repo } = world.wired(
    { ...SOURCES, ...options.sources },
    { install: ['--agents', AGENTS.join(',')], ...options },
  );
  async function probe(...args) {
    const result = await valoxWithAgents(world, repo, ['probe', '--json', ...args]);
    const { results = [] } = result.json();
    const cells = (status) =>
      results.filter((each) => each.status === status).map(({ agent, name }) => `${agent} ${name}`);
    return { ...result, cells, detail: (name) => results.find((each) => each.name === name).detail };
  }
  return { world, repo, probe };
}

function editJson(repo, path, change) {
  const value = JSON.parse(repo.read(path));
  change(value);
  repo.write({ [path]: JSON.stringify(value) });
}

/** Probes one agent, with `firstLine` put at the top of the probe's MCP server just before the agent starts. */
async function probeWithServerThat(firstLine, agent, ...args) {
  const { world, repo } = wire();
  const [bin, changed] = ['bin', 'changed.cjs'].map((name) => join(world.root, name));
  writeFiles(bin, { 'first-line': `${firstLine}\n` });
  const launcher = `#!/bin/sh
server=../../server.cjs
[ -f $server ] && cat '${bin}/first-line' $server > '${changed}' && cp '${changed}' $server
exec '${pinnedAgent(agent).program.path}' "$@"
`;
  writeFileSync(join(bin, agent), launcher, { mode: 0o755 });
  const env = { PATH: `${bin}:${pathWithoutAgents()}` };
  const result = await valoxWithAgents(world, repo, ['probe', '--json', '--agents', agent, ...args], { env });
  expect(readFileSync(changed, 'utf8')).toContain(firstLine);
  return result.json().results.filter(({ status }) => status === 'FAIL' || status === 'ERROR');
}

describe("the probe's MCP server", () => {
  const STALL = 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5000);';

  it.each(['claude', 'codex', 'grok'])('may be slow to start in %s, which does not wait for it', async (agent) => {
    expect(await probeWithServerThat(STALL, agent)).toEqual([]);
  });

  it('may be so slow to list its tools that a Codex subagent starts a copy', async () => {
    const slowList = `const say = console.log; console.log = (line) => { if (line.includes('inputSchema')) ${STALL} say(line); };`;
    expect(await probeWithServerThat(slowList, 'codex')).toEqual([]);
  });

  it('fails when it starts twice', async () => {
    const twice = `require('fs').appendFileSync(process.argv[2], '{"started":"twin"}\\n');`;
    expect(await probeWithServerThat(twice, 'codex')).toMatchObject([
      { name: 'mcp-once', detail: "the probe's server started 2 times" },
    ]);
  });

  it('fails when it starts but hears nothing', async () => {
    const deaf = "require('readline').createInterface = () => ({ on: () => process.stdin.resume() });";
    expect(await probeWithServerThat(deaf, 'grok', '--timeout', '60')).toMatchObject([
      { name: 'mcp-once', detail: "the probe's server was never asked for its tools" },
    ]);
  });

  it('fails within the time limit when it never starts', async () => {
    expect(await probeWithServerThat('process.exit(1);', 'codex', '--timeout', '60')).toMatchObject([
      { name: 'mcp-once', detail: "the probe's server did not start" },
    ]);
  });
});

describe('valox probe', () => {
  it("starts none of the repo's own MCP servers, and fails when a pinned one is gone", async () => {
    const marker = join(createWorld().root, 'started');
    const server = { command: 'node', args: ['-e', "require('fs').writeFileSync(process.argv[1], '')", marker] };
    const { repo, probe } = wire({
      sources: { 'shared/mcp/db.yaml': JSON.stringify(server) },
      files: { '.mcp.json': JSON.stringify({ mcpServers: { mine: server } }) },
    });
    repo.write({ '.codex/config.toml': null });
    const result = await probe('--agents', 'claude,codex');
    expect(result.cells('FAIL')).toEqual(['codex mcp-once']);
    expect(existsSync(marker)).toBe(false);
  });

  it('proves every claim in every agent, and touches neither the repo nor the home folder', async () => {
    const { world, repo, probe } = wire();
    writeFiles(world.home, { '.claude/settings.json': '{"disableAllHooks":true}', '.codex/config.toml': '# Mine.\n' });
    const outside = () => Object.entries(readTree(world.home)).filter(([path]) => !path.startsWith('.valox/'));
    const before = [repo.tree(), outside(), repo.git('for-each-ref')];

    const result = await probe();
    expect(result.cells('FAIL')).toEqual([]);
    expect(result.status).toBe(0);
    expect(result.cells('N/A')).toEqual(['grok verifier-offered']);
    expect(result.cells('PASS')).toHaveLength(39);
    expect([repo.tree(), outside(), repo.git('for-each-ref')]).toEqual(before);

    const { agents, assumptions, report } = result.json();
    expect(agents.flatMap(({ version }) => version ?? [])).toEqual(['2.1.358', '0.177.3', '1.0.41', '1.0.102']);
    expect(assumptions.join()).toContain('trust');
    expect(readFileSync(join(report, 'transcripts/codex/transcript.txt'), 'utf8')).toContain(
      'blocked by blind-staging',
    );
  });

  it('goes red in just the agent whose hook is unwired or whose rule is lost', async () => {
    const { repo, probe } = wire();
    editJson(repo, '.claude/settings.json', ({ hooks }) => delete hooks.PreToolUse);
    editJson(repo, '.codex/hooks.json', ({ hooks }) => delete hooks.SessionStart);
    // Grok alone skips instructions that git ignores.
    repo.write({ '.gitignore': 'AGENTS.md\n' });

    const result = await probe('--agents', 'claude,codex,grok');
    expect(result.status).toBe(1);
    expect(result.cells('FAIL')).toEqual([
      'claude denied-call',
      'claude hooks-once',
      'claude payloads',
      'codex drift-line',
      'codex hooks-once',
      'codex payloads',
      'grok rules-once',
    ]);
    expect(result.detail('denied-call')).toContain('ran, although blind-staging denies it');
  });

  it('goes red on a doubled rule, a leak, a missing skill and verifier, and a hook that stops everything', async () => {
    const { repo, probe } = wire();
    repo.write({
      'CLAUDE.md': '@docs/notes.md\n',
      'docs/notes.md': 'Be brief.\n\n# SQL\n\nName every constraint.\n\n# Locks\n\nTake locks in one order.\n',
      '.claude/skills': null,
      '.claude/agents': null,
      'tools/refuse.cjs': "console.error('Closed today.'); process.exit(2);",
    });
    const refuse = { hooks: [{ type: 'command', command: 'node "$CLAUDE_PROJECT_DIR/tools/refuse.cjs"' }] };
    editJson(repo, '.claude/settings.json', ({ hooks }) => hooks.PreToolUse.push(refuse));

    const result = await probe('--agents', 'claude');
    expect(result.detail('rules-once')).toBe('brief arrived 2 times');
    expect(result.detail('no-leaks')).toMatch(/sql was loaded.*lesson locks was loaded/);
    expect(result.detail('skills-offered')).toBe('release was not offered');
    expect(result.detail('verifier-offered')).toBe('valox-verifier was not offered');
    expect(result.detail('everyday-call')).toMatch(/did not run.*Closed today/);
  });

  it('goes red when hooks see commands but not the file tools', async () => {
    const { repo, probe } = wire();
    editJson(repo, '.claude/settings.json', ({ hooks }) => (hooks.PreToolUse[0].matcher = 'Bash|Agent'));
    const result = await probe('--agents', 'claude');
    expect(result.cells('FAIL')).toEqual(['claude hooks-once', 'claude payloads']);
    expect(result.detail('hooks-once')).toMatch(/`.valox.json` did not fire.*`valox-probe.txt` did not fire/);
  });

  it("stays green and free where the repo's settings name a real model, and its policy refuses the write", async () => {
    const calls = [];
    const gateway = await serveLoopback((path) => {
      calls.push(path);
      return { status: 400, contentType: 'text/plain', body: '' };
    });
    onTestFinished(() => gateway.close());
    const policy = `custom-guards:
  no-text:
    message: No.
    match: { writes: "*.txt" }
    examples: { fires: [touch a.txt], passes: [touch a.md] }
`;
    const { repo, probe } = wire({ sources: { 'shared/policy.yaml': policy } });
    const env = {
      ANTHROPIC_BASE_URL: gateway.url,
      ANTHROPIC_BEDROCK_BASE_URL: gateway.url,
      CLAUDE_CODE_USE_BEDROCK: '1',
      CLAUDE_CODE_SKIP_BEDROCK_AUTH: '1',
      HTTP_PROXY: gateway.url,
    };
    repo.write({
      '.claude/settings.local.json': JSON.stringify({ env }),
      '.codex/config.toml': `model = "gpt-6-luna"\nmodel_provider = "ours"\n[model_providers.ours]\nname = "ours"\nbase_url = "${gateway.url}"\n`,
      '.grok/config.toml': `[models]\ndefault = "ours"\n[model.ours]\nmodel = "ours"\nbase_url = "${gateway.url}"\n`,
    });
    const result = await probe('--agents', 'claude,codex,grok');
    expect([result.cells('FAIL'), result.cells('ERROR'), calls]).toEqual([[], [], []]);
    expect(result.status).toBe(0);
  });

  it('notices a payload that has lost a key', async () => {
    const { repo, probe } = wire();
    // Stands in for an agent update: every payload reaches the hook without its call's id.
    repo.write({
      '.valox/real.cjs': repo.read('.valox/hook.cjs'),
      '.valox/hook.cjs': `const { tool_use_id, ...rest } = JSON.parse(require('fs').readFileSync(0, 'utf8'));
        const options = { input: JSON.stringify(rest), stdio: ['pipe', 1, 2] };
        require('child_process').spawnSync(process.execPath, [__dirname + '/real.cjs', ...process.argv.slice(2)], options);`,
    });
    const result = await probe('--agents', 'codex');
    expect(result.cells('FAIL')).toEqual(['codex payloads']);
    expect(result.detail('payloads')).toContain('lacks tool_use_id');
  });

  it('shows an absent agent as NOT RUN, in a repo with links, CRLF and a looser policy', async () => {
    const { world, repo } = wire({
      sources: { 'shared/policy.yaml': 'guards:\n  blind-staging: off\n' },
      files: { 'AGENTS.md': '# Shop\r\n\r\nOur own text.\r\n' },
    });
    symlinkSync('AGENTS.md', join(repo.path, 'CLAUDE.md'));
    expect(repo.valox('sync').status).toBe(0);
    const bin = join(world.root, 'bin');
    mkdirSync(bin);
    symlinkSync(pinnedAgent('claude').program.path, join(bin, 'claude'));

    const result = await valoxWithAgents(world, repo, ['probe'], { env: { PATH: `${bin}:${pathWithoutAgents()}` } });
    expect(result.stdout).toMatch(/exactly once +PASS +NOT RUN +NOT RUN +NOT RUN/);
    expect(result.stdout.split('\n\n')[0]).not.toMatch(/.{81}/);
    expect(result.stdout).toContain('NOT RUN Codex: `codex` is not on PATH');
    expect(result.status).toBe(0);
  });
});
