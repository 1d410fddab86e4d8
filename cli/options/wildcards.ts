// On Windows each program expands its own wildcards, since neither cmd.exe nor PowerShell does.
import { win32 } from 'node:path';
import type { Computer } from '../../core/computer.ts';
import { compareText } from '../../core/text.ts';
import { exists, isFolder, listFolder } from '../../host/files.ts';
import { quietly } from '../../core/quietly.ts';
import type { Command, CommandLine } from '../command.ts';

export interface Folders {
  list(folder: string): string[];
  isFolder(path: string): boolean;
  exists(path: string): boolean;
}

const DISK: Folders = {
  list: (folder) => quietly(() => listFolder(folder))?.map(({ name }) => name) ?? [],
  isFolder: (path) => quietly(() => isFolder(path)) === true,
  exists: (path) => quietly(() => exists(path)) === true,
};

/** As in bash, a wildcard does not match the dot that starts a name. */
function namePattern(part: string): RegExp {
  const pattern = part
    .replace(/[$()+.[\]^{|}]/g, '\\$&')
    .replace(/\*+/g, '.*')
    .replaceAll('?', '.');
  return new RegExp(`^${part.startsWith('.') ? '' : '(?!\\.)'}${pattern}$`, 'i');
}

function matches(typed: string, cwd: string, disk: Folders): string[] {
  const { root } = win32.parse(typed);
  let paths = [root];
  for (const part of typed.slice(root.length).split(/[\\/]/).filter(Boolean)) {
    const pattern = /[*?]/.test(part) ? namePattern(part) : undefined;
    const names = (folder: string): string[] =>
      pattern ? disk.list(win32.resolve(cwd, folder)).filter((name) => pattern.test(name)) : [part];
    paths = paths.flatMap((folder) => names(folder).map((name) => win32.join(folder, name)));
  }
  return paths.sort(compareText);
}

/** What the command's several arguments are, if they are paths. Their name in the help says so. */
function takenPaths({ args = {} }: Command): 'folders' | 'any' | undefined {
  const name = /(\w+?)s?\.\.\./.exec(Object.keys(args).join())?.[1] ?? '';
  if (/^(root|dir|folder|repo)$/.test(name)) return 'folders';
  return /^(path|file)$/.test(name) ? 'any' : undefined;
}

/** Does for lists of paths what bash would have done. One that matches nothing stays, for the command to complain of. */
export function withPathsExpanded(
  { command, args, options }: CommandLine,
  cwd: string,
  { os, home }: Pick<Computer, 'os' | 'home'>,
  disk: Folders = DISK,
): Pick<CommandLine, 'args' | 'options'> {
  if (os !== 'windows') return { args, options };
  const expand = (words: readonly string[], kind: 'folders' | 'any'): string[] =>
    words.flatMap((word) => {
      // "C:\my repos\" arrives with a quote in place of its last backslash.
      const typed = word.replace(/"$/, '').replace(/^~(?=[\\/]|$)/, () => home);
      if (!/[*?]/.test(typed.replace(/^\\\\\?\\/, ''))) return [typed];
      const found = matches(typed, cwd, disk).filter((path) =>
        disk[kind === 'folders' ? 'isFolder' : 'exists'](win32.resolve(cwd, path)),
      );
      return found.length > 0 ? found : [typed];
    });
  const kind = takenPaths(command);
  const lists = Object.entries(command.options ?? {})
    .filter(([name, { value }]) => value === 'DIR' && Array.isArray(options[name]))
    .map(([name]) => [name, expand(options[name] as unknown as string[], 'any')]);
  return { args: kind ? expand(args, kind) : args, options: { ...options, ...Object.fromEntries(lists) } };
}
