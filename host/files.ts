import {
  accessSync,
  appendFileSync,
  chmodSync,
  constants,
  type Dirent,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  type Stats,
  statSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { decodeText } from '../core/text.ts';
import { patiently } from './held-files.ts';

export type FileStats = Stats;

export function errorCode(thrown: unknown): string | undefined {
  return (thrown as NodeJS.ErrnoException | undefined)?.code;
}

function unlessAbsent<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (thrown) {
    if (['ENOENT', 'ENOTDIR', 'EISDIR', 'ELOOP'].includes(errorCode(thrown) ?? '')) return undefined;
    throw thrown;
  }
}

/** A pipe or a device counts as absent: a repo can link to one, and reading it may never end. */
export function readBytes(path: string): Buffer | undefined {
  return stat(path)?.isFile() ? readFileOrPipe(path) : undefined;
}

/** For a path that the user typed, which may be a pipe, as in `<(command)`. */
export function readFileOrPipe(path: string): Buffer | undefined {
  return unlessAbsent(() => patiently('open', path, () => readFileSync(path)));
}

export function readText(path: string): string | undefined {
  const bytes = readBytes(path);
  return bytes && decodeText(bytes);
}

/** For Valox's own caches and state, where a missing or damaged file simply means "start afresh". */
export function readState<T>(path: string): T | undefined {
  try {
    const bytes = readBytes(path);
    return bytes && (JSON.parse(bytes.toString()) as T);
  } catch {
    return undefined;
  }
}

export function stat(path: string): FileStats | undefined {
  return unlessAbsent(() => statSync(path, { throwIfNoEntry: false }));
}

/** As `stat`, without following a final symbolic link. */
export function linkStat(path: string): FileStats | undefined {
  return unlessAbsent(() => lstatSync(path, { throwIfNoEntry: false }));
}

export function exists(path: string): boolean {
  return stat(path) !== undefined;
}

export function isReadable(path: string): boolean {
  try {
    accessSync(path, constants.R_OK);
    return true;
  } catch {
    return false;
  }
}

export function isFolder(path: string): boolean {
  return stat(path)?.isDirectory() ?? false;
}

export function realPath(path: string): string | undefined {
  return unlessAbsent(() => realpathSync.native(path));
}

export function readLink(path: string): string {
  return readlinkSync(path);
}

export function listFolder(path: string): Dirent[] {
  return unlessAbsent(() => readdirSync(path, { withFileTypes: true })) ?? [];
}

/** Every file and link below `root`, sorted, as forward-slash paths from it. Links to folders are not followed. */
export function listFiles(root: string, skipFolder: (name: string) => boolean = () => false): string[] {
  const below = (prefix: string): string[] =>
    listFolder(join(root, prefix)).flatMap((entry) => {
      if (!entry.isDirectory()) return [prefix + entry.name];
      return skipFolder(entry.name) ? [] : below(`${prefix}${entry.name}/`);
    });
  return below('').sort();
}

/** The nearest folder at or above `start` that holds `name`. */
export function findUp(start: string, name: string): string | undefined {
  for (let folder = start; ; folder = dirname(folder)) {
    if (exists(join(folder, name))) return folder;
    if (dirname(folder) === folder) return undefined;
  }
}

export function makeFolder(path: string): void {
  mkdirSync(path, { recursive: true });
}

export function temporaryPath(path: string, processId: number): string {
  return `${path}.${processId}.valox-tmp`;
}

/** Windows refuses to rename over a read-only file, where other systems ask only about its folder. */
function replace(from: string, to: string): void {
  const old = process.platform === 'win32' ? linkStat(to) : undefined;
  const isReadOnly = old?.isFile() && (old.mode & 0o200) === 0;
  if (isReadOnly) chmodSync(to, 0o666);
  try {
    patiently('replace', to, () => renameSync(from, to));
  } catch (thrown) {
    if (isReadOnly) chmodSync(to, 0o444);
    throw thrown;
  }
}

/** Writes beside the file and renames, so that a reader or a crash never sees half of it. Keeps an existing mode. */
export function writeFile(path: string, content: string | Uint8Array, mode?: number): void {
  makeFolder(dirname(path));
  const temporary = temporaryPath(path, process.pid);
  const wantedMode = mode ?? stat(path)?.mode;
  try {
    // A link left under this name must not be written through.
    removeFile(temporary);
    writeFileSync(temporary, content, { flag: 'wx' });
    if (wantedMode !== undefined) chmodSync(temporary, wantedMode);
    replace(temporary, path);
  } catch (thrown) {
    removeFile(temporary);
    throw thrown;
  }
}

export function writeJson(path: string, value: unknown, mode?: number): void {
  writeFile(path, `${JSON.stringify(value, null, 2)}\n`, mode);
}

/** Appends in one write, to a file that only its owner can read. */
export function appendFile(path: string, text: string): void {
  makeFolder(dirname(path));
  patiently('open', path, () => appendFileSync(path, text, { mode: 0o600 }));
}

export function rename(from: string, to: string): void {
  makeFolder(dirname(to));
  replace(from, to);
}

export function removeFile(path: string): void {
  // A read-only disk refuses even to remove what is not there.
  patiently('replace', path, () => linkStat(path) && unlessAbsent(() => unlinkSync(path)));
}

export function removeFolder(path: string): void {
  patiently('replace', path, () => rmSync(path, { recursive: true, force: true, maxRetries: 3 }));
}

/** Removes a folder only if it is empty, and says whether it did. */
export function removeIfEmpty(folder: string): boolean {
  try {
    rmdirSync(folder);
    return true;
  } catch {
    return false;
  }
}

/** Creates a new folder whose path starts with `prefix`. */
export function makeTemporaryFolder(prefix: string): string {
  return realpathSync.native(mkdtempSync(prefix));
}

export function readStandardInput(): Buffer {
  return readFileSync(0);
}
