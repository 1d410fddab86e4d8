// Finds rules by their text, so that a count holds whoever wrote the file: this build, another one, or the user.
import { withoutLinkPaths } from '../../core/formats/links.ts';
import type { Rule } from '../../core/sources/model.ts';
import { defuseMarkers } from '../markdown.ts';

/** A node in a tree of lines, where the way from the root spells a text. */
export interface Wording {
  lineCount: number;
  /** The rules with exactly this text. They cannot be told apart, so they are counted together. */
  rules: Rule[];
  next: Map<string, Wording>;
}

export interface RuleFinder {
  wordingOf(rule: Rule): Wording;
  /** How often each wording occurs in a text. */
  find(text: string): Map<Wording, number>;
}

/** Indentation and blank lines are dropped, as a formatter or a paste may change them. So are the paths of links. */
function comparableLines(text: string): string[] {
  return withoutLinkPaths(defuseMarkers(text))
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
}

function add(root: Wording, rule: Rule): Wording {
  let node = root;
  for (const line of comparableLines(rule.body)) {
    const child = node.next.get(line) ?? { lineCount: node.lineCount + 1, rules: [], next: new Map() };
    node.next.set(line, child);
    node = child;
  }
  node.rules.push(rule);
  return node;
}

/** The longest, so that a rule that quotes another is not taken for a copy of it. */
function longestAt(root: Wording, lines: readonly string[], start: number): Wording | undefined {
  let longest: Wording | undefined;
  let node: Wording | undefined = root;
  while ((node = node.next.get(lines[start + node.lineCount] ?? ''))) if (node.rules.length > 0) longest = node;
  return longest;
}

function search(root: Wording, text: string): Map<Wording, number> {
  const found = new Map<Wording, number>();
  const lines = comparableLines(text);
  for (let at = 0; at < lines.length;) {
    const wording = longestAt(root, lines, at);
    if (wording) found.set(wording, (found.get(wording) ?? 0) + 1);
    at += wording?.lineCount ?? 1;
  }
  return found;
}

export function createRuleFinder(rules: readonly Rule[]): RuleFinder {
  const root: Wording = { lineCount: 0, rules: [], next: new Map() };
  const wordings = new Map(rules.map((rule) => [rule, add(root, rule)]));
  // Several agents read the same file.
  const searched = new Map<string, Map<Wording, number>>();
  return {
    wordingOf: (rule) => wordings.get(rule) as Wording,
    find(text) {
      const found = searched.get(text) ?? search(root, text);
      searched.set(text, found);
      return found;
    },
  };
}
