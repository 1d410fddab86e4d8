// What the programs after a runner leave of its output.
import { parseOptions } from '../../../guards/effects/options.ts';
import { quietly } from '../../../core/quietly.ts';

const TRANSPARENT = /^(cat|tee|uniq|tee-object|out-string|out-host|get-content)$/;
/** Agents trim the blank lines around an output, so it may have had a few more than it shows. */
const TRIMMED_LINES = 2;

export function isFilter(program: string = ''): boolean {
  return /^(grep|egrep|rg|select-string)$/.test(program);
}

function lineLimit(args: readonly string[]): number {
  return Number(/\d+/.exec(args.join(' '))?.[0] ?? 10);
}

/** Whether a grep prints `line` whole. */
function grepKeeps(program: string, args: readonly string[], line: string): boolean {
  const options = parseOptions(args, '-e= --regexp= -A= -B= -C= -m= -f=');
  if (options.has('-c', '-o', '-q', '-l', '-m', '-f', '-w', '-x', '--count', '--only-matching', '--max-count'))
    return false;
  const given = options.values('-e', '--regexp');
  const isBasic = program === 'grep' && !options.has('-E', '-P', '--extended-regexp');
  const sources = (given.length > 0 ? given : options.operands.slice(0, 1)).map((pattern) => {
    if (options.has('-F')) return pattern.replace(/\W/g, '\\$&');
    return isBasic ? pattern.replace(/\\?[|()+?{}]/g, (mark) => (mark.length > 1 ? mark[1]! : `\\${mark}`)) : pattern;
  });
  const ignoresCase = options.has('-i', '--ignore-case');
  const matches = quietly(() => new RegExp(sources.join('|'), ignoresCase ? 'i' : '').test(line));
  return matches !== undefined && matches !== options.has('-v', '--invert-match');
}

export interface Sight {
  /** The lines that came out. */
  lines: number;
  failureLines: readonly string[];
  /** The start of the output matters as much as its end. */
  needsAll: boolean;
}

/** Whether a failure would have come through `pipe`, had there been one. */
export function wouldShowFailure(
  pipe: readonly (readonly string[])[],
  { lines, failureLines, needsAll }: Sight,
): boolean {
  return pipe.every(([program = '', ...args], at) => {
    if (TRANSPARENT.test(program)) return !args.some((arg) => /^-(TotalCount|Head|First)$/i.test(arg));
    if (program === 'select-string') {
      const plain = args.filter((arg) => !/^-Pattern$/i.test(arg));
      return plain.length === 1 && failureLines.every((line) => grepKeeps('egrep', ['-i', '-e', ...plain], line));
    }
    if (isFilter(program)) return failureLines.every((line) => grepKeeps(program, args, line));
    const keeps =
      program === 'select-object' ? { '-last': 'tail', '-first': 'head' }[args[0]?.toLowerCase() ?? ''] : program;
    if (keeps !== 'head' && keeps !== 'tail') return false;
    if (args.some((arg) => /^(-c|--bytes)/.test(arg))) return keeps === 'tail' && !needsAll;
    if (keeps === 'tail' && !needsAll) return true;
    // Nothing was cut if fewer lines came out than it lets through, and nothing after it dropped any.
    const margin = pipe.slice(0, at).some(([each]) => isFilter(each)) ? 0 : TRIMMED_LINES;
    return (
      at === pipe.length - 1 &&
      !args.some((arg, index) => /^[-+]\d/.test(arg) && args[index - 1] === '-n') &&
      lines + margin < lineLimit(args)
    );
  });
}
