// `npm run test:windows [-- FILES]`: the tour in test/windows, on Windows programs.
//   --suite [FILES]   `npm test` instead
//   --node ARGS       node.exe instead, in the Windows side's copy of this checkout
import { spawnSync } from 'node:child_process';
import { constants } from 'node:os';
import { join } from 'node:path';
import { createComputer } from './computer.mjs';
import { buildRig, missingForRig, ROOT } from './rig.mjs';

const NOT_RUN = 77;
const BUILD_MINUTES = 4;
const TOUR_MINUTES = 15;
const SUITE_MINUTES = 8 * 60;
const VITEST = ['node_modules/vitest/vitest.mjs', 'run'];
// What npm.cmd starts. Wine's cmd.exe cannot run that file.
const NPM = 'C:/Program Files/nodejs/node_modules/npm/bin/npm-cli.js';
const WORKERS = process.env.VITEST_WORKERS ? ['--maxWorkers', process.env.VITEST_WORKERS] : [];

const [mode, ...rest] = process.argv.slice(2);
const filters = mode === '--suite' ? rest : process.argv.slice(2);
const project = ['--project', mode === '--suite' ? 'main' : 'windows'];

const nodeHere = (args, env) =>
  spawnSync(process.execPath, args, { cwd: ROOT, stdio: 'inherit', env: { ...process.env, ...env } }).status ?? 1;

function notRun(reason) {
  console.log(`NOT RUN: the tests on Windows programs. There is no rig, since ${reason}`);
  process.exit(NOT_RUN);
}

function openRig() {
  const missing = missingForRig();
  if (missing) notRun(`${missing}.`);
  try {
    return buildRig();
  } catch (error) {
    return notRun(error.message);
  }
}

async function underWine() {
  const { drive, node } = createComputer(openRig());
  // Node runs no exit handler on a signal.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
    process.on(signal, () => process.exit(128 + constants.signals[signal]));

  // Once and first, since a test that runs `npm start` would otherwise build under the others' feet.
  const built = await node(['scripts/ready.mjs'], BUILD_MINUTES);
  if (built !== 0) return built;

  if (mode === '--node') return node(rest, TOUR_MINUTES);
  const options = [...WORKERS, '--reporter', './scripts/windows/file-reporter.mjs', ...filters];
  if (mode === '--suite') return node([NPM, 'test', '--', ...options], SUITE_MINUTES);
  const vitest = [...VITEST, ...project, ...options];
  if (filters.length && !filters.some((filter) => filter.includes('crossing'))) return node(vitest, TOUR_MINUTES);

  // Linux wires a repo for the Windows side to check, and afterwards checks the one that Windows wired.
  const onLinux = (step) =>
    nodeHere([...VITEST, ...project, 'crossing', '-t', step], { VALOX_TEST_EXCHANGE: join(drive, 'valox-exchange') });
  return onLinux('leaves') || (await node(vitest, TOUR_MINUTES)) || onLinux('finds');
}

if (process.platform !== 'win32') process.exit(await underWine());
process.exit(nodeHere(mode === '--node' ? rest : [...VITEST, ...project, ...filters]));
