import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { makeTemporaryFolder, readText, removeFolder, writeFile } from '../files.ts';
import { runAttached } from '../process/attached.ts';

/** Lets the person edit a text in the editor that git would open for them. Undefined when the editor fails. */
export function editInEditor(text: string, fileName: string): string | undefined {
  const folder = makeTemporaryFolder(join(tmpdir(), 'valox-edit-'));
  const file = join(folder, fileName);
  try {
    writeFile(file, text);
    // This opens any file, and git knows how to start an editor's command line on every system.
    return runAttached('git', ['config', '--file', file, '--edit']) === 0 ? readText(file) : undefined;
  } finally {
    removeFolder(folder);
  }
}
