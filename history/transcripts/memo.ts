const MOST_CHARACTERS = 12_000_000;
/** What an answer is taken to weigh. */
const ENTRY_CHARACTERS = 600;
const SIGHTINGS = 1 << 18;

/** Looks at no more than about a hundred characters, since a collision only keeps an answer early. */
function roughHash(text: string): number {
  let hash = text.length;
  const step = 1 + (text.length >> 7);
  for (let at = 0; at < text.length; at += step) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash;
}

/**
 * Remembers answers by text, since agents repeat themselves. An answer is kept from its second use, so that one-off
 * texts neither crowd out the rest nor burden the garbage collector. It starts afresh when full, so memory stays flat.
 */
export function textMemo<T>(): (key: string, compute: () => T) => T {
  const answers = new Map<string, T>();
  const sightings = new Int32Array(SIGHTINGS);
  let characters = 0;
  return (key, compute) => {
    let answer = answers.get(key);
    if (answer !== undefined) return answer;
    answer = compute();
    const hash = roughHash(key);
    const slot = (hash >>> 8) % SIGHTINGS;
    if (sightings[slot] !== hash) sightings[slot] = hash;
    else if ((characters += key.length + ENTRY_CHARACTERS) <= MOST_CHARACTERS) answers.set(key, answer);
    else {
      answers.clear();
      characters = 0;
    }
    return answer;
  };
}
