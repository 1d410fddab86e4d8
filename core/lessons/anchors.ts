// Finds which of thousands of strings occur in a text, in one pass over it. Each string is chained under a hash of
// three of its characters. The chains are built when the lessons are compiled, since a hook lives for one call.

const GRAM = 3;
/** The chain after the last bucket holds the strings that are too short to hash. */
const bucketsFor = (anchors: number): number => 2 ** Math.ceil(Math.log2(Math.max(anchors, 256)));

function hashAt(text: string, at: number): number {
  return text.charCodeAt(at) * 1369 + text.charCodeAt(at + 1) * 37 + text.charCodeAt(at + 2);
}

/** Links hold a position plus one, so that zero ends a chain. `offsets` says where in each string its hash was taken. */
function splitAnchorTable(table: Uint32Array, anchors: number): Record<'first' | 'next' | 'offsets', Uint32Array> {
  return {
    next: table.subarray(0, anchors),
    offsets: table.subarray(anchors, 2 * anchors),
    first: table.subarray(2 * anchors),
  };
}

/** The chains, in base64. */
export function anchorTable(anchors: readonly string[]): string {
  const buckets = bucketsFor(anchors.length);
  const table = new Uint32Array(2 * anchors.length + buckets + 1);
  const { first, next, offsets } = splitAnchorTable(table, anchors.length);
  const bucketsOf = anchors.map((anchor) =>
    Array.from({ length: anchor.length - GRAM + 1 }, (_, at) => hashAt(anchor, at) & (buckets - 1)),
  );
  const demand = new Uint32Array(buckets);
  for (const bucket of bucketsOf.flat()) demand[bucket]!++;
  bucketsOf.forEach((choices, position) => {
    // Its rarest three characters, or a hundred keywords that start with "git" would share one chain.
    const offset = choices.reduce((best, bucket, at) => (demand[bucket]! < demand[choices[best]!]! ? at : best), 0);
    const bucket = choices[offset] ?? buckets;
    [offsets[position], next[position], first[bucket]] = [offset, first[bucket]!, position + 1];
  });
  return Buffer.from(table.buffer).toString('base64');
}

export function anchorFinder(
  encoded: string,
  anchors: number,
  anchorAt: (position: number) => string,
): (text: string) => Set<number> {
  const buckets = bucketsFor(anchors);
  const table = new Uint32Array(2 * anchors + buckets + 1);
  Buffer.from(table.buffer).write(encoded, 'base64');
  const { first, next, offsets } = splitAnchorTable(table, anchors);
  // A chain always leads to earlier positions, so even a damaged table cannot loop.
  const after = (link: number): number => (next[link - 1]! < link ? next[link - 1]! : 0);
  return (text) => {
    const found = new Set<number>();
    for (let link = first[buckets]!; link > 0; link = after(link)) {
      if (text.includes(anchorAt(link - 1))) found.add(link - 1);
    }
    for (let at = 0; at + GRAM <= text.length; at++) {
      for (let link = first[hashAt(text, at) & (buckets - 1)]!; link > 0; link = after(link)) {
        if (text.startsWith(anchorAt(link - 1), at - offsets[link - 1]!)) found.add(link - 1);
      }
    }
    return found;
  };
}
