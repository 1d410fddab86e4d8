import { getNodeValue, parseTree, printParseErrorCode, type Node, type ParseError } from 'jsonc-parser';
import { error, type Finding } from '../findings.ts';
import { LIMITS } from '../limits.ts';
import { isRecord } from './records.ts';

function nestsTooDeeply(text: string): boolean {
  let depth = 0;
  for (const [token] of text.matchAll(/"[^"\\\n]*(?:\\.[^"\\\n]*)*"|[[\]{}]/g)) {
    if (token === '[' || token === '{') depth += 1;
    else if (token === ']' || token === '}') depth = Math.max(0, depth - 1);
    if (depth > LIMITS.nesting) return true;
  }
  return false;
}

function isDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isDeeperThan(levels - 1, inner));
}

const tooDeep = (path: string): { problem: Finding } => ({
  problem: error('invalid-json', `It nests deeper than ${LIMITS.nesting} levels.`, { path }),
});

function describe(text: string, { error: code, offset }: ParseError): string {
  if (/^(<{7}|>{7}) /m.test(text)) return 'it holds git conflict markers';
  const near = text.slice(offset, offset + 1);
  if (/[“”‘’']/.test(near)) return `${near} stands where JSON needs a straight double quote`;
  if (/[\u00a0\u200b\u202f\u3000]/.test(near)) return 'it holds a non-breaking or invisible space';
  if (near === '`') return 'it holds a Markdown code fence, which must go';
  const [word] = /^\p{L}[\p{L}/]{0,11}(?![\w-])/u.exec(text.slice(offset, offset + 13)) ?? [];
  if (word && printParseErrorCode(code) === 'InvalidSymbol')
    return `${word} needs double quotes, or is not a JSON value`;
  return printParseErrorCode(code)
    .replace(/(?<=.)[A-Z]/g, ' $&')
    .toLowerCase();
}

/** JSON as people write it, with comments and trailing commas. Text with no value at all gives neither field. */
export function parseJsonTree(text: string, path: string): { tree?: Node; problem?: Finding } {
  if (nestsTooDeeply(text)) return tooDeep(path);
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (!errors[0]) return { tree };
  const line = text.slice(0, errors[0].offset).split('\n').length;
  const fix = 'Correct that line, then run the command again.';
  return { problem: error('invalid-json', `Not valid JSON: ${describe(text, errors[0])}.`, { path, line, fix }) };
}

/** As `parseJsonTree`, giving the value. */
export function parseJson(text: string, path: string): { value?: unknown; problem?: Finding } {
  try {
    const value: unknown = JSON.parse(text);
    return isDeeperThan(LIMITS.nesting, value) ? tooDeep(path) : { value };
  } catch {
    const { tree, problem } = parseJsonTree(text, path);
    return tree
      ? { value: getNodeValue(tree) }
      : { problem: problem ?? error('invalid-json', 'The file is empty.', { path }) };
  }
}

/** Equal as JSON values, whatever the order of their keys. */
export function sameJson(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, index) => sameJson(item, b[index]));
  if (!isRecord(a) || !isRecord(b)) return a === b;
  const keys = (value: Record<string, unknown>): string[] =>
    Object.keys(value).filter((key) => value[key] !== undefined);
  return keys(a).length === keys(b).length && keys(a).every((key) => sameJson(a[key], b[key]));
}

export function formatJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
