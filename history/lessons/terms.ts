const STOP_WORDS = new Set(
  `about after again all also and any are because been before being both but can could did does doing done each every
  first for from get had has have her here his how into its just let like make may might more most must need never not now
  one only other our out over please same see should some still such than that the their them then there these they this
  those too try use used using very want was way were what when where which while who why will with without would you your
  rule context detection pattern outcome related example lesson always`.split(/\s+/),
);

export const WORD = /[a-z0-9\u00c0-\u1fff\u3040-\ud7ff]+/g;

/** A rough stem, so that "migrations", "migrating" and "migrate" meet. Undefined for a word that says nothing. */
export function normalizeTerm(word: string): string | undefined {
  if (word.length < 3 || word.length > 30 || STOP_WORDS.has(word) || /^\d+$/.test(word)) return undefined;
  const stem = word.replace(/(?:ions?|ing|ed|es|(?<!s)s|e)$/, '');
  return stem.length < 3 ? word : stem.replace(/([^aeiou])\1$/, '$1');
}

export function extractTerms(text: string): Set<string> {
  return new Set((text.toLowerCase().match(WORD) ?? []).flatMap((word) => normalizeTerm(word) ?? []));
}
