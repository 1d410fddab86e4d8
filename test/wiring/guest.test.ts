// Packing, ignore patterns, attributes, Git LFS and CI. The formatters and linters are in guest-tools.sweep.test.ts.
import { delimiter, dirname } from 'node:path';
import { describe, expect, test } from 'vitest';
import { runsGate } from '../../core/repo/ci-gate.ts';
import { currentComputer } from '../../host/computer.ts';
import { planLaunch } from '../../host/process/launch.ts';
import { toolPath } from '../support/tools.ts';
import { createWorld } from '../support/world.ts';

const SKILL = '---\nname: dist\ndescription: Packs a release\n---\nPack it.\n';
const SOURCES = {
  'shared/rules/scope.md': '# Scope\n\nStay in scope.\n',
  'shared/skills/dist/SKILL.md': SKILL,
  'shared/skills/dist/lib/logo.png': Buffer.from([0x89, 0x50, 0, 1]),
};
const world = createWorld();
const platform = world.repo('platform', SOURCES);
const codes = (result) => result.json().findings.map(({ code }) => code);
let repos = 0;

function wire(files, { remote, args = [] } = {}) {
  const repo = world.repo(`repo-${(repos += 1)}`, { 'README.md': '# Shop\n', ...files });
  if (remote) repo.git('remote', 'add', 'origin', remote);
  const before = repo.tree();
  const install = () => repo.valox('install', '--source', platform.path, '--json', ...args);
  const expectRestored = () => expect([repo.valox('uninstall').status, repo.tree()]).toEqual([0, before]);
  return { repo, install, expectRestored };
}

describe('npm pack ships the same files', () => {
  const manifest = (more) => ({
    'package.json': JSON.stringify({ name: 'tiny', version: '1.0.0', ...more }),
    'index.js': '',
  });
  const OWN = { 'AGENTS.md': 'Ours.\n', '.claude/settings.json': '{}\n', '.claude/skills/dist/SKILL.md': SKILL };

  test.each([
    ['no ignore file', manifest()],
    ['a .gitignore, which stays in force', { ...manifest(), '.gitignore': '.env\ndist/\nlib/' }],
    ['an .npmignore', { ...manifest(), '.npmignore': 'test/\r\n', '.gitignore': 'dist/\n' }],
    ["agents' files of its own", { ...manifest(), ...OWN }],
    ['a list of files', manifest({ files: ['index.js'] })],
    ['a list with a wildcard', manifest({ files: ['**/*'] })],
  ])('with %s', (_, files) => {
    const { repo, install, expectRestored } = wire(files);
    const packed = () => {
      repo.write({ '.env': 'A=1\n' });
      const place = { ...currentComputer(), cwd: repo.path };
      const npm = planLaunch('npm', ['pack', '--dry-run', '--json', '--offline'], place);
      const { json } = world.run(npm.file, npm.args, { cwd: repo.path });
      repo.write({ '.env': null });
      return json()[0].files.map(({ path }) => path);
    };
    const before = packed();
    expect(codes(install())).toEqual([]);
    expect(packed()).toEqual(before);
    repo.commit();
    expect(world.clone(repo, `clone-${repos}`).vendored('check').status).toBe(0);
    expectRestored();
  });
});

describe('an ignore pattern', () => {
  test('that hides a managed file by accident gets an exception, for that file alone', () => {
    const { repo, install, expectRestored } = wire({ '.gitignore': 'dist/\n*.png\n**/runtime/\n*.json' });
    expect(codes(repo.valox('install', '--source', platform.path, '--json', '--dry-run'))).toEqual([]);
    expect(codes(install())).toEqual([]);
    repo.commit();
    expect(world.clone(repo, 'ignoring').vendored('check').status).toBe(0);
    expect(repo.git('check-ignore', 'dist/a', '.claude/skills/dist/a.png').split('\n')).toHaveLength(2);
    expect(repo.valox('sync', '--json').json().files).toEqual([]);
    expectRestored();
  });

  test('that is added later, below the block, is mended by a sync', () => {
    const { repo, install } = wire({ '.gitignore': 'dist/\n' });
    install();
    repo.write({ '.gitignore': `${repo.read('.gitignore')}scope.md` });
    expect(codes(repo.valox('check', '--json'))).toEqual(['ignored']);
    expect([repo.valox('sync').status, repo.valox('check').status, repo.valox('uninstall').status]).toEqual([0, 0, 0]);
    expect(repo.read('.gitignore')).toBe('dist/\nscope.md');
  });
});

