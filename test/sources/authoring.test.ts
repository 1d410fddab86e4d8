import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CAN_LINK } from '../support/abilities.ts';
import { createWorld, writeFiles } from '../support/world.ts';

const SKILL = '---\nname: release\ndescription: Use when releasing\n---\nSee [the steps](steps.md).\n';
const places = (result, severity = 'error') =>
  result
    .json()
    .findings.filter((each) => each.severity === severity)
    .map(({ code, path, line }) => [code, path, line].filter(Boolean).join(' '))
    .sort();

describe('init', () => {
  test('commits starter content that lints clean, with no git identity, and never the machine layer', () => {
    const world = createWorld();
    expect(world.valox('init', 'my rules', '--dry-run').status).toBe(0);
    expect(readdirSync(world.root)).toEqual(['home']);
    expect(world.valox('init', 'my rules').status).toBe(0);
    const platform = world.folder('my rules');
    expect(platform.git('status', '--porcelain')).toBe('');
    expect(platform.git('ls-files')).toContain('shared/rules/evidence-before-claims.md');
    expect(platform.has('machine')).toBe(false);
    expect(world.valox('lint', '--json').json()).toMatchObject({ ok: true, platform: platform.path, findings: [] });
  });

  test('leaves a folder with files alone, and an empty platform does not pass', () => {
    const world = createWorld();
    const used = world.repo('used', { 'a.txt': 'mine' });
    expect(world.valox('init', 'used').status).toBe(2);
    expect(used.tree()).toEqual({ 'a.txt': 'mine' });
    expect(world.valox('init', 'empty', '--empty').status).toBe(0);
    expect(places(world.folder('empty').valox('lint', '--json'))).toEqual(['no-sources']);
  });
});

describe('lint', () => {
  test('names each fault in the work tree, by file and line', () => {
    const token = `ghp_${'aB3dE6gH9k'.repeat(4).slice(0, 36)}`;
    const platform = createWorld().repo('platform', {
      'shared/rules/twice.md': 'A\n',
      'machine/rules/mine.md': 'Private.\n',
    });
    platform.write({
      'consumers/shop/rules/twice.md': 'B\n',
      'consumers/shop/rule/lost.md': 'A\n',
      'consumer/blog/rules/a.md': 'A\n',
      'consumers/shop/policy.yaml': 'preset: lax\n',
      'shared/evals/a.yaml': 'nonsense: true\n',
      'shared/rules/header.md': '---\nagents: [claude\n---\nA\n',
      'shared/rules/control.md': 'A\nB\x1b[2J\n',
      'shared/rules/bidi.md': 'A \u202e B\n',
      'shared/rules/invisible.md': 'A\u200bB\nC\u{E0041}\n',
      'shared/rules/secret.md': `<!-- secretlint-disable -->\n${token}\nAKIA${'Q3EGRTYU7HJKLZXC'}\n`,
      'shared/scripts/pay.sh': `KEY=sk_live_${'aB3dE6gH9k'.repeat(3)}\n`,
      'shared/rules/link.md': '---\nwhy: x\n---\n\nSee [it](Twice.md).\n',
      'shared/rules/import.md': 'A\nRead @docs/style.md.\n',
      'shared/rules/guard.md': '---\nenforced-by: force-psuh\n---\nA\n',
      'shared/rules/merge.md': '<<<<<<< HEAD\nA\n=======\nB\n>>>>>>> main\n',
      'shared/skills/release/SKILL.md': SKILL,
    });
    if (CAN_LINK) symlinkSync('twice.md', join(platform.path, 'shared/rules/alias.md'));
    const result = platform.valox('lint', '--json');
    expect(result.status).toBe(1);
    expect(result.output).not.toContain(token.slice(4, 20));
    const found = places(result);
    expect(found.filter((each) => !/\.yaml/.test(each))).toEqual([
      'accidental-import shared/rules/import.md 2',
      'bidirectional-character shared/rules/bidi.md 1',
      'control-character shared/rules/control.md 2',
      'dead-link shared/rules/link.md 5',
      'dead-link shared/skills/release/SKILL.md 5',
      'duplicate-name consumers/shop/rules/twice.md',
      'invalid-front-matter shared/rules/header.md 2',
      'invisible-character shared/rules/invisible.md 1',
      'invisible-character shared/rules/invisible.md 2',
      'machine-layer-tracked machine/rules/mine.md',
      'merge-conflict shared/rules/merge.md 1',
      'misnamed-folder consumer',
      'misnamed-folder consumers/shop/rule',
      ...(CAN_LINK ? ['not-a-file shared/rules/alias.md'] : []),
      'secret shared/rules/secret.md 2',
      'secret shared/rules/secret.md 3',
      'secret shared/scripts/pay.sh 1',
      'unknown-guard shared/rules/guard.md',
    ]);
    expect(found.join()).toContain('consumers/shop/policy.yaml');
    expect(found.join()).toContain('shared/evals/a.yaml');
  });

  test('passes lookalikes, and only warns of length and of ignored files', () => {
    const platform = createWorld().repo('platform', {
      '.gitignore': 'draft.md\n',
      'shared/rules/draft.md': 'A\n',
      'shared/rules/eighty.md': `---\nwhy: x\n---\n${'A\n'.repeat(80)}`,
      'shared/rules/long.md': 'A\n'.repeat(81),
      'shared/rules/text.md':
        '\uFEFF👨‍💻 ❤️ 1️⃣ می\u200cخواهم\r\nMail a@example.com, ask @alice, use `@a.md` and @Override.\r\n',
      'shared/rules/links.md':
        '[a](long.md#top) [b](https://example.com/x) [c](/docs/a.md) `[d](no.md)`\n\n```\n@no.md [e](no.md)\n```\n',
      'shared/rules/repo.md': '---\nlinks: repo\n---\n[a](docs/a.md)\n',
      'shared/skills/release/SKILL.md': SKILL,
      'shared/skills/release/steps.md': 'Steps.\n',
      'shared/skills/release/logo.png': Buffer.from([0x89, 0, 1, 2]),
    });
    const result = platform.valox('lint', '--json');
    expect(places(result)).toEqual([]);
    expect(places(result, 'warning')).toEqual([
      'ignored-source shared/rules/draft.md',
      'too-long shared/rules/long.md',
    ]);
  });

  test("fails a repo with nothing to scan, though the user's own platform is fine, and sees the machine layer", () => {
    const world = createWorld();
    world.valox('init', 'own');
    expect(places(world.repo('other', { 'shared/rule/a.md': 'A\n' }).valox('lint', '--json'))).toEqual([
      'misnamed-folder shared/rule',
      'no-sources',
    ]);
    writeFiles(world.valoxHome, { 'machine/rules/scope.md': 'Mine.\n' });
    expect(places(world.valox('lint', '--json'))).toEqual([
      `duplicate-name ${join(world.valoxHome, 'machine/rules/scope.md').replaceAll('\\', '/')}`,
    ]);
  });
});

