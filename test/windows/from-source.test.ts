// The README's two commands, as npm runs them on Windows: through cmd.exe, with the arguments quoted for it.
import { expect, test } from 'vitest';
import { currentComputer } from '../../host/computer.ts';
import { findProgram } from '../../host/process/programs.ts';
import { PROJECT_ROOT } from '../support/world.ts';
import { createComputer, passes } from './tour.ts';

const world = createComputer();

function npm(...args) {
  const program = findProgram('npm', currentComputer());
  const env = { ComSpec: process.env.ComSpec, npm_config_update_notifier: 'false', NO_COLOR: '1' };
  return world.run(program.command, [...program.args, ...args], { cwd: PROJECT_ROOT, env });
}

test('`npm start` wires a repo whose path has a space, and passes a failure on', () => {
  const repo = world.repo('My Repos/shop');
  passes(npm('start', '--', 'install', repo.path));
  expect(passes(repo.vendored('check'))).toContain('12 rules');
  expect(npm('start', '--', 'chek')).toMatchObject({ status: 2, stderr: expect.stringContaining('check') });
});

test('`npm test` runs tests, and passes a failure on', () => {
  expect(passes(npm('test', '--', 'test/host/typed-on-windows'))).toMatch(/Tests +\d+ passed/);
  expect(npm('test', '--', 'no-such-file')).toMatchObject({
    status: 1,
    output: expect.stringContaining('No test files'),
  });
});
