import { LIMITS } from '../limits.ts';
import { formatBytes, toLf } from '../text.ts';
import { readDocument } from './yaml-document.ts';
import { refusedYaml, type ParsedYaml } from './yaml-result.ts';

export type { ParsedYaml };

const LARGEST_TEXT = 1024 * 1024;

/** Runs before the parser, which recurses and is slow to fail on deep input. Brackets in quoted text are not nesting. */
function nestsTooDeep(text: string): boolean {
  let brackets = 0;
  let indents: number[] = [];
  for (const line of text.split('\n')) {
    const indent = line.search(/\S/);
    if (indent < 0 || line[indent] === '#') continue;
    indents = [...indents.filter((outer) => outer < indent), indent];
    const openers = /^(?:[-?] +)*/.exec(line.slice(indent, indent + 1000))?.[0].replaceAll(' ', '').length ?? 0;
    if (indents.length + openers > LIMITS.nesting) return true;
    for (const [token] of line.matchAll(/"[^"]*"|'[^']*'|\\.|[[\]{}]/g)) {
      if (token === '[' || token === '{') brackets += 1;
      else if (token === ']' || token === '}') brackets = Math.max(0, brackets - 1);
      if (brackets > LIMITS.nesting) return true;
    }
  }
  return false;
}

/** Reads YAML as plain data: the core schema, unique keys, and no aliases or tags. `firstLine` is for an excerpt. */
export function parseYaml(source: string, path: string, firstLine: number = 1): ParsedYaml {
  const refuse = refusedYaml.bind(undefined, path);
  if (source.length > LARGEST_TEXT) return refuse(`The YAML is larger than the limit of ${formatBytes(LARGEST_TEXT)}.`);
  if (source.includes('\0')) return refuse('The file holds NUL bytes.', undefined, 'Save it as UTF-8.');
  const text = toLf(source.replace(/^\uFEFF+/, '')).replace(/^[ \u00a0]+|[:-]\u00a0/gm, (run) =>
    run.replaceAll('\u00a0', ' '),
  );
  if (/^\s*```/.test(text))
    return refuse('The YAML is inside a Markdown code fence.', firstLine, 'Remove the lines of backticks.');
  if (nestsTooDeep(text)) return refuse(`The YAML nests deeper than the limit of ${LIMITS.nesting} levels.`);
  return readDocument(text, path, firstLine);
}
