import { isAlias, isNode, isScalar, LineCounter, parseDocument, visit, type Document } from 'yaml';
import { error, messageOf, type Finding } from './findings.ts';
import { LIMITS } from './limits.ts';
import { formatBytes, toLf } from './text.ts';

const LARGEST_TEXT = 1024 * 1024;

export interface ParsedYaml {
  /** Undefined when there are findings, and null for an empty document. */
  value: unknown;
  findings: Finding[];
  /** The line of the value at a path of keys, or of its nearest parent. */
  lineOf: (keys: readonly (string | number)[]) => number | undefined;
}

const HINTS: Record<string, string> = {
  BLOCK_AS_IMPLICIT_KEY: 'Put quotes around a value that holds ": ", and check the indentation.',
  MULTIPLE_DOCS: 'Remove the "---" line.',
  TAB_AS_INDENT: 'Indent with spaces, not tabs.',
};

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

/** Valid YAML that does not mean what its author meant. Without aliases, no document can expand. */
function firstTrap(document: Document): { offset: number; message: string; fix: string } | undefined {
  let trap: ReturnType<typeof firstTrap>;
  const seen = new Map<unknown, Set<unknown>>();
  const found = (node: unknown, message: string, fix: string): symbol => {
    trap = { offset: isNode(node) ? (node.range?.[0] ?? 0) : 0, message, fix };
    return visit.BREAK;
  };
  visit(document, (role, node, parents) => {
    if (isAlias(node))
      return found(node, `"*${node.source}" is a YAML alias, and Valox reads none.`, 'Put the value in quotes.');
    if (isScalar(node) && node.type === 'PLAIN' && /^[“”‘’]/.test(node.source ?? ''))
      return found(node, 'YAML does not take curly quotes as quotes.', 'Use straight quotes.');
    if (role !== 'key') return undefined;
    // The parser's own test for repeated keys takes quadratic time.
    if (!isScalar(node)) return found(node, 'A key must be plain text.', 'Put it in quotes.');
    const keys = seen.get(parents.at(-2)) ?? new Set();
    if (keys.has(node.value)) return found(node, `The key "${node.source}" appears twice.`, 'Keep one of the two.');
    seen.set(parents.at(-2), keys.add(node.value));
    return undefined;
  });
  return trap;
}

/** Reads YAML as plain data: the core schema, unique keys, and no aliases or tags. `firstLine` is for an excerpt. */
export function parseYaml(source: string, path: string, firstLine: number = 1): ParsedYaml {
  const refuse = (message: string, line?: number, fix?: string): ParsedYaml => ({
    value: undefined,
    findings: [error('invalid-yaml', message, { path, line, fix })],
    lineOf: () => undefined,
  });
  if (source.length > LARGEST_TEXT) return refuse(`The YAML is larger than the limit of ${formatBytes(LARGEST_TEXT)}.`);
  if (source.includes('\0')) return refuse('The file holds NUL bytes.', undefined, 'Save it as UTF-8.');
  const text = toLf(source.replace(/^\uFEFF+/, '')).replace(/^[ \u00a0]+|[:-]\u00a0/gm, (run) =>
    run.replaceAll('\u00a0', ' '),
  );
  if (/^\s*```/.test(text))
    return refuse('The YAML is inside a Markdown code fence.', firstLine, 'Remove the lines of backticks.');
  if (nestsTooDeep(text)) return refuse(`The YAML nests deeper than the limit of ${LIMITS.nesting} levels.`);

  const lineCounter = new LineCounter();
  const lineAt = (offset: number): number => lineCounter.linePos(offset).line + firstLine - 1;
  try {
    const options = { schema: 'core', uniqueKeys: false, resolveKnownTags: false, prettyErrors: false } as const;
    const document = parseDocument(text, { ...options, lineCounter, logLevel: 'error' });
    const trap = firstTrap(document);
    const problem = document.errors[0] ?? document.warnings.find(({ code }) => code === 'TAG_RESOLVE_FAILED');
    if (trap && (!problem || lineAt(trap.offset) <= lineAt(problem.pos[0])))
      return refuse(trap.message, lineAt(trap.offset), trap.fix);
    if (problem) return refuse(`Not valid YAML: ${problem.message}.`, lineAt(problem.pos[0]), HINTS[problem.code]);
    const lineOf: ParsedYaml['lineOf'] = (keys) => {
      const node: unknown = document.getIn(keys, true);
      if (isNode(node) && node.range) return lineAt(node.range[0]);
      return keys.length > 0 ? lineOf(keys.slice(0, -1)) : undefined;
    };
    return { value: document.toJS({ maxAliasCount: 0 }), findings: [], lineOf };
  } catch (thrown) {
    return refuse(`Not valid YAML: ${messageOf(thrown)}.`);
  }
}

export function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