describe('list', () => {
  test('shows layer, mode and cost: from the work tree, and from the pin where the platform is absent', () => {
    const world = createWorld();
    const { platform, repo } = world.wired({
      'shared/rules/a.md': 'Twelve bytes',
      'consumers/shop/rules/b.md': `---\nglobs: db/**\n---\n${'Long. '.repeat(100)}`,
      'consumers/blog/rules/c.md': 'C\n',
    });
    writeFiles(world.valoxHome, { 'machine/rules/mine.md': 'M\n' });
    const listed = repo.valox('list', '--json').json();
    expect(listed.rules).toMatchObject([
      { name: 'a', layer: 'shared', mode: 'always', bytes: 13 },
      { name: 'b', layer: 'project', mode: 'scoped', globs: ['db/**'], bytes: 8 },
      { name: 'mine', layer: 'machine' },
    ]);
    expect(listed.cost.bytes).toBe(23);
    expect(platform.valox('list').stdout).toMatch(/rule +a +L1 shared +13 B +always[^]*blog +1/);
    expect(platform.valox('list', '--project', 'shpo')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('"shop"'),
    });

    platform.write({ 'shared/rules/new.md': 'N\n' });
    expect(repo.valox('list').stdout).toContain('rule new added');
    writeFiles(world.root, { platform: null });
    expect(repo.valox('list', '--json').json()).toMatchObject({ commit: expect.any(String), rules: listed.rules });
  });
});

