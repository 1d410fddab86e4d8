// Groups texts that are the same or nearly so, by the pairs of neighbouring words that they share.

/** Dice's coefficient from which two texts count as copies; a shared name is evidence too, so it lowers the bar. */
export const NEAR = 0.7;
export const NEAR_WITH_SAME_NAME = 0.45;

/** Scripts without spaces count each character as a word. */
const WORD = /[\u3040-\u30ff\u3400-\u9fff\u0e00-\u0e7f]|[^\s!-/:-@[-`{-~\u3000-\u30ff\u3400-\u9fff\u0e00-\u0e7f]+/g;

interface Text {
  name: string;
  body: string;
}

function wordPairs(body: string): Set<string> {
  const words = body.toLowerCase().match(WORD) ?? [];
  return new Set(['', ...words].map((word, index) => `${word} ${words[index] ?? ''}`));
}

const dice = (shared: number, a: number, b: number): number => (2 * shared) / (a + b);

/** From 0 for nothing in common to 1 for the same words in the same order. */
export function likeness(a: string, b: string): number {
  const [first, second] = [wordPairs(a), wordPairs(b)];
  return dice([...first].filter((pair) => second.has(pair)).length, first.size, second.size);
}

interface Group<T> {
  members: T[];
  name: string;
  size: number;
}

/** Each text joins the group whose first text it is most like. Only groups that share a word pair with it are weighed. */
export function groupAlike<T extends Text>(texts: readonly T[]): T[][] {
  const groups: Group<T>[] = [];
  const byBody = new Map<string, Group<T>>();
  const byPair = new Map<string, Group<T>[]>();

  function groupFor({ name, body }: T): Group<T> {
    const pairs = wordPairs(body);
    const shared = new Map<Group<T>, number>();
    for (const pair of pairs)
      for (const group of byPair.get(pair) ?? []) shared.set(group, (shared.get(group) ?? 0) + 1);
    let best: { group: Group<T>; score: number } | undefined;
    for (const [group, common] of shared) {
      const score = dice(common, pairs.size, group.size);
      if (score >= (group.name === name ? NEAR_WITH_SAME_NAME : NEAR) && score > (best?.score ?? 0))
        best = { group, score };
    }
    if (best) return best.group;
    const group: Group<T> = { members: [], name, size: pairs.size };
    groups.push(group);
    for (const pair of pairs) if (!byPair.get(pair)?.push(group)) byPair.set(pair, [group]);
    return group;
  }

  for (const text of texts) {
    const group = byBody.get(text.body) ?? groupFor(text);
    byBody.set(text.body, group);
    group.members.push(text);
  }
  return groups.map(({ members }) => members);
}
