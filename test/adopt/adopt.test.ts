import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { GIT_KEEPS_LINKS } from '../support/abilities.ts';
import { createFleet, GIT, heads, PYTHON, skill, told } from './support.ts';

const page = (name, ...sections) =>
  [`# ${name}\n`, `## Commands\n\n- make ${name}\n`, ...sections, `## Deploys\n\nOnly ${name} knows.\n`].join('\n');
const TOOLS = {
  'pyproject.toml': '',
  '.claude/commands/ship.md': 'Ship $ARGUMENTS now.\n',
  '.claude/agents/critic.md': '---\nname: critic\ndescription: Reviews\ntools: Read\n---\nNever edit.\n',
  '.claude/skills/notes/SKILL.md': skill('notes'),
  '.claude/skills/notes/run.sh': '#!/bin/sh\necho noted\n',
  '.cursor/rules/sql.mdc': '---\nglobs: **/*.sql\n---\nName every constraint.\n',
};
const servers = (own) =>
  `${JSON.stringify({ mcpServers: { docs: { command: 'npx', args: ['docs-mcp'] }, [own]: { command: own } } }, null, 2)}\n`;

describe('a fleet with pasted rules', () => {
  let fleet, before, plan, result;
  beforeAll(() => {
    fleet = createFleet({
      api: { 'CLAUDE.md': page('api', GIT, PYTHON), ...TOOLS, '.mcp.json': servers('api') },
      etl: {
        'CLAUDE.md': `\uFEFF${page('etl', PYTHON, `${GIT}- Sign every commit.\n`)}`.replaceAll('\n', '\r\n'),
        ...TOOLS,
        '.mcp.json': servers('etl'),
      },
      web: { 'AGENTS.md': page('web', GIT), 'CLAUDE.md': '@AGENTS.md\n' },
      docs: { 'AGENTS.md': page('docs', GIT.replace('all tests', 'the tests')) },
      dirty: { 'CLAUDE.md': page('dirty', GIT) },
    });
    fleet.repos.dirty.write({ 'CLAUDE.md': 'Half written.\n' });
    before = Object.values(fleet.repos).map((repo) => told(repo));
    const untouched = heads(Object.values(fleet.repos));
    plan = fleet.adopt();
    expect([heads(Object.values(fleet.repos)), fleet.platform.has('.')]).toEqual([untouched, false]);
    result = fleet.adopt('--yes');
  });

  test('with no terminal and no --yes it only prints the plan', () => {
    expect(plan.stdout).toMatch(
      /^Would move 4 repos[^]*To be shared:[^]*Nothing was changed\. To go ahead:\s+.* adopt code --source rules --yes/,
    );
  });

  test('every agent is told what it was told before, and each repo is committed and passes its check', () => {
    expect(Object.values(fleet.repos).map((repo) => told(repo))).toEqual(before);
    for (const repo of ['api', 'etl', 'web', 'docs'].map((name) => fleet.repos[name])) {
      expect(repo.git('status', '--porcelain', '--branch')).toBe('## valox-adopt');
      expect(repo.vendored('check').output).toMatch(/^PASS/m);
    }
    expect(fleet.repos.api.has('.agents/skills')).toBe(false);
  });

  test('each shared thing has one home and keeps its kind, and the starter stays out', () => {
    expect(fleet.platform.git('ls-files', 'shared', 'groups').split('\n')).toEqual([
      'groups/python/agents/critic.md',
      'groups/python/mcp/docs.yaml',
      'groups/python/rules/python.md',
      'groups/python/rules/sql.md',
      'groups/python/skills/notes/SKILL.md',
      'groups/python/skills/notes/run.sh',
      'groups/python/skills/ship/SKILL.md',
      'shared/policy.yaml',
      'shared/rules/git.md',
    ]);
    expect(fleet.platform.git('ls-files', '-s', 'groups/python/skills/notes/run.sh')).toMatch(/^100755/);
    expect(fleet.platform.read('groups/python/skills/ship/SKILL.md')).toContain('disable-model-invocation: true');
    expect(Object.keys(JSON.parse(fleet.repos.api.read('.mcp.json')).mcpServers).sort()).toEqual(['api', 'docs']);
    expect([fleet.platform.git('status', '--porcelain'), fleet.platform.valox('lint').status]).toEqual(['', 0]);
  });

  test("a repo's own facts and added lines stay, in their order and their bytes", () => {
    expect(fleet.repos.api.read('CLAUDE.md')).toBe(page('api'));
    expect(fleet.repos.etl.read('CLAUDE.md')).toBe(
      `\uFEFF${page('etl', '## Git\n\n- Sign every commit.\n')}`.replaceAll('\n', '\r\n'),
    );
  });

  test('it ends with one screen, which names what was left and skipped', () => {
    expect(result.status).toBe(1);
    expect(result.stdout.split('\n').length).toBeLessThan(36);
    expect(
      result.stdout.split('\n').filter((line) => line.length > 80 && !/^ {4}\S*[/\\]|^ {4}node /.test(line)),
    ).toEqual([]);
    expect(result.stdout).toMatch(/rules\/git +differs in docs\n/);
    expect(result.stdout).toContain('dirty: CLAUDE.md has uncommitted changes.');
    expect(result.stdout).toMatch(/Codex +\d+ B -> \d+ B/);
    expect(result.stdout).toContain('adopt code --source rules --yes --settle rules/git');
  });

  test('a second run changes nothing; a mended repo, a settled drift and the other agents follow later', () => {
    const all = [fleet.platform, ...Object.values(fleet.repos)];
    const settled = heads(all);
    expect(fleet.adopt('--yes').stdout).toMatch(/^No repo was changed/);
    expect(heads(all)).toEqual(settled);
    expect(fleet.adopt('--yes', '--settle', 'rules/gti').stderr).toContain('Did you mean "rules/git"?');

    fleet.repos.dirty.git('checkout', '.');
    const later = fleet.adopt('--yes', '--settle', 'rules/git', '--every-agent', '--json');
    expect(later.json()).toMatchObject({ apart: [] });
    expect(later.status).toBe(0);
    for (const repo of Object.values(fleet.repos))
      expect(told(repo).codex).toContain('- Run all tests before you commit.');
    expect(fleet.repos.docs.read('AGENTS.md')).not.toContain('the tests');
    expect(told(fleet.repos.dirty).claude.join()).not.toContain('ruff');
  });
});

