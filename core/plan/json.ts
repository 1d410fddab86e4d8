import { getNodeValue, type Node } from 'jsonc-parser';
import {
  addEntry,
  findEntryCopies,
  nodeAt,
  obstacleTo,
  removeNode,
  requireJsonTree,
  type FoundEmpty,
} from '../edit/json-entries.ts';
import { error, type Finding } from '../findings.ts';
import { parseJsonTree, sameJson } from '../formats/json.ts';
import type { JsonRecord } from '../repo/manifest.ts';
import { WIRED, type JsonEntry, type JsonOutput } from '../repo/outputs.ts';
import { toBuffer } from '../text.ts';
import { planUntouched } from './json-untouched.ts';
import type { Drift, PathPlan } from './step.ts';

const BOM = '\uFEFF';
const EMPTY_ROOT = '{}\n';

interface Located {
  node: Node;
  /** The keys that lead to its container. */
  within: string[];
}

const has = (entries: readonly JsonEntry[], entry: JsonEntry): boolean =>
  entries.some((other) => sameJson(other, entry));
const containerPath = ({ mode, at }: JsonEntry): string[] => (mode === 'item' ? at : at.slice(0, -1));
const isPresent = (tree: Node, entry: JsonEntry): boolean =>
  entry.mode === 'default' ? nodeAt(tree, entry.at) !== undefined : findEntryCopies(tree, entry).length > 0;

function shapeProblem(tree: Node, entries: readonly JsonEntry[], path: string): Finding | undefined {
  const obstacle = entries.map((entry) => obstacleTo(tree, entry)).find(Boolean);
  if (!obstacle) return undefined;
  const place = obstacle.at.length > 0 ? `"${obstacle.at.join('.')}"` : 'The file';
  return error('invalid-json', `${place} must be an ${obstacle.needs}.`, {
    path,
    fix: 'Correct it, then run the command again.',
  });
}

/** Something of ours that a person changed: a hook entry that is no longer as written, or another value under our key. */
function findAltered(tree: Node, wanted: readonly JsonEntry[], known: readonly JsonEntry[]): Located | undefined {
  for (const entry of known) {
    const node = nodeAt(tree, entry.at);
    const isOurs = (candidate: Node): boolean => has(known, { ...entry, value: getNodeValue(candidate) });
    const callsOurHook = (item: Node): boolean => JSON.stringify(getNodeValue(item)).includes(WIRED.hook);
    const items = entry.mode === 'item' && node?.type === 'array' ? (node.children ?? []) : [];
    const altered =
      entry.mode === 'value' && wanted.includes(entry) && node && !isOurs(node)
        ? node
        : items.find((item) => callsOurHook(item) && !isOurs(item));
    if (altered) return { node: altered, within: containerPath(entry) };
  }
  return undefined;
}

/** A copy of a retired entry, or a second copy of a wanted one. */
function findSurplus(tree: Node, wanted: readonly JsonEntry[], retired: readonly JsonEntry[]): Located | undefined {
  for (const entry of [...retired.toReversed(), ...wanted]) {
    const node = findEntryCopies(tree, entry)[wanted.includes(entry) ? 1 : 0];
    if (node) return { node, within: containerPath(entry) };
  }
  return undefined;
}

function removeAll(text: string, find: (tree: Node) => Located | undefined, foundEmpty: FoundEmpty): string {
  let current = text;
  for (let found = find(requireJsonTree(current)); found; found = find(requireJsonTree(current)))
    current = removeNode(current, found.node, found.within, foundEmpty);
  return current;
}

export function planJson(
  path: string,
  output: JsonOutput | undefined,
  last: JsonRecord | undefined,
  before: Uint8Array | undefined,
): PathPlan<JsonRecord> {
  const untouched = planUntouched(path, output, last, before);
  if (untouched) return untouched;
  const saved = before ? toBuffer(before).toString() : '';
  const bom = saved.startsWith(BOM) ? BOM : '';
  const original = saved.slice(bom.length);
  const wanted = output?.entries ?? [];
  const parsed = parseJsonTree(original, path);
  const problem = parsed.problem ?? (parsed.tree && shapeProblem(parsed.tree, wanted, path));
  if (problem) return { problem };
  if (!output && !parsed.tree) return {};

  const start = parsed.tree ? original : original + (/\/\/.*$/.test(original) ? '\n' : '') + EMPTY_ROOT;
  const tree = parsed.tree ?? requireJsonTree(start);
  const recorded = last?.entries ?? [];
  const retired = recorded.filter((entry) => !has(wanted, entry));
  const foundEmpty: FoundEmpty = { ...last?.foundEmpty };
  // A key that the user had set already stays theirs.
  const entries = wanted.filter((entry) => entry.mode === 'item' || has(recorded, entry) || !isPresent(tree, entry));
  const record = (): JsonRecord | undefined =>
    output && {
      entries,
      created: before === undefined || last?.created || undefined,
      addedRoot: !parsed.tree || last?.addedRoot || undefined,
      foundEmpty: Object.keys(foundEmpty).length > 0 ? foundEmpty : undefined,
    };

  const altered = (current: Node): Located | undefined => findAltered(current, wanted, [...wanted, ...retired]);
  const missing = wanted.some((entry) => !isPresent(tree, entry));
  const surplus = findSurplus(tree, wanted, retired) !== undefined;
  const drift: Drift | undefined = altered(tree)
    ? last
      ? 'edited'
      : 'foreign'
    : surplus
      ? output
        ? 'stale'
        : 'retired'
      : missing
        ? 'missing'
        : undefined;
  if (!drift) return { record: record() };

  const defaults = retired.filter(({ mode, at }) => mode === 'default' && at.join() === 'version');
  const others = retired.filter((entry) => !defaults.includes(entry));
  let text = removeAll(start, (current) => altered(current) ?? findSurplus(current, wanted, others), foundEmpty);
  // In a file that we began and the user has added to, their entries need our `version` too.
  if (!last?.created || (requireJsonTree(text).children?.length ?? 0) <= defaults.length)
    text = removeAll(text, (current) => findSurplus(current, [], defaults), foundEmpty);
  for (const entry of wanted) if (!isPresent(requireJsonTree(text), entry)) text = addEntry(text, entry, foundEmpty);
  if (!output && last?.addedRoot)
    text = text.replace(/\{\}\s*$/, (root, offset: number) => (requireJsonTree(text).offset === offset ? '' : root));

  const after = text === '' && last?.created ? undefined : Buffer.from(bom + text);
  return { record: record(), step: { path, drift, subject: 'entries', before, after } };
}
