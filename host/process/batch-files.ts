// Only cmd.exe can run a .cmd or .bat file, and it parses the arguments as a command line.
import { win32 } from 'node:path';

interface Files {
  isRunnable(path: string): boolean;
  read(path: string): string | undefined;
}

export function isBatchFile(path: string): boolean {
  return /\.(cmd|bat)$/i.test(path);
}

/** npm's own launchers, and those that it writes for a package, do nothing but start one file. */
export function isMadeByNpm(text: string = ''): boolean {
  return /^SET "NP[MX]_CLI_JS=|^CALL :find_dp0/im.test(text);
}

/** The program and script that a launcher hands its arguments to, where it names them by their path from itself. */
export function behindShim(path: string, files: Files): string[] | undefined {
  const text = files.read(path) ?? '';
  const last = [...text.matchAll(/"([^"\r\n]+)"\s+%\*/g)].at(-1)?.[1] ?? '';
  const variable = /^%(\w+)%$/.exec(last)?.[1];
  const named = variable ? new RegExp(`^SET "${variable}=(.+)"`, 'im').exec(text)?.[1] : last;
  const target = /^(?:%~dp0|%dp0%)\\?(.+)/i.exec(named ?? '')?.[1];
  const file = target && win32.join(win32.dirname(path), target);
  if (!file || isBatchFile(file) || !files.isRunnable(file)) return undefined;
  if (/\.exe$/i.test(file)) return [file];
  if (!/\bnode(\.exe)?["\s]/i.test(text)) return undefined;
  const beside = win32.join(win32.dirname(path), 'node.exe');
  return [files.isRunnable(beside) ? beside : process.execPath, file];
}

/**
 * A doubled quote stays inside the quotes however often cmd.exe parses the word, which a backslash or caret would not.
 * A percent sign is followed by an empty part of `%cd%`, so that no pair of them names a variable.
 */
function batchWord(word: string): string {
  if (/^[\w./:@+\\-]+$/.test(word)) return word;
  const doubled = word.replace(/\\+/g, (run, at: number) =>
    /^"?$/.test(word.charAt(at + run.length)) ? run + run : run,
  );
  return `"${doubled.replaceAll('"', '""').replaceAll('%', '%%cd:~,%')}"`;
}

/** cmd.exe's arguments, to be passed as they are. */
export function batchArguments(path: string, args: readonly string[]): string[] {
  if (args.some((word) => /[\r\n]/.test(word)))
    throw new Error(`${path} is a batch file, which cannot be given an argument with a line break`);
  return ['/d', '/e:on', '/v:off', '/s', '/c', `"${[path, ...args].map(batchWord).join(' ')}"`];
}
