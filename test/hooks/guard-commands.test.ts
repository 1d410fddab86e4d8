import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { AGENT_IDS } from '../../core/agents.ts';
import { moveFolder } from '../../history/guard-cases/case-file.ts';
import { send, tryCommand } from '../support/hooks.ts';
import { createWorld } from '../support/world.ts';

const POLICY = `custom-guards:
  use-wrapper:
    action: deny
    message: Use scripts/comment.sh.
    match: { command: gh issue comment }
    examples:
      fires: [gh issue comment 1 -b hi]
      passes: [gh issue view 1]
`;

let world, platform, repo;
beforeAll(() => {
  world = createWorld();
  ({ platform, repo } = world.wired({ 'shared/rules/a.md': '# A\n', 'shared/policy.yaml': POLICY }));
});

describe('guard explain', () => {
  it('shows the effects, the guard and the decision, and runs nothing', () => {
    const { status, stdout } = repo.valox('guard', 'explain', 'touch marker && cat .env');
    expect(stdout).toMatch(/read .+shop\/\.env \(into the transcript\)[^]*secrets: deny[^]*Decision: deny/);
    expect([status, repo.has('marker')]).toEqual([0, false]);
  });

  it('follows the shell, the preset, the branch and the policy at hand', () => {
    const decision = (where, ...args) => where.valox('guard', 'explain', '--json', ...args).json().decision;
    expect(decision(world, '--shell', 'cmd', 'del notes.md')).toBe('allow');
    expect(decision(world, '--shell', 'cmd', '--preset', 'strict', 'del notes.md')).toBe('ask');
    expect(decision(repo, '--', 'git', 'push')).toBe('deny');
    expect([world, platform].map((where) => decision(where, 'gh issue comment 1'))).toEqual(['allow', 'deny']);
    expect(decision(repo, '--write', '.valox/hook.cjs')).toBe('deny');
    expect(repo.valox('guard', 'explain').status).toBe(2);
  });
});

describe('guard test', () => {
  it("passes the built-in table and the policy's examples in all six dialects, and stores nothing", () => {
    const { ok, cases, findings } = repo.valox('guard', 'test', '--json').json();
    expect([ok, findings]).toEqual([true, []]);
    expect(cases.length).toBeGreaterThan(400);
    expect(Object.keys(cases.find(({ id }) => id === 'use-wrapper-1').agents)).toEqual(AGENT_IDS);
    expect(existsSync(join(world.valoxHome, 'log'))).toBe(false);
  });

  const shared = join(import.meta.dirname, '../fixtures/guard-cases.jsonl');
  it('gets the shared cases right in every dialect, outside any repo', () => {
    const { stdout } = world.valox('guard', 'test', shared, '--preset', 'strict');
    expect(stdout).toMatch(/area +claude +codex +cursor +grok +copilot +antigravity +gemini\b.*\n[^]*PASS: 211 of 211/);
  });

  it('fails on a wrong answer, on no cases, on a bad line and on a broken hook', () => {
    const test = (text) => (repo.write({ 'cases.jsonl': text }), repo.valox('guard', 'test', 'cases.jsonl', '--json'));
    const rows = '\uFEFF{"id":"a","command":"ls","expect":"deny"}\r\n\r\n{"command":"npm i -g a","expect":"allow"}\r\n';
    const wrong = test(Buffer.from(rows, 'utf16le'));
    expect(wrong.status).toBe(1);
    expect(wrong.json().cases).toMatchObject([
      { id: 'a', expect: 'deny', got: 'allow' },
      { id: 'line-3', got: 'allow' },
    ]);
    expect(test('\n').status).toBe(1);
    expect(test('{"command":"ls"}\n{"tool":"read"}')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('cases.jsonl:2'),
    });
    repo.write({ '.valox/hook.cjs': '' });
    expect(test(rows)).toMatchObject({ status: 2, stderr: expect.stringContaining('did not answer') });
    repo.git('checkout', '-q', '.');
  });
});

describe('guard case', () => {
  it("turns one agent's logged calls into cases for all, without this machine's paths", () => {
    tryCommand(repo, 'codex', `rm -rf ${repo.path}`, { cwd: join(repo.path, '.claude') });
    tryCommand(repo, 'grok', 'git push');
    send(repo, 'cursor', {
      name: 'pre-tool',
      call: { tool: '', kind: 'read', paths: [join(world.home, '.aws/credentials')] },
    });
    for (const entry of ['1', '2', '3', '3']) expect(repo.valox('guard', 'case', entry).status).toBe(0);
    const text = readFileSync(join(repo.path, 'guard-cases.jsonl'), 'utf8');
    const [command, path] =
      process.platform === 'win32'
        ? [
            String.raw`cd "C:/Users/dev/project/.claude"; rm -rf C:\Users\dev\project`,
            String.raw`C:\Users\dev\.aws\credentials`,
          ]
        : ['cd /home/dev/project/.claude && rm -rf /home/dev/project', '/home/dev/.aws/credentials'];
    expect(
      text
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
    ).toMatchObject([
      { command, expect: 'deny' },
      { command: 'git push', branch: 'main', expect: 'deny' },
      { tool: 'read', path },
    ]);
    expect(repo.valox('guard', 'test', 'guard-cases.jsonl').stdout).toContain('PASS: 3 of 3');
    expect(repo.valox('guard', 'case', '99').status).toBe(2);
  });

  it('moves a folder only where it is the whole start of a path', () => {
    expect(moveFolder('/a/app /a/app/x /a/app2 /b/a/app', '/a/app', '/p')).toBe('/p /p/x /a/app2 /b/a/app');
    expect(moveFolder('d:\\My (1)\\x D:/My (1)', 'D:\\My (1)', 'C:/p')).toBe('C:\\p\\x C:/p');
  });
});
