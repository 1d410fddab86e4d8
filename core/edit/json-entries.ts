// Finds, adds and removes Valox's entries in a JSON text that is known to parse.
import { getNodeValue, parseTree, type Node } from 'jsonc-parser';
import { sameJson } from '../formats/json.ts';
import type { Json, JsonEntry } from '../repo/outputs.ts';
import { addMember, innerText, removeMember, withInnerText } from './json.ts';

/** See `JsonRecord.foundEmpty`. It is keyed by `pointer`. */
export type FoundEmpty = Record<string, string>;

const pointer = (at: readonly string[]): string => `/${at.join('/')}`;

export function requireJsonTree(text: string): Node {
  return parseTree(text, [], { allowTrailingComma: true }) as Node;
}

/** Where a key is repeated, agents take the last, as JSON.parse does. */
export function nodeAt(tree: Node, at: readonly string[]): Node | undefined {
  let node: Node | undefined = tree;
  for (const key of at) {
    const properties: Node[] = node?.type === 'object' ? (node.children ?? []) : [];
    node = properties.findLast((property) => property.children?.[0]?.value === key)?.children?.[1];
  }
  return node;
}

/** Every copy of an entry that is exactly as Valox writes it. */
export function findEntryCopies(tree: Node, { mode, at, value }: JsonEntry): Node[] {
  const node = nodeAt(tree, at);
  const candidates = mode === 'item' ? (node?.type === 'array' ? node.children : []) : node && [node];
  return (candidates ?? []).filter((candidate) => sameJson(getNodeValue(candidate), value));
}

/** The first key on an entry's way that holds the wrong kind of value. */
export function obstacleTo(
  tree: Node,
  { mode, at }: JsonEntry,
): { at: string[]; needs: 'object' | 'array' } | undefined {
  for (let depth = 0; depth < at.length + (mode === 'item' ? 1 : 0); depth += 1) {
    const needs = depth === at.length ? 'array' : 'object';
    const node = nodeAt(tree, at.slice(0, depth));
    if (node && node.type !== needs) return { at: at.slice(0, depth), needs };
  }
  return undefined;
}

export function addEntry(text: string, { mode, at, value }: JsonEntry, foundEmpty: FoundEmpty): string {
  const tree = requireJsonTree(text);
  let depth = mode === 'item' ? at.length : at.length - 1;
  while (!nodeAt(tree, at.slice(0, depth))) depth -= 1;
  const container = nodeAt(tree, at.slice(0, depth)) as Node;
  const inner = innerText(text, container);
  if (container.children?.length === 0) foundEmpty[pointer(at.slice(0, depth))] = inner.slice(inner.trimEnd().length);
  if (depth === at.length) return addMember(text, container, undefined, value);
  const nested = at
    .slice(depth + 1)
    .reduceRight<Json>((within, key) => ({ [key]: within }), mode === 'item' ? [value] : value);
  return addMember(text, container, at[depth], nested);
}

/** Removes `node` from the container at `at`, and then each container that was only there to hold it. */
export function removeNode(text: string, node: Node, at: readonly string[], foundEmpty: FoundEmpty): string {
  const removed = removeMember(text, node);
  const container = nodeAt(requireJsonTree(removed), at);
  if (!container || container.children?.length) return removed;
  const inner = innerText(removed, container);
  const space = foundEmpty[pointer(at)];
  delete foundEmpty[pointer(at)];
  // Only a comment can be left inside, and that is the user's.
  if (inner.trim() !== '')
    return space === undefined || inner.includes('//')
      ? removed
      : withInnerText(removed, container, inner.trimEnd() + space);
  if (space !== undefined || at.length === 0) return withInnerText(removed, container, space ?? '');
  return removeNode(removed, container, at.slice(0, -1), foundEmpty);
}
