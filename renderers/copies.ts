// Finds rules by their text, so that a count holds whoever wrote the file: this build, another one, or the user.
import type { Rule } from '../core/sources/model.ts';
import { defuseMarkers } from './markdown.ts';

/** Rules with the same text cannot be told apart, so they are counted together. */
export interface Wording {
  lines: string[];
  rules: Rule[];
}

export interface RuleFinder {
  wordingOf(rule: Rule): Wording;
  /** How often each wording occurs in a text. */
  find(text: string): Map<Wording, number>;
}

/** Indentation and blank lines are dropped, as a formatter or a paste may change them. */
function linesOf(text: string): string[] {
  return defuseMarkers(text)
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
}

export function createRuleFinder(rules: readonly Rule[]): RuleFinder {
  const byText = new Map<string, Wording>();
  const byRule = new Map<Rule, Wording>();
  for (const rule of rules) {
    const lines = linesOf(rule.body);
    const key = lines.join('\n');
    const wording = byText.get(key) ?? { lines, rules: [] };
    wording.rules.push(rule);
    byText.set(key, wording);
    byRule.set(rule, wording);
  }

  // Longest first, so that a rule that quotes another is not taken for a copy of it.
  const byFirstLine = new Map<string | undefined, Wording[]>();
  for (const wording of [...byText.values()].sort((a, b) => b.lines.length - a.lines.length)) {
    const [first] = wording.lines;
    if (!byFirstLine.get(first)?.push(wording)) byFirstLine.set(first, [wording]);
  }

  function search(text: string): Map<Wording, number> {
    const found = new Map<Wording, number>();
    const lines = linesOf(text);
    for (let at = 0; at < lines.length;) {
      const wording = byFirstLine.get(lines[at])?.find((each) => each.lines.every((line, i) => line === lines[at + i]));
      if (wording) found.set(wording, (found.get(wording) ?? 0) + 1);
      at += wording?.lines.length ?? 1;
    }
    return found;
  }

  // Several agents read the same file.
  const searched = new Map<string, Map<Wording, number>>();
  return {
    wordingOf: (rule) => byRule.get(rule) as Wording,
    find(text) {
      const found = searched.get(text) ?? search(text);
      searched.set(text, found);
      return found;
    },
  };
}
