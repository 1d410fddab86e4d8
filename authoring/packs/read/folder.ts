// A folder of another repo, and the parts of it that a pack can take.
import type { SourceFile } from '../../../core/sources/model.ts';
import { decodeText } from '../../../core/text.ts';

export interface Folder {
  /** Every file below it. */
  paths: string[];
  /** Throws for a file that cannot travel to a repo. A path that it lacks is left out. */
  read(paths: readonly string[]): SourceFile[];
}

/** One source, which is read only if it is taken. */
export interface Part {
  /** The folder of its kind. Absent for the policy. */
  kind?: string;
  name: string;
  /** With their paths in the layer. */
  files(): SourceFile[];
}

export function subfolder(folder: Folder, path: string): Folder {
  if (path === '' || path === '.') return folder;
  const prefix = `${path}/`;
  return {
    paths: folder.paths.filter((each) => each.startsWith(prefix)).map((each) => each.slice(prefix.length)),
    read: (paths) =>
      folder
        .read(paths.map((each) => prefix + each))
        .map((file) => ({ ...file, path: file.path.slice(prefix.length) })),
  };
}

/** Settings for git that would act in the platform, and in each wired repo. */
const GIT_SETTINGS = /(^|\/)\.git(attributes|modules)$/i;

/** The files at `paths`, placed below `to`. */
export function copyFiles(folder: Folder, paths: readonly string[], to: string): SourceFile[] {
  const files = folder.read(paths.filter((path) => !GIT_SETTINGS.test(path)));
  return files.map((file) => ({ ...file, path: to ? `${to}/${file.path}` : file.path }));
}

export function readText(folder: Folder, path: string): string | undefined {
  const [file] = folder.read([path]);
  return file && decodeText(file.bytes);
}

export function textFile(path: string, text: string): SourceFile {
  return { path, bytes: Buffer.from(text), executable: false };
}
