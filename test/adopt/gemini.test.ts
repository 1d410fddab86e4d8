import { expect, test } from 'vitest';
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

test('the plan says when nothing is shared, and its command keeps every choice', () => {
  const { adopt } = createFleet({ api: { 'GEMINI.md': 'Build api.\n' }, web: { 'GEMINI.md': 'Serve the web.\n' } });
  const plan = adopt('--agents', 'gemini', '--every-agent', '--commit').stdout;
  expect(plan).toContain('Nothing is shared');
  expect(plan).toContain('adopt code --source rules --agents gemini --commit --yes --every-agent\n');
  const withStarter = adopt('--take-shared').stdout;
  expect(withStarter).not.toContain('Nothing is shared');
  expect(withStarter).toContain('--yes --take-shared\n');
});
