import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { describeLoosening } from '../../guards/policy/compare.ts';
import { exampleCases, exampleFindings } from '../../guards/policy/examples.ts';
import { knownGuardIds } from '../../guards/policy/ids.ts';
import { PROJECT_ROOT } from '../support/world.ts';
import { compile, diskWith, judge, policyOf } from './support.ts';

const guard = (match, { id = 'mine', fires = '[x]', passes = '[y]' } = {}) =>
  `custom-guards:\n  ${id}:\n    message: Use the wrapper.\n    match: ${match}\n    examples: {fires: ${fires}, passes: ${passes}}\n`;

describe('compiling', () => {
  test('a later layer replaces settings and adds to lists', () => {
    const policy = policyOf(
      'preset: strict\nguards: {push: off, dns: deny}\nallow-hosts: [a.example]\ngit-hooks: {secrets: false}',
      'guards: {push: warn}\nallow-hosts: [b.example]\ngit-hooks: {default-branch: false}',
    );
    expect(policy).toEqual({
      version: 1,
      preset: 'strict',
      guards: { push: 'warn', dns: 'deny' },
      allowHosts: ['a.example', 'b.example'],
      gitHooks: { secrets: false, defaultBranch: false },
    });
  });

  test('it does not matter how the file was saved, and empty sections mean nothing', () => {
    const text = 'preset: strict\nallow:\n# - command: x\nguards:\n  push: off\n';
    const expected = { version: 1, preset: 'strict', guards: { push: 'off' } };
    expect(policyOf(`\uFEFF${text.replaceAll('\n', '\r\n')}`)).toEqual(expected);
    expect(policyOf(Buffer.from(`\uFEFF${text}`, 'utf16le'))).toEqual(expected);
    expect(policyOf('# nothing yet\n')).toEqual({ version: 1 });
  });

  test.each([
    ['preset: [', 'Not valid YAML'],
    ['- a list', 'must be object'],
    ['version: 2', 'version 2'],
    ['preset: paranoid', 'standard, strict'],
    ['guard: {}', 'unknown key "guard"'],
    ['guards: {push: block}', 'deny, ask, warn, observe, off'],
    ['guards: {forcepush: off}', 'Did you mean "force-push"'],
    ['guards: {constructor: off}', 'no guard "constructor"'],
    ['guards: {git-secrets: off}', '"git-hooks" section'],
    ['allow-hosts: ["example.com/api"]', 'not a host name'],
    ['allow: [{command: "a && b"}]', 'more than one simple command'],
    ['allow: [{guards: push}]', 'exactly one of'],
    ['allow: [{tool: send}]', 'names no server'],
    [guard('{}'), 'exactly one of'],
    [guard('{command: a, writes: b}'), 'exactly one of'],
    [guard('{reads: a, contains: b}'), 'has none'],
    [guard('{writes: "!a"}'), 'starts with "!"'],
    [guard('{writes: "src/[a"}'), 'not valid'],
    [guard('{command: a, regex: "var_dump("}'), 'Invalid regular expression'],
    [guard('{command: a, regex: "^(a+)+$"}'), 'repeats a repeat'],
    [guard('{command: a}', { id: 'secrets' }), 'already used by Valox'],
    [guard('{command: a}', { id: 'My_Guard' }), "cannot be a guard's id"],
    [guard('{command: a}', { fires: '[]' }), 'fewer than 1'],
    [guard('{command: a}', { fires: '[{tool: write}]' }), 'lacks the key "path"'],
  ])('refuses %j', (text, message) => {
    expect(compile(text).findings).toContainEqual(
      expect.objectContaining({
        severity: 'error',
        path: 'shared/policy.yaml',
        message: expect.stringContaining(message),
      }),
    );
  });

  test('a guard is declared once, and any layer may set its action', () => {
    const mine = guard('{command: x}');
    expect(compile(mine, mine).findings).toMatchObject([
      { code: 'duplicate-guard', path: 'consumers/shop/policy.yaml', line: 3 },
    ]);
    expect(judge('x', policyOf(mine, 'guards: {mine: ask}')).action).toBe('ask');
    expect(knownGuardIds(policyOf(mine))).toEqual(expect.arrayContaining(['mine', 'force-push', 'test-gate']));
    expect(compile('', '', 'guards: {theirs: off}').findings).toMatchObject([{ severity: 'warning' }]);
  });

  test('the policies in the manual compile, and their examples hold', () => {
    const blocks = [...readFileSync(join(PROJECT_ROOT, 'docs/policy.md'), 'utf8').matchAll(/```yaml\n([^`]+)```/g)];
    expect(blocks.length).toBeGreaterThan(1);
    for (const [, text] of blocks) expect(exampleFindings(policyOf(text))).toEqual([]);
  });
});

describe('declared guards', () => {
  const fires = (policy, call, changes) => judge(call, policy, changes).guards.includes('mine');

  test.each([
    ['gh issue comment 4 -b hi', true],
    ['cd x && timeout 5 gh -R a/b issue comment 4', true],
    [{ shell: 'powershell', command: '& gh.exe issue comment 4' }, true],
    ['gh issue list --search comment', false],
    ['echo gh issue comment', false],
    ['gh issue comment --help', false],
  ])('a command guard on %j: %s', (call, expected) => {
    expect(fires(policyOf(guard('{command: gh issue comment}')), call)).toBe(expected);
  });

  test('a command guard can need options, text and a script', () => {
    const policy = policyOf(guard('{command: [make -B, ./scripts/deploy.sh, python3 manage.py], regex: "(?i)prod"}'));
    expect(
      ['make -kB PROD', 'scripts/deploy.sh prod', 'py manage.py prod', 'make -b prod', 'make -B dev'].map((call) =>
        fires(policy, call),
      ),
    ).toEqual([true, true, true, false, false]);
  });

  test.each([
    [{ tool: 'write', path: 'src/a.php', added: 'var_dump($a);' }, true],
    [{ tool: 'edit', path: 'C:\\Users\\dev\\project\\A.PHP', removed: 'x', added: 'var_dump(1);' }, true],
    ["echo 'var_dump(1);' >> a.php", true],
    [{ tool: 'edit', path: 'a.php', removed: 'var_dump(1);\na', added: 'var_dump(1);\nb' }, false],
    [{ tool: 'write', path: 'old.php', added: 'var_dump(0);\nb' }, false],
    [{ tool: 'write', path: 'vendor/x/a.php', added: 'var_dump($a);' }, false],
    [{ tool: 'write', path: 'a.md', added: 'var_dump($a);' }, false],
    ['grep -rn "var_dump(" a.php', false],
  ])('a text guard on %j: %s', (call, expected) => {
    const policy = policyOf(guard('{writes: "*.php", except: vendor/, contains: "var_dump("}'));
    expect(fires(policy, call, diskWith({ 'old.php': 'var_dump(0);' }))).toBe(expected);
  });

  test.each([
    ['{reads: data/private/**}', 'head data/private/a.csv', 'head data/public/a.csv'],
    ['{reads: ~/diary/**}', 'cat ~/diary/a', 'cat diary/a'],
    ['{writes: ../api/**}', 'touch ../api/a', 'touch api/a'],
    ['{writes: /srv/**}', 'touch /srv/a', 'touch srv/a'],
    ['{deletes: migrations/*.sql}', 'git rm migrations/1.sql', 'touch migrations/1.sql'],
    ['{deletes: migrations/*.sql}', 'rm -r migrations', 'rm -r build'],
    ['{host: "*.prod.example"}', 'curl db.prod.example', 'curl db.dev.example'],
    [
      '{tool: mcp__slack__post_*}',
      { tool: 'mcp', server: 'slack', name: 'post_message' },
      { tool: 'mcp', server: 'slack', name: 'read' },
    ],
  ])('%s', (match, caught, left) => {
    const policy = policyOf(guard(match));
    expect([fires(policy, caught), fires(policy, left)]).toEqual([true, false]);
  });

  test('a wrong example is an error, and right ones become cases', () => {
    const wrong = policyOf(guard('{command: x}', { fires: '[y]', passes: '[x]' }));
    expect(exampleFindings(wrong).map(({ message }) => message)).toEqual([
      'The guard "mine" does not fire on its "fires" example "y".',
      'The guard "mine" fires on its "passes" example "x".',
    ]);
    const right = policyOf(guard('{command: x}', { passes: '[y, git reset --hard]' }));
    expect(exampleCases(right).map((row) => row.expect)).toEqual(['deny', 'allow', 'ask']);
  });

  test('a regular expression that would never finish is cut off, and the call is not waved through', () => {
    const policy = policyOf(guard('{command: x, regex: "^(a|aa)*$"}'));
    const { action, fired } = judge(`x ${'a'.repeat(200)}!`, policy);
    expect([action, fired[0].reason]).toEqual(['deny', expect.stringContaining('did not finish')]);
  });
});

describe('allow entries', () => {
  const policy = policyOf(`preset: strict
allow:
  - command: git clean -fd build
  - command: rm -rf dist/*
  - command: sudo apt-get install *
  - command: bash -c *
  - command: echo *
  - command: git push *
    guards: push
  - command: gh pr create *
  - path: ../notes/**
  - tool: gmail/send_*`);

  test.each([
    ['git clean -fd build', 'allow'],
    ['timeout 5 git clean -fd build && git status', 'allow'],
    ['rm -rf dist/old', 'allow'],
    ['sudo apt-get install -y jq', 'allow'],
    ['echo x > ../notes/a.md', 'allow'],
    [{ tool: 'mcp', server: 'gmail', name: 'send_message' }, 'allow'],
    ['git clean -fd build src', 'ask'],
    ['git clean -fd build && git reset --hard', 'ask'],
    ['git clean -fd build | xargs rm', 'ask'],
    ['sudo git clean -fd build', 'ask'],
    ['sudo apt-get install $(rm a.txt)', 'ask'],
    ['rm -rf dist/../src', 'ask'],
    ['cd .. && rm -rf dist/old', 'ask'],
    ["bash -c 'ls; rm a.txt'", 'ask'],
    ['echo x > .github/workflows/ci.yml', 'ask'],
    ['echo ci.yml > .github/workflows/ci.yml', 'ask'],
    ['git push --force-with-lease', 'ask'],
    ['gh pr create --fill', 'ask'],
    ['git push --force', 'deny'],
    ['echo $GITHUB_TOKEN', 'deny'],
  ])('%j: %s', (call, action) => expect(judge(call, policy).action).toBe(action));

  test('naming a guard that denies draws a warning and lifts nothing', () => {
    const { policy, findings } = compile('allow: [{command: git add ., guards: blind-staging}]');
    expect(findings).toMatchObject([{ severity: 'warning', code: 'idle-allow' }]);
    expect(judge('git add .', policy).action).toBe('deny');
  });
});

describe('loosening', () => {
  test.each([
    ['preset: strict', '', 'from strict to standard, which turns off: install, delete'],
    ['', 'guards: {secrets: ask}', '"secrets" goes from deny to ask'],
    ['guards: {push: deny}', '', '"push" goes from deny to off'],
    ['', 'fail-closed: false', 'no longer stopped'],
    ['', 'allow-hosts: [example.com]', 'sent to example.com'],
    ['', 'allow: [{command: rm *}]', '"rm *" is allowed'],
    ['allow: [{command: rm *, guards: delete}]', 'allow: [{command: rm *}]', '"rm *" is allowed'],
    ['', 'git-hooks: {secrets: false}', '"secrets" is switched off'],
    ['', 'default-branch: x', 'protected branch'],
    [guard('{command: x}'), '', '"mine" is removed'],
    [guard('{command: x}'), guard('{command: x y}'), 'matches differently'],
    ['gates: {test-command: npm test}', '', '"tests-before-commit" is switched off'],
    ['gates: {test-command: npm test}', 'gates: {test-command: "true"}', '"true" counts as running'],
    ['gates: {test-command: make}', 'gates: {test-command: make, ignore: [src/*]}', 'src/* need no test run'],
    ['gates: {test-command: make}', 'gates: {test-command: make, max-reminders: 1}', 'fewer times'],
    ['', 'gates: {verifier-commands: [rm]}', 'verifier may run "rm"'],
    ['capabilities: {deploy: {commands: [ship]}}', '', '"ship" no longer needs'],
    ['', 'capabilities: {deploy: {except: [vercel]}}', '"vercel" no longer needs'],
  ])('%j to %j', (before, after, sentence) => {
    expect(describeLoosening(policyOf(before), policyOf(after)).join('\n')).toContain(sentence);
    expect(describeLoosening(policyOf(after), policyOf(after))).toEqual([]);
  });

  test('tightening is not reported', () => {
    const loose = policyOf('guards: {secrets: ask}\nallow-hosts: [example.com]\nallow: [{command: rm *}]');
    expect(describeLoosening(loose, policyOf(`preset: strict\n${guard('{command: x}')}`))).toEqual([]);
  });
});

test.each([
  ['preset: strict\nallowHosts: [a.example.com]', 2, 'Did you mean "allow-hosts"'],
  ['allow:\n  - command: ls\n  - rm -rf dist', 3, '- command: rm -rf dist'],
  ['guards:\n  mine: {match: {command: ls}}', 2, 'under "custom-guards"'],
  ['custom-guards:\n  mine: {message: No., match: {command: ls}}', 2, 'examples: {fires'],
])('a wrong shape gets its line and the right shape: %j', (text, line, fix) => {
  expect(compile(text).findings).toMatchObject([{ line, fix: expect.stringContaining(fix) }]);
});