test("generated files are marked, and the user's are not", () => {
  const { repo, install } = wire({});
  install();
  const marks = (...paths) => repo.git('check-attr', 'linguist-generated', '--', ...paths).match(/\w+$/gm);
  expect(marks('.agents/skills/dist/lib/logo.png', '.claude/rules/valox/scope.md', '.valox/runtime/core.cjs')).toEqual([
    'set',
    'set',
    'set',
  ]);
  expect(marks('AGENTS.md', '.claude/skills/mine/SKILL.md')).toEqual(['unspecified', 'unspecified']);
});

test('a configuration that Valox cannot add to is named once, and left as it is', () => {
  const files = { 'pyproject.toml': '[tool.codespell]\nskip = "a"\n', 'biome.json': '{ "overrides": ' };
  const { repo, install } = wire(files);
  expect(install().json()).toMatchObject({ ok: true, findings: [{ path: 'biome.json' }, { path: 'pyproject.toml' }] });
  expect(codes(repo.valox('check', '--json'))).toEqual([]);
  expect(repo.tree()).toMatchObject(files);
});

describe.skipIf(!toolPath('git-lfs', 'checkers'))('Git LFS', () => {
  const withLfs = (repo, ...args) => {
    const env = { PATH: world.env.PATH + delimiter + dirname(toolPath('git-lfs', 'checkers')) };
    expect(world.run('git', args, { cwd: repo.path, env }).status).toBe(0);
  };
  const commitThroughLfs = (repo) => {
    withLfs(repo, 'add', '--renormalize', '.');
    withLfs(repo, 'add', '.');
    withLfs(repo, '-c', 'user.name=T', '-c', 'user.email=t@example.com', 'commit', '-qm', 'Add', '--no-verify');
  };
  const track = (repo) => {
    withLfs(repo, 'lfs', 'install', '--local', '--skip-repo');
    repo.write({ '.gitattributes': '*.png filter=lfs diff=lfs merge=lfs -text\n*.json filter=lfs\n' });
  };

  test("in a repo takes the user's files and not Valox's, so a clone without it passes", () => {
    const { repo, install } = wire({ 'own.png': 'png' });
    track(repo);
    expect(codes(install())).toEqual([]);
    commitThroughLfs(repo);
    const clone = world.clone(repo, 'without-lfs');
    expect([clone.read('own.png').includes('git-lfs'), clone.vendored('check').status]).toEqual([true, 0]);
  });

  test('in a platform is refused by name, and the printed fix works', () => {
    const kept = world.repo('lfs-platform', SOURCES);
    track(kept);
    commitThroughLfs(kept);
    const { repo } = wire({});
    const refused = repo.valox('install', '--source', kept.path);
    expect(refused).toMatchObject({ status: 2, stderr: expect.stringMatching(/dist\/lib\/logo\.png: .*Git LFS/) });
    kept.write({ '.gitattributes': `${kept.read('.gitattributes')}${/add `(.*?)`/.exec(refused.stderr)[1]}\n` });
    commitThroughLfs(kept);
    expect(repo.valox('install', '--source', kept.path).status).toBe(0);
  });
});

