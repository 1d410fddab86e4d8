const MOST_CHARACTERS = 8_000_000;
const ENTRY_CHARACTERS = 600;

/** Remembers answers by text, since agents repeat themselves. It starts afresh when full, so memory stays flat. */
export function textMemo<T>(): (key: string, compute: () => T) => T {
  const answers = new Map<string, T>();
  let characters = 0;
  return (key, compute) => {
    let answer = answers.get(key);
    if (answer !== undefined) return answer;
    answer = compute();
    characters += key.length + ENTRY_CHARACTERS;
    if (characters > MOST_CHARACTERS) {
      answers.clear();
      characters = 0;
    } else answers.set(key, answer);
    return answer;
  };
}
