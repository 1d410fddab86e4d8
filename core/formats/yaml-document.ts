// The full YAML parser, which is loaded only when it is called (scripts/lazy-imports.mjs).
import { isAlias, isNode, isScalar, LineCounter, parse, parseDocument, visit, type Document } from 'yaml';
import { errorMessage } from '../findings.ts';
import { refusedYaml, type ParsedYaml } from './yaml-result.ts';

const HINTS: Record<string, string> = {
  BLOCK_AS_IMPLICIT_KEY: 'Put quotes around a value that holds ": ", and check the indentation.',
  MULTIPLE_DOCS: 'Remove the "---" line.',
  TAB_AS_INDENT: 'Indent with spaces, not tabs.',
};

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

export function readDocument(text: string, path: string, firstLine: number): ParsedYaml {
  const refuse = refusedYaml.bind(undefined, path);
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
    const plainAt: ParsedYaml['plainAt'] = (keys) => {
      const node: unknown = document.getIn(keys, true);
      if (!isScalar(node) || node.type !== 'PLAIN') return undefined;
      return { text: node.source ?? '', comment: /^[ \t]+#.*/.exec(text.slice(node.range?.[1]))?.[0].trim() };
    };
    return { value: document.toJS({ maxAliasCount: 0 }), findings: [], lineOf, plainAt };
  } catch (thrown) {
    return refuse(`Not valid YAML: ${errorMessage(thrown)}.`);
  }
}

/** As any other program would read it, with aliases and none of our checks. Undefined when that would fail. */
export function standardYaml(text: string): unknown {
  try {
    return parse(text, { logLevel: 'error' });
  } catch {
    return undefined;
  }
}
