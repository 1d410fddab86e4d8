import { expect, test } from 'vitest';
import { toolPath } from '../support/tools.ts';
import { createWorld } from '../support/world.ts';
import { SOURCES } from './sources.ts';

const [prettier, eslint] = ['prettier', 'eslint'].map((name) => toolPath(name, 'formatters'));
const UNTIDY = { ...SOURCES, 'shared/rules/untidy.md': '* one\n*   two __bold__\n' };

test.skipIf(!prettier)('Prettier neither changes nor objects to a managed file', () => {
  const world = createWorld();
  const { repo } = world.wired(UNTIDY, { files: { 'package.json': '{}\n' } });
  expect(world.run(prettier, ['--check', '.'], { cwd: repo.path }).status).toBe(0);
  world.run(prettier, ['--write', '--ignore-path=/dev/null', '*.md'], { cwd: repo.path });
  expect(repo.vendored('check').status, 'without the ignore file, it would').toBe(1);
});

test.skipIf(!eslint).each(['{}', '{ rules: { semi: 2, "no-var": 2, curly: 2 } }'])(
  'ESLint with %s neither fixes nor objects to the bundles',
  (config) => {
    const world = createWorld();
    const { repo } = world.wired(SOURCES, { files: { 'eslint.config.mjs': `export default [${config}];\n` } });
    expect(world.run(eslint, ['--fix', '--max-warnings=0', '.'], { cwd: repo.path })).toMatchObject({ status: 0 });
    expect(repo.git('status', '--porcelain')).toBe('');
  },
);
