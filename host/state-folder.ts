import { accessSync, constants } from 'node:fs';
import { dirname, normalize } from 'node:path';
import type { Computer } from '../core/computer.ts';
import { NO_HOME } from './computer.ts';
import { findUp, isFolder } from './files.ts';

/** Whether files can be made in `folder`, once it exists. */
function isWritable(folder: string): boolean {
  try {
    const existing = findUp(folder, '.') ?? folder;
    accessSync(existing, constants.W_OK | constants.X_OK);
    return isFolder(existing);
  } catch {
    return false;
  }
}

/** Why Valox can keep no state on this computer; undefined where it can. */
export function unwritableState({ valoxHome }: Computer): { message: string; fix: string } | undefined {
  if (isWritable(valoxHome)) return undefined;
  return {
    message:
      dirname(valoxHome) === normalize(NO_HOME)
        ? 'HOME is not set to a folder of this account, so Valox has nowhere to keep its state.'
        : `Valox keeps its state in ${valoxHome}, which is read-only or cannot be made.`,
    fix: 'Set VALOX_HOME, or HOME, to a folder that you can write to, outside the repo.',
  };
}
