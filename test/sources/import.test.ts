import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { withoutLinkPaths } from '../../core/formats/links.ts';
import { hasRunBit } from '../../host/git/run-bits.ts';
import { CAN_LINK, HAS_RUN_BITS } from '../support/abilities.ts';
import { createWorld, PUBLIC_DATA, readTree } from '../support/world.ts';

const mdc = (header, body) => `---\n${header}\n---\n${body}\n`;

function setUp(files, sources = {}) {
  const world = createWorld();
  const platform = world.repo('platform', { 'valox.yaml': 'version: 1\n', ...sources });
  const repo = world.repo('shop é', files);
  const run = (...args) => repo.valox('import', '--source', platform.path, '--json', ...args);
  const bring = (...args) => run('--project', 'shop', ...args);
  /** Each rule's scope, or its mode when it has none. */
  const scopes = () =>
    Object.fromEntries(
      platform
        .valox('list', '--project', 'shop', '--json')
        .json()
        .rules.map(({ name, mode, globs }) => [name, globs.join(' ') || mode]),
    );
  const wire = (...args) => {
    platform.commit();
    expect(repo.valox('install', '--source', platform.path, '--project', 'shop', ...args)).toMatchObject({ status: 0 });
    repo.commit();
  };
  return { world, platform, repo, run, bring, scopes, wire };
}

const codes = (result) =>
  result
    .json()
    .findings.map(({ code, path }) => `${code} ${path}`)
    .sort();