describe('CI', () => {
  const [GITHUB, GITLAB] = ['.github/workflows/valox.yml', '.gitlab-ci.yml'];
  const GATE = 'node .valox/valox.cjs check';
  const github = wire({});
  github.install();
  const workflow = github.repo.read(GITHUB);

  test.each([
    ['checkout@v5', 'checkout@8f4b7f8 # v99', true],
    ['ubuntu-latest', '[self-hosted, linux]', true],
    [/on:\n[^]*?\n\n/, 'on:\n  schedule: [{ cron: "0 3 * * *" }]\n', true],
    [GATE, `|\n          node --version\n          ${GATE} --json`, true],
    [/on:\n[^]*?\n\n/, 'on: workflow_dispatch\n', false],
    [GATE, `${GATE} || true`, false],
    [GATE, `${GATE} | cat`, false],
    [GATE, `${GATE} --help`, false],
    [GATE, `echo ${GATE}`, false],
    [GATE, `|\n          exit 0\n          ${GATE}`, false],
    [GATE, `${GATE}\n        continue-on-error: true`, false],
    ['timeout-minutes: 5', 'if: ${{ false }}', false],
    ['jobs:', 'jobs: [', false],
  ])('a workflow with %s as %j runs the gate: %s', (from, to, runs) => {
    expect(runsGate(GITHUB, Buffer.from(workflow.replace(from, () => to)))).toBe(runs);
  });

  test('a tuned workflow passes, is kept by sync --force, and goes with uninstall', () => {
    const { repo, expectRestored } = github;
    repo.write({ [GITHUB]: workflow.replace(GATE, 'true') });
    expect(repo.vendored('check')).toMatchObject({ status: 1, stdout: expect.stringContaining('no longer runs') });
    repo.write({ [GITHUB]: workflow.replace('@v5', '@v99') });
    expect(repo.vendored('check').status).toBe(0);
    expect(repo.valox('sync', '--force', '--json').json().files).toEqual([]);
    expectRestored();
  });

  test.each([
    [{ [GITLAB]: 'stages: [test]\n' }, {}, [GITLAB]],
    [{}, { remote: 'git@gitlab.example.com:team/shop.git' }, [GITLAB]],
    [{}, { remote: 'https://github.com/gitlab/shop.git' }, [GITHUB]],
    [{ Jenkinsfile: '' }, {}, [], ['no-ci-gate']],
    [{ [GITLAB]: 'stages: [test]\n' }, { args: ['--ci', 'github'] }, [GITHUB]],
    [{}, { args: ['--ci', 'none'] }, []],
  ])('with %j and %j, the gate is in %j, in a clone too', (files, options, gates, warnings = []) => {
    const { repo, install, expectRestored } = wire(files, options);
    expect(codes(install())).toEqual(warnings);
    expect([GITHUB, GITLAB].filter((path) => repo.has(path) && runsGate(path, Buffer.from(repo.read(path))))).toEqual(
      gates,
    );
    repo.commit();
    expect(world.clone(repo, `clone-${repos}`).vendored('sync', '--json').json()).toMatchObject({
      files: [],
      findings: [],
    });
    expectRestored();
  });

  test("GitLab's job takes a stage that exists, and may be tuned but not excused", () => {
    const own =
      'stages: [build, ship]\n.base: &base { image: alpine }\nmake:\n  <<: *base\n  script: !reference [.a, b]\n';
    const { repo, install, expectRestored } = wire({ [GITLAB]: own });
    install();
    const written = repo.read(GITLAB);
    expect(written).toContain('stage: "build"');
    repo.write({ [GITLAB]: written.replace('needs: []', 'allow_failure: true') });
    expect(codes(repo.valox('check', '--json'))).toEqual(['edited']);
    repo.write({ [GITLAB]: written.replace('node:22', 'node:24-slim') });
    expect(repo.valox('check').status).toBe(0);
    expectRestored();
  });

  test("a platform's setting is the default, and a repo's own comes first", () => {
    const source = world.repo('gitlab-platform', { ...SOURCES, 'valox.yaml': 'ci: gitlab\n' });
    const { repo } = wire({});
    repo.valox('install', '--source', source.path);
    expect([repo.has(GITHUB), repo.has(GITLAB)]).toEqual([false, true]);
    repo.write({ '.valox.json': repo.read('.valox.json').replace('{', '{ "ci": "github",') });
    expect([repo.valox('check').status, repo.valox('sync').status, repo.valox('update').status]).toEqual([1, 0, 0]);
    expect([repo.has(GITHUB), repo.has(GITLAB)]).toEqual([true, false]);
  });
});
