// Reads the YAML that nearly every source keeps to: nested keys, and lists of one-line values. The full parser takes
// longer to load than all the rest of `check`. Whatever is unusual or wrong is left to it.

interface Line {
  indent: number;
  text: string;
}

const UNUSUAL = Symbol('left to the full parser');
const ENTRY = /^([a-zA-Z][\w-]{0,99}):(?: +(.*))?$/;
const QUOTED = /^(?:'([^']*)'|"([^"\\]*)")(?: +#.*)?$/;
const WORDS = new Map([
  ['true', true],
  ['false', false],
  ['null', null],
]);
const isSpecial = (word: string): boolean => WORDS.has(word.toLowerCase());

function scalar(text: string): unknown {
  const quoted = QUOTED.exec(text);
  if (quoted) return quoted[1] ?? quoted[2];
  const plain = text.split(' #', 1)[0]!.trimEnd();
  if (WORDS.has(plain)) return WORDS.get(plain);
  if (/^(0|[1-9]\d{0,8})$/.test(plain)) return Number(plain);
  if (!/^(--?)?[a-zA-Z_/]/.test(plain) || /:( |$)/.test(plain) || isSpecial(plain)) throw UNUSUAL;
  return plain;
}

function oneLineValue(text: string): unknown {
  if (!text.startsWith('[')) return scalar(text);
  const items = /^\[([^[\]{}#:]*)\]$/.exec(text)?.[1];
  if (items === undefined) throw UNUSUAL;
  return items === '' ? [] : items.split(',').map((item) => scalar(item.trim()));
}

/** Takes from the end of `lines` the list or mapping that starts there. */
function block(lines: Line[]): unknown {
  const { indent, text: first } = lines.at(-1)!;
  const next = (): string | undefined => (lines.at(-1)?.indent === indent ? lines.pop()?.text : undefined);
  if (first.startsWith('- ')) {
    const list: unknown[] = [];
    for (let text = next(); text !== undefined; text = next()) {
      if (!text.startsWith('- ')) throw UNUSUAL;
      list.push(oneLineValue(text.slice(2).trimStart()));
    }
    return list;
  }
  const mapping = new Map<string, unknown>();
  for (let text = next(); text !== undefined; text = next()) {
    const [, key, value = ''] = ENTRY.exec(text) ?? [];
    if (!key || isSpecial(key) || mapping.has(key)) throw UNUSUAL;
    const isNested = (lines.at(-1)?.indent ?? 0) > indent;
    mapping.set(key, value !== '' && !value.startsWith('#') ? oneLineValue(value) : isNested ? block(lines) : null);
  }
  return Object.fromEntries(mapping);
}

/** Undefined where only the full parser can tell. The caller limits the nesting. */
export function readSimpleYaml(text: string): unknown {
  if (/[^\n -~]/.test(text)) return undefined;
  const lines = text
    .split('\n')
    .map((line): Line => ({ indent: line.search(/[^ ]/), text: line.trim() }))
    .filter((line) => line.text !== '' && !line.text.startsWith('#'))
    .reverse();
  try {
    const value = lines.length > 0 ? block(lines) : null;
    return lines.length > 0 ? undefined : value;
  } catch (thrown) {
    if (thrown === UNUSUAL) return undefined;
    throw thrown;
  }
}