test('awkward repos are wired, and their agents are told the same', () => {
  const long = `# Big\n\n${Array.from({ length: 640 }, (_, line) => `Fact number ${line} about this very large repo, at length.`).join('\n')}\n`;
  const fleet = createFleet({
    emptied: { 'CLAUDE.md': GIT, 'AGENTS.md': 'For Codex alone.\n' },
    linked: { 'AGENTS.md': GIT, 'web/AGENTS.md': GIT },
    full: { 'AGENTS.md': `${GIT}\n${long}` },
    ignoring: { 'CLAUDE.md': `# Mine\n\n${GIT}`, '.gitignore': '.claude/\n.cursor\n*.json\n' },
    bare: { 'README.md': 'Nothing for agents.\n' },
  });
  const { emptied, linked, full, ignoring } = fleet.repos;
  if (GIT_KEEPS_LINKS) symlinkSync('AGENTS.md', join(linked.path, 'CLAUDE.md'));
  linked.commit();
  ignoring.write({ '.claude/settings.local.json': '{}', '.claude/notes.md': 'Private.', 'data.json': '{}' });
  const before = Object.values(fleet.repos).map((repo) => told(repo));

  const { status, output } = fleet.adopt('--yes', '--commit');
  expect({ status, output }).toMatchObject({
    status: 0,
    output: expect.stringContaining('full: AGENTS.md stays whole'),
  });
  expect(Object.values(fleet.repos).map((repo) => told(repo))).toEqual(before);
  for (const repo of Object.values(fleet.repos))
    expect([repo.git('status', '--porcelain', '--branch'), repo.vendored('check').status]).toEqual(['## main', 0]);
  expect([emptied.read('CLAUDE.md'), linked.read('web/AGENTS.md'), full.read('AGENTS.md')]).toEqual([
    '## Git\n',
    GIT,
    `${GIT}\n${long}`,
  ]);
  expect(ignoring.git('ls-files', '.claude/settings*', '.claude/notes.md', 'data.json')).toBe('.claude/settings.json');
});

test("the starter is added when asked for, and a repo's own skill keeps its name", () => {
  const fleet = createFleet({
    one: {
      '.claude/skills/verify/SKILL.md': skill('verify', 'My own way.'),
      '.claude/skills/pr/SKILL.md': skill('pr', 'Our way.'),
    },
    two: { '.claude/skills/pr/SKILL.md': skill('pr', 'Our way.') },
  });
  expect(fleet.adopt('--yes', '--take-shared').status).toBe(0);
  const { one, two } = fleet.repos;
  expect(one.read('.claude/skills/verify/SKILL.md')).toContain('My own way.');
  expect(two.read('.claude/skills/verify/SKILL.md')).toBe(fleet.platform.read('shared/skills/verify/SKILL.md'));
  expect(two.read('.claude/skills/pr/SKILL.md')).toContain('Our way.');
  expect(two.has('.claude/rules/valox/scope.md')).toBe(true);
});

test("in a platform that others use, nobody gains another's rule, and a secret stays out", () => {
  const secret = `## Access\n\nUse the token ghp_${'a1B2c3D4e5F6'.repeat(3)} for the registry.\n`;
  const fleet = createFleet({
    one: { 'CLAUDE.md': `${GIT}\n${PYTHON}\n${secret}` },
    two: { 'CLAUDE.md': `${PYTHON}\n${secret}` },
  });
  fleet.world.repo('rules', {
    'valox.yaml': 'version: 1\n',
    'shared/policy.yaml': 'preset: standard\n',
    'shared/rules/vcs.md': GIT,
    'consumers/other/rules/a.md': 'Theirs.\n',
  });
  const before = Object.values(fleet.repos).map((repo) => told(repo));
  const { shared, repos } = fleet.adopt('--yes', '--json').json();
  expect(shared.map(({ path }) => path)).toEqual(['shared/rules/vcs.md', 'groups/python/rules/python.md']);
  expect(repos).toMatchObject([{ result: 'adopted' }, { result: 'adopted', declined: ['rules/vcs'] }]);
  expect(Object.values(fleet.repos).map((repo) => told(repo))).toEqual(before);
  expect(JSON.stringify(fleet.platform.tree())).not.toContain('ghp_');
});
