// Prepares `match.patterns`, which gptme runs as Python regular expressions, for JavaScript.
import { foldCase } from './keywords.ts';
import type { IndexedPattern } from './model.ts';

// An escape with its operand, a character class, a counted repeat, or one character.
const TOKEN = /\\(?:x\w\w|u\w{4}|c\w|k<\w+>|\d+|.)|\[(?:\\.|[^\]\\])*\]|\{\d+,?\d*\}|./gs;

const PYTHON_ESCAPES: Record<string, string> = { '\\A': '(?<![^])', '\\Z': '(?![^])' };

function fromPython(written: string): { source: string; flags: string } {
  const [prefix = '', inline = ''] = /^\(\?([imsu]+)\)/.exec(written) ?? [];
  const source = written
    .slice(prefix.length)
    .replaceAll('(?P<', '(?<')
    .replace(/\(\?P=(\w+)\)/g, '\\k<$1>')
    .replace(TOKEN, (token) => PYTHON_ESCAPES[token] ?? token);
  return { source, flags: ['i', 'm', 's'].filter((flag) => flag === 'i' || inline.includes(flag)).join('') };
}

function tokenLiteral(token: string): string | undefined {
  if (/^\\[ -/:-@[-`{-~]$/.test(token)) return token.slice(1);
  return /^[ -~]$/.test(token) && !'.^$*+?'.includes(token) ? token : undefined;
}

/** For each alternative, its longest run of plain characters outside any group. Empty if an alternative lacks one. */
function patternAnchors(source: string): string[] {
  const alternatives = [['']];
  let depth = 0;
  for (const [token] of source.matchAll(TOKEN)) {
    const runs = alternatives.at(-1)!;
    if (token === '(') depth++;
    const literal = depth === 0 ? tokenLiteral(token) : undefined;
    if (depth === 0 && token === '|') alternatives.push(['']);
    else if (literal !== undefined) runs[runs.length - 1] += literal;
    else {
      // These repeats may leave out the character before them.
      if (/^[*?{]/.test(token)) runs[runs.length - 1] = runs.at(-1)!.slice(0, -1);
      runs.push('');
    }
    if (token === ')') depth--;
  }
  const longest = alternatives.map((runs) => runs.reduce((best, run) => (run.length > best.length ? run : best)));
  return longest.includes('') ? [''] : longest.map(foldCase);
}

/** Undefined for a pattern that is not a valid regular expression. */
export function preparePattern(written: string): (Omit<IndexedPattern, 'lesson'> & { anchors: string[] }) | undefined {
  const { source, flags } = fromPython(written);
  try {
    RegExp(source, flags);
  } catch {
    return undefined;
  }
  return { written, source, flags, anchors: patternAnchors(source) };
}