describe('import', () => {
  test("keeps the scope of every tool's files, and adds nothing the second time", () => {
    const { platform, repo, bring, scopes } = setUp({
      'CLAUDE.md': Buffer.from('\uFEFF# 規約\r\n\r\n@docs/style.md\r\n', 'utf16le'),
      'docs/style.md': 'Style.\n',
      'AGENTS.md': '---\nA line across the page, then text.\n',
      'web/[id]/AGENTS.md': 'Web.\n',
      'web/.cursor/rules/css.mdc': mdc('globs: *.css', 'CSS.'),
      '.cursorrules': '{ "json": true }\n',
      '.claude/rules/team/api.md': mdc('paths:\n  - "api/**"\nalwaysApply: true', 'API.'),
      '.cursor/rules/api.mdc': mdc('description: API\nglobs: api/**\nalwaysApply: false', 'API.'),
      '.cursor/rules/braces.mdc': `\uFEFF${mdc('description: This: that\nglobs: **/*.{ts,tsx},*.md\nowner: web', 'Braces.')}`,
      '.cursor/rules/always.mdc': mdc('description:\nglobs:\nalwaysApply: true', 'Always.'),
      '.cursor/rules/asked.mdc': mdc('description: When deploying\nalwaysApply: false', 'Asked.'),
      '.cursor/rules/manual.mdc': 'Manual.\n',
      '.grok/rules/grok.md': 'Grok, see [the style](docs/style.md).\n',
      '.github/copilot-instructions.md': 'Copilot.\n',
      '.github/instructions/cs.instructions.md': mdc("applyTo: '**/*.cs'", 'C#.'),
      '.github/instructions/attached.instructions.md': 'Attached by hand.\n',
      '.claude/skills/ship/SKILL.md': mdc('name: ship\ndescription: Check this: then that', 'Ship.'),
      '.claude/skills/ship/run.sh': '#!/bin/sh\n',
      '.claude/skills/ship/AGENTS.md': 'Part of the skill.\n',
      'README.md': 'Not a rule.\n',
    });
    const [originals, empty] = [repo.tree(), platform.tree()];
    expect(bring('--dry-run').json().imported).toHaveLength(17);
    expect(platform.tree()).toEqual(empty);

    expect(bring().json()).toMatchObject({ ok: true, findings: [] });
    expect(scopes()).toEqual({
      'claude-instructions': 'always',
      style: 'always',
      'agents-instructions': 'always',
      'web-id-agents-instructions': 'web/\\[id\\]/**',
      'web-css': 'web/**/*.css',
      cursorrules: 'always',
      api: 'api/**',
      braces: '**/*.{ts,tsx} *.md',
      always: 'always',
      asked: 'on-request',
      manual: 'on-request',
      grok: 'always',
      'copilot-instructions': 'always',
      cs: '**/*.cs',
      attached: 'on-request',
    });
    expect(platform.read('consumers/shop/rules/claude-instructions.md')).toMatch(
      /^---\nagents:\n  - claude\n[^#]*# 規約\n$/,
    );
    expect(platform.read('consumers/shop/rules/agents-instructions.md')).toContain('\n---\nA line across');
    expect(platform.read('consumers/shop/rules/braces.md')).toMatch(/description: "This: that"[^]*# owner: "web"/);
    expect(hasRunBit(platform.path, 'consumers/shop/skills/ship/run.sh', HAS_RUN_BITS)).toBe(true);
    expect(platform.valox('lint', '--json').json().findings).toEqual([]);

    const once = platform.tree();
    expect(bring().status).toBe(0);
    expect([platform.tree(), repo.tree()]).toEqual([once, originals]);
  });

  test('takes the sources of rulesync and ruler, and of what they generated only the hand-written part', () => {
    const { platform, bring, scopes } = setUp({
      '.rulesync/rules/overview.md': mdc('root: true\ntargets: ["*"]\nglobs: ["**/*"]', 'Overview.'),
      '.rulesync/rules/tests.md': mdc('targets: ["claudecode", "codexcli"]\nglobs: ["**/*.test.ts"]', 'Tests.'),
      '.rulesync/rules/deploy.md': mdc('cursor:\n  alwaysApply: false\n  description: When deploying', 'Deploy.'),
      '.rulesync/rules/mine.md': mdc('localRoot: true', 'Private.'),
      '.rulesync/commands/review.md': 'A command.\n',
      '.ruler/AGENTS.md': 'Ruler.\n',
      'CLAUDE.md': 'Overview.\n',
      'AGENTS.md': '<!-- Generated by Ruler -->\n\n<!-- Source: .ruler/AGENTS.md -->\n\nRuler.\n\nAdded by hand.\n',
    });
    expect(codes(bring())).toEqual(['name-taken AGENTS.md', 'not-imported .rulesync/commands']);
    expect(scopes()).toEqual({
      overview: 'always',
      tests: '**/*.test.ts',
      deploy: 'on-request',
      'agents-instructions': 'always',
      'agents-instructions-2': 'always',
    });
    expect(platform.read('consumers/shop/rules/tests.md')).toContain('agents:\n  - claude\n  - codex');
    expect(platform.read('consumers/shop/rules/agents-instructions-2.md')).toBe('Added by hand.\n');
  });

  test('names each bad file, exits 1, and imports the rest', () => {
    const { repo, bring, scopes } = setUp({
      '.cursor/rules/code.mdc': "---js\n{ a: require('fs').writeFileSync('ran', '') }\n---\nA\n",
      '.cursor/rules/open.mdc': '---\nglobs: a/*\nA\n',
      '.cursor/rules/binary.mdc': Buffer.from([1, 0, 2]),
      '.cursor/rules/good.mdc': mdc('globs: a/*', 'Good.'),
    });
    const result = bring('.', 'missing.md');
    expect(result.status).toBe(1);
    expect(codes(result)).toEqual([
      'encoding .cursor/rules/binary.mdc',
      'invalid-front-matter .cursor/rules/code.mdc',
      'invalid-front-matter .cursor/rules/open.mdc',
      'not-found missing.md',
    ]);
    expect(scopes()).toEqual({ good: 'a/*' });
    expect(repo.has('ran')).toBe(false);
  });

  test.runIf(CAN_LINK)(
    'reads a linked file once, and leaves private files, outside links and nested repos alone',
    () => {
      const { world, repo, bring, scopes } = setUp({
        'CLAUDE.md': 'Once.\n',
        'AGENTS.md': 'CLAUDE.md',
        'CLAUDE.local.md': 'Private.\n',
        '.gitignore': '.cursor/\n',
        '.cursor/rules/a.mdc': 'Ignored.\n',
        '.github/a': '',
      });
      world.repo('shop é/vendor', { 'AGENTS.md': 'Theirs.\n' });
      world.folder('outside').write({ 'notes.md': 'Outside.\n' });
      symlinkSync('../CLAUDE.md', join(repo.path, '.github/copilot-instructions.md'));
      symlinkSync('../outside/notes.md', join(repo.path, '.cursorrules'));
      expect(codes(bring())).toEqual([
        'not-imported .cursor',
        'not-imported .cursorrules',
        'not-imported CLAUDE.local.md',
      ]);
      expect(scopes()).toEqual({ 'claude-instructions': 'always' });
      expect(codes(bring('.cursor'))).toEqual([]);
      expect(scopes().a).toBe('on-request');
    },
  );

  test('never overwrites a source, and never puts a name in two layers', () => {
    const text = 'Run the whole test suite before every commit, and say what failed.';
    const { platform, run, bring } = setUp(
      { '.claude/rules/tests.md': text, 'notes.md': 'Notes.\n' },
      { 'shared/rules/Tests.md': text.replace('whole', 'full'), 'consumers/blog/rules/notes.md': 'Other.\n' },
    );
    expect(bring().json().findings).toMatchObject([
      { code: 'name-taken', diff: expect.stringContaining('+Run the whole') },
    ]);
    expect(run('notes.md', '--shared').json().imported).toMatchObject([
      { to: 'shared/rules/notes-2.md', status: 'renamed' },
    ]);
    expect(codes(run('--shared'))).toEqual(['held-by-project .claude/rules/tests.md']);
    expect(platform.git('diff')).toBe('');
    expect(platform.valox('lint').status).toBe(0);
  });

  test('needs a destination inside the platform, and something to import', () => {
    const { run, bring } = setUp({ 'README.md': 'A\n' });
    expect([run().status, run('--project', '../out').status, bring().status]).toEqual([2, 2, 1]);
  });

  test('splits at headings, outside code, losing no line', () => {
    const sections = [
      '# Shop\n\nIntro.\n',
      '## Tests\n\n```sh\n## not a heading\n```\n\n### Unit\n\nA.\n',
      '## 金額\n\nB.\n',
    ];
    const { platform, bring } = setUp({ 'CLAUDE.md': sections.join('\n') });
    expect(
      bring('--split')
        .json()
        .imported.map(({ to }) => platform.read(to)),
    ).toEqual(sections);
    expect(
      bring()
        .json()
        .imported.map(({ name, status }) => `${name} ${status}`),
    ).toEqual(['shop present', 'tests present', '金額 present']);
  });

  test('across a folder of repos, proposes the rules that they share', () => {
    const { world, platform } = setUp({});
    const git = '## Git\n\nNever force-push a branch that someone else may have fetched, and keep commits small.\n';
    world.repo('code/a', { 'CLAUDE.md': `## Stack\n\nRust.\n\n${git}` });
    world.repo('code/b', { 'AGENTS.md': `${git}\n## Deploy\n\nFridays.\n` });
    world.repo('code/c', { '.claude/rules/vcs.md': git.replace('small', 'tiny') });
    const proposal = {
      name: 'git',
      advice: 'promote',
      projects: ['a', 'b', 'c'],
      variants: [{ diff: expect.stringContaining('tiny') }],
    };
    const bring = (...args) =>
      world.valox('import', 'code', '--split', '--source', platform.path, '--json', ...args).json().proposals;
    expect(bring('--project', 'all', '--dry-run')).toMatchObject([proposal]);
    expect(bring('--each')).toMatchObject([proposal]);
    expect(platform.valox('promote', 'a/git', '--json').json().merged).toEqual(['consumers/b/rules/git.md']);
  });

  test("removes originals only once the pin delivers them, and never takes Valox's output back in", () => {
    const { world, platform, repo, bring, wire } = setUp(
      {
        'CLAUDE.md': '@AGENTS.md\n',
        'AGENTS.md': '# One\n\nFirst.\n\n# Two\n\nSecond.\n',
        '.cursor/rules/css.mdc': mdc('globs: *.css', 'CSS.'),
        '.cursor/rules/later.mdc': mdc('globs: *.go', 'Go.'),
        '.cursor/skills/ship/SKILL.md': mdc('name: ship\ndescription: Use to ship', 'Ship.'),
        '.github/copilot-instructions.md': 'Copilot.\n',
      },
      { 'shared/rules/base.md': 'Base.\n' },
    );
    const before = repo.tree();
    expect(bring('--split', '--remove-originals').json().removed).toEqual([]);
    expect([repo.tree(), platform.git('status', '--porcelain')]).toEqual([before, '']);

    bring('--split');
    wire();
    const wired = repo.tree();
    expect(bring('--remove-originals', '--dry-run').json().removed).toHaveLength(5);
    expect(repo.tree()).toEqual(wired);
    expect(platform.git('status', '--porcelain')).toBe('');

    repo.write({ '.cursor/rules/later.mdc': mdc('globs: *.go', 'Go.\nEdited since.') });
    const kept = codes(bring('--remove-originals')).filter((code) => code.startsWith('original-kept'));
    expect(kept).toEqual(['original-kept .cursor/rules/later.mdc', 'original-kept .github/copilot-instructions.md']);
    expect(['CLAUDE.md', '.cursor/rules/css.mdc', '.cursor/skills'].filter(repo.has)).toEqual([]);
    expect(repo.read('AGENTS.md').split('First.')).toHaveLength(2);
    expect(
      repo
        .valox('check', '--json')
        .json()
        .findings.filter(({ message }) => !message.includes('later')),
    ).toEqual([]);
    expect(Object.values(readTree(join(world.valoxHome, 'backups')))).toContain(wired['AGENTS.md']);
  });
});

const RULE_FILES = join(PUBLIC_DATA, 'rule-files');

describe.skipIf(!existsSync(RULE_FILES))('the public rule files', () => {
  test('are imported and rendered with all their text and scope', () => {
    const { platform, repo, bring, wire } = setUp({ 'README.md': '# Shop\n' });
    const { ok, imported, skipped } = bring(RULE_FILES).json();
    expect(ok).toBe(true);
    expect(imported).toHaveLength(37);
    expect(skipped.map(({ reason }) => reason)).toEqual(['empty', 'link', 'pointer']);

    // Together they are far past Codex's cut.
    expect(
      platform
        .valox('lint', '--json')
        .json()
        .findings.map(({ code }) => code),
    ).toContain('codex-cut');
    wire('--agents', 'cursor');
    expect(repo.valox('check').status).toBe(0);
    const rendered = Object.keys(repo.tree()).filter((path) => !path.startsWith('.valox'));
    for (const { from, kind, name, mode } of imported) {
      const [, header = '', body] = /^(?:---\n([^]*?)\n---\n)?([^]*)$/.exec(readFileSync(from, 'utf8'));
      const path = rendered.find((each) => each.endsWith(kind === 'skills' ? `/${name}/SKILL.md` : `/${name}.mdc`));
      const text = repo.read(path ?? 'AGENTS.md');
      expect(withoutLinkPaths(text), from).toContain(withoutLinkPaths(body.trim()));
      const written = /^(?:globs|paths|applyTo):(.*(?:\n +-.*)*)/m.exec(header)?.[1] ?? '';
      const globs = (written.replace(/^ +- /gm, '').match(/(?:\{.*?\}|[^\s,"'[\]])+/g) ?? []).flatMap((glob) => {
        const [, start, choices = '', end] = /^([^{]*)(?:\{(.*)\})?(.*)$/.exec(glob);
        return choices.split(',').map((choice) => start + choice + end);
      });
      if (globs.length > 0) expect(text, from).toContain(`\nglobs: ${globs.join()}\n`);
      else if (kind === 'rules') expect(mode, from).toBe(from.endsWith('.instructions.md') ? 'on-request' : 'always');
    }
  });
});

test('a file that would not read back the same is named, and not written', () => {
  const world = createWorld();
  const platform = world.repo('platform', { 'shared/rules/a.md': 'Be kind.\n' });
  // On one line these fit in front matter, and as a list they do not.
  const globs = Array.from({ length: 4000 }, (_, number) => `d${number}/*`).join(',');
  const repo = world.repo('shop', { '.cursor/rules/wide.mdc': `---\nglobs: ${globs}\n---\nTake care.\n` });
  const result = platform.valox('import', repo.path, '--project', 'shop', '--json');
  expect([result.status, result.json().findings.map(({ code }) => code)]).toEqual([1, ['not-representable']]);
  expect(platform.git('status', '--porcelain')).toBe('');
});
