import type { RepoView } from '../../core/repo/outputs.ts';
import type { Rule } from '../../core/sources/model.ts';
import type { RuleFinder, Wording } from './copies.ts';
import type { Arrival, Document } from '../model.ts';
import { agentText } from '../reading/documents.ts';
import { indexedPath } from '../rule-text.ts';

function addTo<Key>(map: Map<Key, Document[]>, key: Key, document: Document, times: number = 1): void {
  const documents = map.get(key) ?? [];
  for (let added = 0; added < times; added++) documents.push(document);
  map.set(key, documents);
}

/** Finds each of an agent's rules among the documents that it reads. */
export function findArrivals(
  repo: RepoView,
  rules: readonly Rule[],
  documents: readonly Document[],
  finder: RuleFinder,
): Arrival[] {
  const holders = new Map<Wording, Document[]>();
  const pointers = new Map<string, Document[]>();
  for (const document of documents) {
    for (const [wording, times] of finder.find(document.text)) addTo(holders, wording, document, times);
    if (!document.always) continue;
    for (const [path] of document.text.matchAll(/(?<=read `)\.valox\/rules\/[^`\n]+/g)) addTo(pointers, path, document);
  }

  const wanted = new Set(rules);
  return rules.map((rule) => {
    const wording = finder.wordingOf(rule);
    if (wording.lineCount === 0) return { rule, copies: 1, documents: [], indexed: false };
    const always = rule.mode === 'always';
    const twins = wording.rules.filter((twin) => wanted.has(twin) && (twin.mode === 'always') === always);
    const held = holders.get(wording) ?? [];
    // A copy that always loads is an always-on rule's, if there is one with this text.
    const claimed = !always && wording.rules.some(({ mode }) => mode === 'always');
    const full = held.filter((document) => (always ? document.always : !(claimed && document.always)));
    if (always || full.length > 0) {
      return { rule, copies: Math.ceil(full.length / twins.length), documents: full, indexed: false };
    }
    const path = indexedPath(rule);
    const index = finder.find(agentText(repo, path) ?? '').has(wording) ? (pointers.get(path) ?? []) : [];
    return { rule, copies: index.length, documents: index, indexed: true };
  });
}
