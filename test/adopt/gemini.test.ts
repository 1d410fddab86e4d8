import { expect, test } from 'vitest';
import { writeFiles } from '../support/world.ts';
import { createFleet, GIT, told } from './support.ts';

test('a repo with a GEMINI.md is wired for Gemini CLI, which is told the same after adopt and after eject', () => {
  const files = (name) => ({ 'GEMINI.md': `# ${name}\n\nBuild ${name}.\n\n${GIT}` });
  const { repos, adopt } = createFleet({ api: files('api'), web: files('web') });
  const lines = () => told(repos.api, ['gemini']).gemini.filter((line) => !line.startsWith('@./'));
  const before = lines();
  expect(adopt('--yes', '--commit').status).toBe(0);
  expect(JSON.parse(repos.api.read('.valox.json')).agents.slice(4)).toEqual(['gemini']);
  expect([repos.api.read('GEMINI.md').includes('force-push'), lines()]).toEqual([false, before]);
  expect(repos.api.valox('eject').status).toBe(0);
  expect(lines()).toEqual(before);
});

test('settings alone have a repo wired for their agent', () => {
  const { repos, adopt } = createFleet({
    api: { 'AGENTS.md': GIT, 'opencode.jsonc': '{ // Ours.\n}\n' },
    web: { 'AGENTS.md': GIT, '.gemini/commands/plan.toml': 'prompt = "Plan."\n' },
    docs: { 'AGENTS.md': GIT, '.gemini/styleguide.md': 'For another product.\n' },
  });
  expect(adopt('--yes', '--commit').status).toBe(0);
  const added = Object.values(repos).map((repo) => JSON.parse(repo.read('.valox.json')).agents.slice(4));
  expect(added).toEqual([['opencode'], ['gemini'], []]);
});

test('adopt ends with how to trust a repo in the agents that are installed', () => {
  const { world, adopt } = createFleet({ api: { 'GEMINI.md': GIT } });
  writeFiles(world.home, { '.gemini/settings.json': '{}' });
  const { stdout } = adopt('--yes', '--commit');
  expect(stdout).toContain('Gemini CLI: start it at the root, trust the folder');
  expect(stdout).not.toContain('doctor');
});

test('a dry run and a fleet install name the agents that they leave out', () => {
  const { world } = createFleet({ api: { 'opencode.json': '{}\n' }, web: { 'a.txt': '' } });
  world.repo('rules', { 'shared/rules/a.md': 'A.\n' });
  const hints = (...args) => world.valox(...args, '--source', 'rules').stdout.match(/Not wired.*\n.*/g);
  const hint = (repo) => [
    expect.stringMatching(`${repo} has files for it: OpenCode.*\n.* install .*api.*grok,opencode`),
  ];
  expect(hints('install', 'code/api', '--dry-run')).toEqual(hint('this repo'));
  expect(hints('fleet', 'install', 'code', '--agents', 'claude', '--dry-run')).toBeNull();
  expect(hints('fleet', 'install', 'code', '--dry-run')).toEqual(hint('api'));
  expect(hints('fleet', 'install', 'code')).toEqual(hint('api'));
});

test.each(['', '/.gemini/commands', '/.gemini/commands/plan.toml'])(
  'import of api%s says that a TOML command stays',
  (path) => {
    const { world } = createFleet({ api: { 'GEMINI.md': GIT, '.gemini/commands/plan.toml': 'prompt = "Plan."\n' } });
    world.repo('rules', { 'shared/rules/a.md': 'A.\n' });
    const { findings } = world.valox('import', `code/api${path}`, '--source', 'rules', '--shared', '--json').json();
    expect(findings.filter(({ code }) => code === 'not-imported')).toMatchObject([
      { fix: expect.stringContaining('save its prompt as commands/NAME.md') },
    ]);
  },
);

test('the plan says when nothing is shared, and its command keeps every choice', () => {
  const { adopt } = createFleet({ api: { 'GEMINI.md': 'Build api.\n' }, web: { 'GEMINI.md': 'Serve the web.\n' } });
  const plan = adopt('--agents', 'gemini', '--every-agent', '--commit').stdout;
  expect(plan).toContain('Nothing is shared');
  expect(plan).toContain('adopt code --source rules --agents gemini --commit --yes --every-agent\n');
  const withStarter = adopt('--take-shared').stdout;
  expect(withStarter).not.toContain('Nothing is shared');
  expect(withStarter).toContain('--yes --take-shared\n');
});
