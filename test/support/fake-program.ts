// A Node script that stands in for a program on PATH, installed as npm would install it on this system.
import { writeFiles } from './world.ts';

/** `code` has `fs` and the program's arguments, `args`. */
export function fakeProgram(folder, name, code) {
  const script = `#!/usr/bin/env node\nconst fs = require('node:fs'), args = process.argv.slice(2);\n${code}\n`;
  if (process.platform !== 'win32') return writeFiles(folder, { [name]: script });
  const launcher = ['@ECHO off', 'CALL :find_dp0', `node "%dp0%\\${name}.cjs" %*`].join('\r\n');
  return writeFiles(folder, { [`${name}.cjs`]: script, [`${name}.cmd`]: launcher });
}
