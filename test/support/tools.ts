import { delimiter, join } from 'node:path';
import { currentComputer } from '../../host/computer.ts';
import { findProgram } from '../../host/process/programs.ts';
import { PROJECT_ROOT } from './world.ts';

/** A program that only some tests need: from .cache/tools (see scripts/install-tools.mjs) or from PATH. */
export function toolPath(name, folder = name) {
  const computer = currentComputer();
  const installed = ['bin', 'node_modules/.bin'].map((inside) => join(PROJECT_ROOT, '.cache/tools', folder, inside));
  return findProgram(name, {
    ...computer,
    env: { ...computer.env, PATH: [...installed, computer.env.PATH].join(delimiter) },
  })?.path;
}
