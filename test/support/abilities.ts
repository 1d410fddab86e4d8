// What this computer can do that some cannot. A test that needs one of these is skipped without it.
import { lstatSync, mkdtempSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { toolPath } from './tools.ts';

const folder = mkdtempSync(join(process.env.VALOX_TEST_SCRATCH, 'abilities-'));
writeFileSync(join(folder, 'script'), '', { mode: 0o755 });

function canLink(type, target) {
  try {
    symlinkSync(target, join(folder, type), type);
    // Wine reports success and makes nothing.
    return lstatSync(join(folder, type)).isSymbolicLink();
  } catch {
    return false;
  }
}

/** Windows allows symbolic links only to an administrator, or in Developer Mode. */
export const CAN_LINK = canLink('file', 'script');

/** Windows allows a junction to anyone. Wine makes neither kind of link. */
export const CAN_LINK_FOLDERS = canLink('junction', folder);

/** Git for Windows checks a link out as a plain file, unless it was told otherwise at its install. */
export const GIT_KEEPS_LINKS = CAN_LINK && process.platform !== 'win32';

const UNDER_WINE = 'WINEHOMEDIR' in process.env;

/** Wine 8 refuses the keep-alive delay that `fetch` sets on each socket. */
export const CAN_FETCH = !UNDER_WINE;

/** `git submodule` is a shell script, which the git in the Wine rig lacks. */
export const HAS_SUBMODULES = !UNDER_WINE;

/** Windows has no run bit. */
export const HAS_RUN_BITS = (statSync(join(folder, 'script')).mode & 0o100) !== 0;

/** Windows cannot start a `#!` script, which is what these tests put in place of a program. */
export const STARTS_SCRIPTS = process.platform !== 'win32';

/** The exit status of a process that was killed. Windows has no signals. */
export const KILLED = process.platform === 'win32' ? 1 : null;

/** On Windows they come with Git Bash, and are often not on PATH. The Wine rig has an sh that cannot fork, and no more. */
export const HAS_UNIX_TOOLS = ['sh', 'rm', 'sed', 'xargs'].every((name) => toolPath(name));
