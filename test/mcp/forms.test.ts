import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { AGENT_IDS, AGENTS } from '../../core/agents.ts';
import { parseSettings } from '../../core/formats/settings.ts';
import { parseServer } from '../../core/mcp/parse.ts';
import { needsRepoRoot } from '../../core/mcp/relative-paths.ts';
import { planEntries } from '../../core/plan/entries.ts';
import { readServers } from '../../renderers/mcp/read.ts';
import { renderServers } from '../../renderers/mcp/render.ts';
import { diskWith, judge } from '../policy/support.ts';

const parse = (text, name = 'db') =>
  parseServer(name, { layer: 'shared', path: `shared/mcp/${name}.yaml` }, Buffer.from(text));
const server = (text) => parse(text).value;
const rendered = (agent, text) => {
  const { outputs, findings } = renderServers([server(text)], [agent]);
  return { entry: outputs[0]?.entries[0].value, said: findings.map(({ message }) => message).join(' ') };
};
const TOKEN = `ghp_${'a1B2'.repeat(9)}`;

describe('a source', () => {
  test('reads the same however it was saved, and keeps values as they were typed', () => {
    const text = 'command: db\nargs: [--api, 3.10]\nenv:\n  DEBUG: true\n  PORT: 007\n  URL: ${URL}\n';
    const connection = { command: 'db', args: ['--api', '3.10'], env: { DEBUG: 'true', PORT: '007', URL: '${URL}' } };
    for (const saved of [text, `\uFEFF${text.replaceAll('\n', '\r\n')}`, Buffer.from(`\uFEFF${text}`, 'utf16le')])
      expect(server(saved).connection).toEqual(connection);
  });

  test.each([
    ['', /lacks the key "command"/],
    ['command: a\nurl: https://a.test', /"command" does not belong/],
    ['command: a\nheaders: {A: b}', /"headers" does not belong/],
    ['command: a\nenviron: {}', /unknown key "environ"/],
    ['{"mcpServers": {"a": {"command": "a"}}}', /a file of its own/],
    ['command: npx -y thing', /whole command line/],
    ['command: a\nargs: [--key, ${KEY}]', /in quotes/],
    ['command: a\ncwd: ../other', /outside the repo/],
    ['url: a.test/mcp', /https:/],
    ['command: a\nenv:\n  TOKEN: ${env:GH}', /Write \$\{GH\}/],
    ['command: a\nenv:\n  TOKEN: $GH', /Write \$\{GH\}/],
    ['command: a\nargs: ["${workspaceFolder}/a"]', /from the repo's root/],
    ['version: 2\ncommand: a', /newer/],
  ])('%j is refused', (text, said) => {
    const { value, findings } = parse(text);
    expect(value).toBeUndefined();
    expect(findings.map(({ message, fix }) => `${message} ${fix}`).join()).toMatch(said);
  });

  test.each(['my.server', 'a__b', '1st'])('the name %s is refused', (name) => {
    expect(parse('command: a', name).findings).toMatchObject([{ code: 'unsafe-name' }]);
  });

  test.each([
    'command: a\nenv:\n  API_KEY: hunter22',
    'command: a\nenv:\n  DB_PASSWORD: 12345678',
    'command: a\nenv:\n  TOKEN: ${TOKEN:-hunter22}',
    `command: a\nenv:\n  ANYTHING: ${TOKEN}`,
    `command: a\nargs: [${TOKEN}]`,
    'command: a\nargs: [--api-key, hunter22]',
    'command: a\nargs: [--token=hunter22]',
    'command: docker\nargs: [run, -e, SLACK_TOKEN=hunter22]',
    'command: a\nargs: [--header, "Authorization: Bearer hunter22"]',
    'command: a\nargs: ["postgres://app:hunter22@db/shop"]',
    'url: https://a.test/mcp?x=1&apiKey=hunter22',
    'url: https://a.test\nheaders:\n  Authorization: Bearer hunter22',
    'url: https://a.test\nheaders:\n  X-Api-Key: hunter22',
  ])('the secret in %j fails, and is not repeated', (text) => {
    const { value, findings } = parse(text);
    expect([value, findings]).toMatchObject([undefined, [{ code: 'mcp-secret', severity: 'error' }]]);
    expect(JSON.stringify(findings)).not.toMatch(/hunter|1234|ghp_/);
  });

  test.each([
    'command: a\nenv:\n  TOKEN: ${GH}\n  TOKEN_FILE: token.txt\n  MAX_TOKENS: 4096\n  AUTH: oauth\n  JIRA_PROJECT_KEY: SHOP',
    'command: a\nenv:\n  GOOGLE_APPLICATION_CREDENTIALS: ~/keys/a.json\n  LOG: ${LOG:-info}',
    'command: docker\nargs: [run, -e, GITHUB_TOKEN, image, --no-auth, stdio, --token, "${T}"]',
    'command: a\nargs: ["postgres://app:${PASS}@db/shop", --header, "Authorization: Bearer ${T}"]',
    'command: sh\nargs: [-c, "exec a $HOME"]',
    'url: https://a.test/mcp?key=${KEY}\nheaders:\n  Authorization: Bearer ${T}',
  ])('%j holds no secret', (text) => expect(parse(text).findings).toEqual([]));

  test.each([
    [['node', 'server.js'], true],
    [['node', '.valox/scripts/db.mjs'], true],
    [['bin/db'], true],
    [['npx', '-y', '@scope/files', '.'], true],
    [['db', '--config=conf/db.toml'], true],
    [['npx', '-y', '@scope/db@1.2.3', 'https://a.test/a.json'], false],
    [['docker', 'run', 'ghcr.io/acme/db'], false],
    [['C:\\Tools\\db.exe', '/opt/db/server.js'], false],
  ])("%j needs the repo's root: %s", ([command, ...args], expected) => {
    expect(needsRepoRoot({ command, args, env: {} })).toBe(expected);
  });
});

describe("each agent's form", () => {
  const LOCAL = 'command: db\nargs: [-v]\nenv:\n  MODE: fast\n  TOKEN: ${TOKEN}';
  const REMOTE = 'url: https://a.test\nheaders:\n  Authorization: Bearer ${T}\n  X-Key: ${K}\n  X-Team: shop';
  const PLAIN = [
    'command: node\nargs: [tools/db.js, "a \\"b\\"\\n"]',
    'command: uv\ncwd: tools',
    'url: https://a.test',
  ];

  test.each(AGENT_IDS)('what is written for %s reads back the same', (agent) => {
    for (const text of agent === 'antigravity' ? PLAIN : [LOCAL, REMOTE, ...PLAIN]) {
      const { outputs, findings } = renderServers([server(text)], [agent]);
      const [{ path }] = outputs;
      const { after } = planEntries(path, outputs[0], undefined, undefined).step;
      const read = readServers({ read: (each) => (each === path ? after : undefined) });
      expect([...findings, ...read.findings]).toEqual([]);
      expect(read.servers.map(({ name, connection, unread }) => [name, connection, unread])).toEqual([
        ['db', server(text).connection, []],
      ]);
    }
  });

  test('agents that share a file write the same entries', () => {
    for (const agent of AGENT_IDS) {
      const first = AGENT_IDS.find((other) => AGENTS[other].mcp.file === AGENTS[agent].mcp.file);
      for (const text of [LOCAL, REMOTE]) expect(rendered(agent, text).entry).toEqual(rendered(first, text).entry);
    }
  });

  test('has the keys that the agent needs', () => {
    expect(rendered('claude', REMOTE).entry.type).toBe('http');
    expect(rendered('cursor', LOCAL).entry.env.TOKEN).toBe('${TOKEN}');
    expect(rendered('codex', LOCAL).entry).toEqual({
      command: 'db',
      args: ['-v'],
      env: { MODE: 'fast' },
      env_vars: ['TOKEN'],
    });
    expect(rendered('codex', REMOTE).entry).toEqual({
      url: 'https://a.test',
      bearer_token_env_var: 'T',
      env_http_headers: { 'X-Key': 'K' },
      http_headers: { 'X-Team': 'shop' },
    });
    expect(rendered('antigravity', REMOTE).entry).toEqual({
      serverUrl: 'https://a.test',
      headers: { 'X-Team': 'shop' },
    });
  });

  test.each([
    ['codex', 'command: db\nenv:\n  TOKEN: ${GH}', { command: 'db' }, 'Codex cannot fill in ${GH} in TOKEN'],
    ['codex', 'command: db\nargs: ["${GH}"]', undefined, 'does not get the MCP server db'],
    ['codex', 'url: https://a.test\ntype: sse', undefined, 'SSE'],
    ['codex', 'url: https://a.test\nheaders:\n  Authorization: Token ${T}', { url: 'https://a.test' }, '${T}'],
    ['antigravity', 'command: db\nenv:\n  TOKEN: ${TOKEN}', { command: 'db' }, 'Antigravity cannot fill in ${TOKEN}'],
    ['antigravity', 'url: https://${HOST}', undefined, '${HOST}'],
  ])('%s cannot have all of %j, and that is said', (agent, text, entry, said) => {
    expect(rendered(agent, text)).toEqual({ entry, said: expect.stringContaining(said) });
  });

  test("files that people wrote are read, with editors' variables respelled and other keys named", () => {
    const files = {
      '.vscode/mcp.json':
        '{ // Mine.\n"servers": {"a": {"command": "a", "args": ["${workspaceFolder}/a"], "env": {"T": "${env:T}"}}, "b": 1}}',
      '.codex/config.toml': '[mcp_servers.c]\ncommand = "c"\nenabled = false\n',
      '.grok/config.toml': '[broken',
    };
    const { servers, findings } = readServers({ read: (path) => files[path] && Buffer.from(files[path]) });
    expect(servers).toMatchObject([
      { name: 'c', agents: ['codex'], unread: ['enabled'] },
      { name: 'a', connection: { args: ['./a'], env: { T: '${T}' } } },
    ]);
    expect(findings.map(({ code }) => code)).toEqual(['invalid-toml', 'mcp-unreadable']);
  });
});

describe('tables in a TOML file', () => {
  const PATH = 'config.toml';
  const entry = (name, command = name) => ({
    mode: 'value',
    at: ['mcp_servers', name],
    value: { command, env: { A: 'b' } },
  });
  function plan(text, entries, last) {
    const output = entries && { kind: 'json', path: PATH, entries };
    const { step, record, problem } = planEntries(PATH, output, last, text === undefined ? text : Buffer.from(text));
    return { text: step ? step.after?.toString() : text, drift: step?.drift, record, problem };
  }

  test('are added, changed and removed, and the bytes of the user come back', () => {
    const lines = [
      '# Note',
      '',
      '  ',
      'a = 1',
      '[mcp_servers.mine]',
      '[tui] # Mine',
      'b = [\n  ["x"],\n]',
      'c = """\n[other]\n"""',
      'd = 9007199254740993',
    ];
    const saved = fc.record({
      lines: fc.shuffledSubarray(lines),
      eol: fc.constantFrom('\n', '\r\n'),
      end: fc.constantFrom('', '\n'),
      bom: fc.constantFrom('', '\uFEFF'),
    });
    fc.assert(
      fc.property(saved, ({ lines: chosen, eol, end, bom }) => {
        const own = bom + (chosen.join('\n') + end).replaceAll('\n', eol);
        const added = plan(own, [entry('one'), entry('two')]);
        expect(plan(added.text, [entry('one'), entry('two')], added.record).drift).toBeUndefined();
        const changed = plan(added.text, [entry('one', 'new'), entry('two')], added.record);
        expect(changed.drift).toBe('stale');
        expect(parseSettings(changed.text, PATH).value.mcp_servers.one.command).toBe('new');
        expect(plan(changed.text, undefined, changed.record).text).toBe(own);
      }),
      { seed: 1, numRuns: 150 },
    );
  });

  test('tell an edit from a table of the user, and keep what was added around them', () => {
    const { text, record } = plan(undefined, [entry('one')]);
    expect(plan(text, undefined, record).text).toBeUndefined();
    expect(plan(text.replace('"one"', '"x"'), [entry('one')], record).drift).toBe('edited');
    expect(plan('[mcp_servers."one"]\ncommand = "x"\n', [entry('one')]).drift).toBe('foreign');
    expect(plan(text, [entry('one')]).record.entries).toEqual([]);
    expect(plan(`${text}\n# Mine\n[tui]\n`, undefined, record).text).toBe('# Mine\n[tui]\n');
  });

  test.each(['mcp_servers = { mine = { command = "a" } }\n', '[mcp_servers]\none = { command = "a" }\n', 'a = \n'])(
    'are refused where the result would not be right: %j',
    (text) => expect(plan(text, [entry('one')])).toMatchObject({ text, problem: { code: 'invalid-toml' } }),
  );
});

describe('self-protection', () => {
  const value = { command: 'db-server' };
  const file = (mcpServers) => JSON.stringify({ mcpServers });
  const record = { entries: [{ mode: 'value', at: ['mcpServers', 'db'], value }] };
  const wired = diskWith({
    '.valox/manifest.json': JSON.stringify({ json: { '.mcp.json': record, '.cursor/mcp.json': record } }),
    '.mcp.json': file({ db: value, mine: { command: 'my-server' } }),
    '/home/dev/.valox/machine-servers.json': JSON.stringify({ json: { '/home/dev/.claude.json': record } }),
  });
  const isStopped = (call, disk = wired) => judge(call, undefined, disk).guards.includes('self-protection');
  const edit = (removed, added) => ({ tool: 'edit', path: '.mcp.json', removed, added });

  test.each([
    ['rm .mcp.json', true],
    ['rm .mcp*', true],
    ['echo {} > .cursor/mcp.json', true],
    ['sed -i s/a/b/ .mcp.json', true],
    ['cp /opt/other/.mcp.json .', true],
    ['echo {} > ~/.claude.json', true],
    ['echo x > ~/.valox/machine/mcp/mine.yaml', true],
    ['claude mcp remove db', true],
    ['codex mcp add db -- other', true],
    [edit('db-server', 'other'), true],
    [edit('my-server', 'other'), false],
    [`echo '${file({ db: value })}' > .mcp.json`, false],
    ['claude mcp add mine -- db', false],
    ['claude mcp get db', false],
    ['cat .mcp.json', false],
    ['rm docs/mcp.json', false],
  ])('%j is stopped: %s', (call, expected) => expect(isStopped(call)).toBe(expected));

  test("leaves a file alone that holds none of Valox's servers", () => {
    expect(isStopped('rm .mcp.json', diskWith({ '.mcp.json': file({ db: value }) }))).toBe(false);
  });
});
