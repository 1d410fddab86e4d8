const GRAM = 3;
const BUCKETS = 1 << 14;

function bucketAt(text: string, at: number): number {
  return (text.charCodeAt(at) * 1369 + text.charCodeAt(at + 1) * 37 + text.charCodeAt(at + 2)) & (BUCKETS - 1);
}

/**
 * Finds which of thousands of strings occur in a text, in one pass over it, by chaining them under a hash of their
 * first characters. The chains take microseconds to build, which matters in a process that lives for one call.
 */
export function anchorFinder(anchors: readonly string[]): (text: string) => Set<number> {
  // Both hold a position plus one, so that zero ends a chain.
  const firstInBucket = new Int32Array(BUCKETS);
  const nextInBucket = new Int32Array(anchors.length);
  const short: number[] = [];
  for (let position = 0; position < anchors.length; position++) {
    const anchor = anchors[position]!;
    if (anchor.length < GRAM) {
      short.push(position);
      continue;
    }
    const bucket = bucketAt(anchor, 0);
    nextInBucket[position] = firstInBucket[bucket]!;
    firstInBucket[bucket] = position + 1;
  }
  return (text) => {
    const found = new Set(short.filter((position) => text.includes(anchors[position]!)));
    for (let at = 0; at + GRAM <= text.length; at++) {
      for (let link = firstInBucket[bucketAt(text, at)]!; link > 0; link = nextInBucket[link - 1]!) {
        if (text.startsWith(anchors[link - 1]!, at)) found.add(link - 1);
      }
    }
    return found;
  };
}
