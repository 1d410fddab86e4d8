// What the files of the tour share. `npm run test:windows` runs them on Windows, or under Wine.
import { expect } from 'vitest';
import { toolPath } from '../support/tools.ts';
import { createWorld } from '../support/world.ts';

export const ON_WINDOWS = process.platform === 'win32';

/** A computer whose git has the settings that its installer gives it on this system. */
export function createComputer() {
  const world = createWorld();
  const core = ON_WINDOWS ? '[core]\nautocrlf = true\nsymlinks = false\n' : '';
  world.folder('home').write({ '.gitconfig': `${core}[user]\nname = Dev\nemail = dev@example.com\n` });
  return world;
}

/** The output of a command that must succeed. */
export function passes({ status, output }) {
  expect(status, output).toBe(0);
  return output;
}

const POWERSHELL_ENV = { POWERSHELL_TELEMETRY_OPTOUT: '1', POWERSHELL_UPDATECHECK: 'Off' };

/** Wine's powershell.exe only pretends to run. */
const withAnswer = (program) =>
  program && createWorld().run(program, ['-NoProfile', '-Command', '6*7']).stdout.trim() === '42' ? program : undefined;

function startedWith(program, ...flags) {
  if (!program) return undefined;
  return (world, command, options) =>
    world.run(program, [...flags, command], { ...options, env: { ...POWERSHELL_ENV, ...options.env } });
}

/** Each runs a command line as an agent has it run. A shell that this computer lacks is undefined. */
export const SHELLS = {
  cmd: ON_WINDOWS ? (world, command, options) => world.run(command, [], { ...options, shell: true }) : undefined,
  'PowerShell 7': startedWith(toolPath('pwsh', 'powershell'), '-NoProfile', '-NonInteractive', '-Command'),
  'PowerShell 5': startedWith(withAnswer(toolPath('powershell', 'none')), '-NoProfile', '-NonInteractive', '-Command'),
  'Git Bash': startedWith(toolPath('sh'), '-c'),
};
