// gptme's keywords: case-insensitive substrings with no word boundaries, where `*` is zero or more word characters.

/** Lower case that keeps every offset, and does not depend on a letter's place in its word. */
export function foldCase(text: string): string {
  return text.replaceAll('İ', 'i').toLowerCase().replaceAll('ς', 'σ');
}

function literalParts(keyword: string): string[] {
  return keyword.split('*').filter(Boolean);
}

/** Text that every match of the keyword holds; empty for a keyword that matches nothing. */
export function keywordAnchor(keyword: string): string {
  if (!keyword.includes('*')) return keyword;
  return literalParts(keyword).reduce((longest, part) => (part.length > longest.length ? part : longest), '');
}

function isWordCharacter(text: string, at: number): boolean {
  const code = text.charCodeAt(at);
  if (code < 128) return (code >= 97 && code <= 122) || (code >= 48 && code <= 57) || code === 95;
  const start = code >= 0xdc00 && code <= 0xdfff ? at - 1 : at;
  return /^[\p{L}\p{N}]/u.test(text.slice(start, start + 2));
}

export type Span = [start: number, end: number];

/**
 * Where a keyword first matches; both texts are already folded.
 * A regular expression would backtrack on `a*a*a*b`: this visits each character once for each part.
 */
export function findKeyword(keyword: string, text: string): Span | undefined {
  const [first, ...rest] = literalParts(keyword);
  if (first === undefined) return undefined;
  let spans: Span[] = [];
  for (let at = text.indexOf(first); at >= 0; at = text.indexOf(first, at + 1)) {
    if (rest.length === 0) return [at, at + first.length];
    spans.push([at, at + first.length]);
  }
  for (const part of rest) {
    const longer: Span[] = [];
    let visited = -1;
    for (const [start, end] of spans) {
      for (let at = end; at > visited && at < text.length; at++) {
        visited = at;
        if (text.startsWith(part, at)) longer.push([start, at + part.length]);
        if (!isWordCharacter(text, at)) break;
      }
    }
    spans = longer;
  }
  return spans[0];
}
