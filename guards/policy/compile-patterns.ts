import { globRegex } from '../../core/glob-matching.ts';
import { errorMessage } from '../../core/findings.ts';
import type { Glob } from './model.ts';
import { userRegex } from './patterns.ts';
import type { Report } from './written.ts';

/** As in .gitignore, a name without a slash is looked for in every folder, and a trailing slash means all below. */
export function compileGlob(written: string, report: Report): Glob {
  const glob = written.trim().replaceAll('\\', '/');
  if (glob.startsWith('!')) report(`The glob "${glob}" starts with "!".`, 'List files to leave alone under "except".');
  const anchored = /\/./.test(glob) ? glob.replace(/^\.\//, '') : `**/${glob}`;
  try {
    return {
      glob,
      regex: globRegex(anchored.replace(/\/$/, '/**')).source,
    };
  } catch (thrown) {
    report(`The glob "${glob}" is not valid: ${errorMessage(thrown)}`);
    return { glob, regex: '$^' };
  }
}

export function compileHost(written: string, report: Report): string {
  const host = written
    .trim()
    .toLowerCase()
    .replace(/^[a-z]+:\/\/|\/$/g, '');
  if (!/^(\*|(\*\.)?[\p{L}\d_-]+(\.[\p{L}\d_-]+)*|[\da-f]*:[\da-f]*:[\da-f:]*)$/u.test(host))
    report(
      `"${written}" is not a host name.`,
      'Write it as "api.example.com" or "*.example.com", with no port or path.',
    );
  return host;
}

export function compileTool(written: string, report: Report): string {
  const tool = written.trim().replace(/^mcp__(.+?)__/, '$1/');
  if (!tool.includes('/')) report(`The tool "${written}" names no server.`, `Write "server/${tool}", or "*/${tool}".`);
  return tool;
}

/** A command's words, without their quotes. */
export function compileCommand(written: string, report: Report): string[] {
  const plain = written.trim().replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
  const quoted = /"([^"]*)"|'([^']*)'/g;
  if (/[;&|<>`\n]|\$\(/.test(plain.replace(quoted, '')))
    report(`"${written}" is more than one simple command.`, 'Give each step an entry of its own, with no redirection.');
  const words = plain.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  return words.map((word) => word.replace(quoted, '$1$2'));
}

/** A repeated group that holds one repeated item and nothing else, as in `(a+)+`, backtracks exponentially. */
const NESTED_REPEAT = /\((?:\?:)?(?:\\.|\[[^\]]*\]|[^\\()])(?:[+*]|\{\d+,\})\??\)(?:[+*]|\{\d+,\})/;

export function checkRegex(source: string, report: Report): void {
  try {
    userRegex(source);
  } catch (thrown) {
    report(`${errorMessage(thrown)}.`, 'To look for plain text, use "contains" instead.');
  }
  const nested = NESTED_REPEAT.exec(source)?.[0];
  if (nested)
    report(`The regular expression repeats a repeat, "${nested}", which can take years.`, 'Drop the outer one.');
}
