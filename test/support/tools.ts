import { delimiter, join } from 'node:path';
import { currentMachine } from '../../host/machine.ts';
import { findProgram } from '../../host/programs.ts';
import { PROJECT_ROOT } from './world.ts';

/** A program that only some tests need: from .cache/tools (see scripts/install-tools.mjs) or from PATH. */
export function toolPath(name, folder = name) {
  const machine = currentMachine();
  const installed = ['bin', 'node_modules/.bin'].map((inside) => join(PROJECT_ROOT, '.cache/tools', folder, inside));
  return findProgram(name, {
    ...machine,
    env: { ...machine.env, PATH: [...installed, machine.env.PATH].join(delimiter) },
  })?.path;
}
