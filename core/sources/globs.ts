const CLOSERS: Record<string, string> = { '{': '}', '[': ']', '(': ')' };

/** Splits at commas outside braces, brackets and parentheses. Undefined when one of them is left open. */
function splitAtCommas(text: string): string[] | undefined {
  const parts: string[] = [];
  const open: string[] = [];
  let start = 0;
  for (let index = 0; index < text.length; index++) {
    const character = text.charAt(index);
    const closer = CLOSERS[character];
    if (character === '\\' && /[[\](){},]/.test(text.charAt(index + 1))) index++;
    else if (character === open.at(-1)) open.pop();
    else if (closer && open.at(-1) !== ']') open.push(closer);
    else if (character === ',' && open.length === 0) {
      parts.push(text.slice(start, index));
      start = index + 1;
    }
  }
  return open.length > 0 ? undefined : [...parts, text.slice(start)];
}

function cleanGlob(part: string): string {
  return part
    .trim()
    .replace(/^["'“”‘’`](.*)["'“”‘’`]$/, '$1')
    .trim()
    .replace(/\\{1,2}(?![[\](){},\\])/g, '/')
    .replace(/^\.\/(?=.)/, '')
    .replace(/, +/g, ',');
}

/** The globs in a list, a comma string or a bracketed list, quoted or bare. Undefined when it is none of these. */
export function splitGlobs(value: unknown): string[] | undefined {
  const globs = new Set<string>();
  for (const item of Array.isArray(value) ? (value as unknown[]) : [value ?? '']) {
    if (typeof item !== 'string' || /^(true|false|\d+|\{\s*[\w"]+:.*)$/i.test(item)) return undefined;
    // Quotes may go around the whole list, or around each glob.
    const text = item.trim().replace(/^"([^"]*)"$|^'([^']*)'$|^[“‘]([^“”‘’]*)[”’]$/, '$1$2$3');
    const inner = /^\[.*\]$/.test(item.trim())
      ? splitAtCommas(text.slice(1, -1).replace(/\\\\(?=[[\](){}])/g, '\\'))
      : undefined;
    const parts = inner ?? splitAtCommas(text);
    if (!parts) return undefined;
    for (const glob of parts.map(cleanGlob)) if (glob) globs.add(glob);
  }
  return [...globs].some((glob) => /["“”\x00-\x1f\x7f-\x9f]|^'|'$/.test(glob)) ? undefined : [...globs];
}
