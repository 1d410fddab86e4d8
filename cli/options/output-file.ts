// The file that an option names for a report: checked before the work, and written after it.
import { dirname } from 'node:path';
import { ValoxError } from '../../core/findings.ts';
import { appendFile, isFolder, linkStat, realPath, stat, writeFile } from '../../host/files.ts';
import { readLines } from '../../host/lines.ts';

const HEAD_BYTES = 4096;

function lineage(folder: string): string[] {
  return dirname(folder) === folder ? [] : [folder, ...lineage(dirname(folder))];
}

/** Both reports are markup. Any other text is the user's own, named by mistake: `eval --junit my-scenario.yaml`. */
function holdsOtherText(path: string): boolean {
  if (!stat(path)?.isFile() || /\.(x|ht)ml$/i.test(path)) return false;
  const lines = readLines(path, HEAD_BYTES, HEAD_BYTES);
  return lines.next() && !/^<(\?xml|!doctype html)/i.test(lines.text() ?? '');
}

export function requireOutputFile(option: string, path: string, example: string): void {
  const refusal = (why: string): ValoxError =>
    new ValoxError(`--${option} cannot be written: ${why}.`, `Name a file for the report, such as ${example}.`);
  if (isFolder(path)) throw refusal(`${path} is a folder`);
  const obstacle = lineage(dirname(path)).find((folder) => stat(folder)?.isFile());
  if (obstacle) throw refusal(`${obstacle} is a file`);
  if (holdsOtherText(path)) throw refusal(`${path} holds something else, which would be lost`);
}

/** A link, a device or a pipe, such as /dev/stdout, is written through and never replaced by a file. */
export function writeOutputFile(path: string, text: string, mode?: number): void {
  const target = linkStat(path) ? realPath(path) : path;
  if (target === undefined || stat(target)?.isFile() === false) appendFile(path, text);
  else writeFile(target, text, mode);
}