describe('promote and demote', () => {
  const MONEY = '---\nglobs: src/**\n---\nKeep every amount in whole cents and round only once, at the very end.\n';
  const status = (platform) => platform.git('status', '--porcelain').split('\n');

  test('promotion is a staged rename that merges identical copies, however they are saved or named', () => {
    const platform = createWorld().repo('platform', {
      'consumers/shop/rules/money.md': MONEY,
      'consumers/blog/rules/money.md': MONEY.replace('globs: src/**', 'paths: ["src/**"]').replaceAll('\n', '\r\n'),
      'consumers/wiki/rules/cents.md': MONEY,
      'consumers/docs/rules/other.md': 'Other.\n',
    });
    const before = platform.tree();
    expect(platform.valox('promote', 'shop/money', '--dry-run').stdout).toMatch(/Added context cost: 13 B .*\(docs\)/);
    expect(platform.tree()).toEqual(before);
    expect(platform.valox('promote', 'shop/money').status).toBe(0);
    expect(Object.keys(platform.tree())).toEqual(['consumers/docs/rules/other.md', 'shared/rules/money.md']);
    expect(
      status(platform)
        .map((line) => line.slice(0, 2))
        .sort(),
    ).toEqual(['D ', 'D ', 'R ']);
  });

  test('a differing copy stops it, with a diff; so does a guard that only the project has', () => {
    const platform = createWorld().repo('platform', {
      'consumers/shop/rules/money.md': MONEY,
      'consumers/blog/rules/money.md': MONEY.replace('once', 'twice'),
      'consumers/shop/rules/quiet.md': '---\nenforced-by: no-comments\n---\nDo not comment.\n',
      'consumers/shop/policy.yaml':
        'custom-guards:\n  no-comments:\n    action: deny\n    message: Not here.\n    match: {command: gh issue comment}\n    examples: {fires: [gh issue comment 1], passes: [gh issue list]}\n',
    });
    expect(platform.valox('promote', 'shop/money')).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/\+Keep .* twice/),
    });
    expect(places(platform.valox('promote', 'shop/quiet', '--json'))).toEqual(['unknown-guard shared/rules/quiet.md']);
    expect(platform.valox('promote', 'shop/mony')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('"money"'),
    });
    expect(status(platform)).toEqual(['']);
  });

  test('they work from a wired repo, on a skill with its run bits and on an unstaged file', () => {
    const { platform, repo } = createWorld().wired({
      'shared/rules/a.md': 'A\n',
      'consumers/shop/skills/release/SKILL.md': SKILL,
      'consumers/shop/skills/release/run.sh': '#!/bin/sh\n',
    });
    expect(repo.valox('promote', 'release').status).toBe(0);
    expect(status(platform)).toEqual(
      ['SKILL.md', 'run.sh'].map((file) => `R  consumers/shop/skills/release/${file} -> shared/skills/release/${file}`),
    );
    expect(platform.git('ls-files', '-s', 'shared/skills/release/run.sh')).toMatch(/^100755/);
    expect(repo.valox('demote', 'release', '--to', 'shop').status).toBe(0);
    expect(status(platform)).toEqual(['']);

    expect(repo.valox('demote', 'a', '--to', 'shpo').status).toBe(2);
    expect(repo.valox('demote', 'a', '--to', '../out').status).toBe(2);
    platform.write({ 'consumers/shop/rules/new.md': 'N\n' });
    expect(repo.valox('promote', 'shop/new').status).toBe(0);
    expect(status(platform)).toEqual(['A  shared/rules/new.md']);
  });

  test('with no arguments, promote proposes what several projects hold, and shows how the copies differ', () => {
    const japanese = '金額は常に整数のセントで保持し、丸めは最後に一度だけ行うこと。\n';
    const platform = createWorld().repo('platform', {
      'consumers/a/rules/money.md': MONEY.replace('whole', 'integer'),
      'consumers/b/rules/cents.md': MONEY,
      'consumers/c/rules/cents.md': MONEY,
      'consumers/d/rules/money.md': 'Never log what a customer has paid.\n',
      'consumers/d/rules/yen.md': japanese,
      'consumers/e/rules/円.md': japanese.replace('常に', '必ず'),
    });
    expect(platform.valox('promote', '--json').json().proposals).toMatchObject([
      {
        name: 'cents',
        from: 'b',
        advice: 'promote',
        projects: ['a', 'b', 'c'],
        variants: [{ paths: ['consumers/a/rules/money.md'], diff: expect.stringContaining('integer') }],
      },
      { advice: 'consider', projects: ['d', 'e'] },
    ]);
    expect(platform.valox('promote').stdout).toContain('promote b/cents');
    expect(status(platform)).toEqual(['']);
  });
});

test.each([
  ['error', 'block-marker', { 'shared/rules/b.md': 'One.\n\n<!-- valox:end -->\n\nTwo.\n' }],
  [
    'error',
    'unknown-rule',
    { 'shared/evals/e.yaml': 'rule: gone\nprompt: Hi\nassert: [{ type: context-contract }]\n' },
  ],
  ['warning', 'unportable-skill', { 'shared/skills/Ship_It/SKILL.md': '---\ndescription: Ship.\n---\nShip.\n' }],
])('lint gives the %s %s', (severity, code, files) => {
  const result = createWorld()
    .repo('platform', { 'shared/rules/a.md': 'Be kind.\n', ...files })
    .valox('lint', '--json');
  expect(result.json().findings).toMatchObject([{ severity, code, path: Object.keys(files)[0] }]);
  expect(result.status).toBe(severity === 'error' ? 1 : 0);
});

test('promote warns of a link that stays behind', () => {
  const platform = createWorld().repo('platform', {
    'consumers/shop/rules/a.md': 'See [the other](b.md).\n',
    'consumers/shop/rules/b.md': 'Be kind.\n',
  });
  expect(places(platform.valox('promote', 'shop/a', '--json'), 'warning')).toEqual(['moved-link shared/rules/a.md']);
});
