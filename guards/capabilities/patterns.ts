// Matches the `commands`, `tools` and `except` that a policy writes.
import type { Mcp, Run } from '../effects/model.ts';
import { baseName } from '../effects/paths.ts';
import { wildcardMatches } from '../builtin/support/wildcard.ts';
import { toolMatches } from '../policy/patterns.ts';
import { runWords } from '../programs/words.ts';

const PLACEHOLDER = /^<([\w-]+)>$/;

function patternWords(pattern: string): string[] {
  const typed = pattern.match(/"[^"]*"|'[^']*'|\S+/g)?.map((word) => word.replace(/^["'“‘]|["'”’]$/g, '')) ?? [];
  const [program = '', ...args] = /^(npx|bunx|sudo)$/.test(typed[0] ?? '') ? typed.slice(1) : typed;
  const name = baseName(program)
    .toLowerCase()
    .replace(/\.(exe|cmd|bat|com)$/, '')
    .replace(/^python[\d.]+$/, 'python');
  return runWords({ program: name, args });
}

/** `python scripts/trade.py` is the same command from inside `scripts`, and the same as `./scripts/trade.py`. */
function withScriptFirst(words: string[]): string[] {
  const [program = '', script = ''] = words;
  const isScript = /^(node|python|ruby|php|perl|tsx|pwsh|powershell)$/.test(program) && /^[^-].*\.\w+$/.test(script);
  return isScript ? [baseName(script).toLowerCase(), ...words.slice(2)] : words;
}

/**
 * The values of the pattern's placeholders, or undefined when the run is another command. The pattern's options may
 * stand anywhere and its other words must come in order. A placeholder with nothing in its place still matches.
 */
export function matchCommand(pattern: string, run: Run): Record<string, string> | undefined {
  const [wantedProgram = '', ...wanted] = withScriptFirst(patternWords(pattern));
  const [program = '', ...written] = withScriptFirst(runWords(run));
  if (!wildcardMatches(wantedProgram, program)) return undefined;
  const split = (word: string): string[] => (/^--?[\w-]+=/.test(word) ? word.split(/=(.*)/s, 2) : [word]);
  const words = written.flatMap(split);
  const values: Record<string, string> = {};
  let next = 0;
  let afterOption = false;
  for (const word of wanted.flatMap(split)) {
    const name = PLACEHOLDER.exec(word)?.[1];
    const isOption = word[0] === '-';
    if (name !== undefined) {
      if (words[next] !== undefined && words[next]![0] !== '-') values[name] = words[next++]!;
    } else if (word !== '*') {
      // A word may be reached past options and their values, but not past another subcommand.
      const reachable = (at: number): boolean =>
        afterOption
          ? at === next
          : at >= next &&
            words.slice(next, at).every((each, skipped) => each[0] === '-' || words[next + skipped - 1]?.[0] === '-');
      const at = words.findIndex(
        (each, index) => wildcardMatches(word, each) && (isOption || reachable(index) || wanted.includes('*')),
      );
      if (at < 0) return undefined;
      next = at + 1;
    }
    afterOption = isOption;
  }
  return values;
}

export function matchTool(pattern: string, call: Mcp): boolean {
  const written = pattern.trim().replace(/^mcp__(.+?)__/, '$1/');
  return toolMatches(written.includes('/') ? written : `*/${written}`, call);
}
