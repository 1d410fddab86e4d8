import { distance } from 'fastest-levenshtein';

/** The known names that `typed` may be a slip for, nearest first. */
export function nearNames(typed: string, known: readonly string[]): string[] {
  const wanted = typed.toLowerCase();
  return known
    .map((name) => ({ name, lower: name.toLowerCase(), edits: distance(wanted, name.toLowerCase()) }))
    .filter(
      ({ lower, edits }) => edits <= Math.max(2, wanted.length / 3) || (wanted.length > 2 && lower.includes(wanted)),
    )
    .sort((a, b) => a.edits - b.edits)
    .slice(0, 3)
    .map(({ name }) => name);
}

/** A sentence to append to a message, with its leading space, or nothing when no name is near. */
export function didYouMean(typed: string, known: readonly string[]): string {
  const near = nearNames(typed, known);
  return near.length > 0 ? ` Did you mean ${near.map((name) => `"${name}"`).join(' or ')}?` : '';
}
