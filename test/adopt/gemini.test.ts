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
