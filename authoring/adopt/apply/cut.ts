// Takes pieces out of a repo's own files. Every other byte stays as it was.
import type { RepoView } from '../../../core/repo/outputs.ts';
import { toBuffer } from '../../../core/text.ts';
import type { Taken } from '../model.ts';

/** A file of the repo's own as it is to be. Without `after`, it goes. */
export interface Cut {
  path: string;
  after?: Uint8Array;
  /** What to leave instead, where the file's absence would change what an agent reads. */
  stub?: Uint8Array;
}

const BYTE_ORDER_MARK = '\xef\xbb\xbf';

const isBlank = (line: string | undefined): boolean => line !== undefined && /^[ \t\r\n]*$/.test(line);

function cutLines(path: string, bytes: Uint8Array, taken: readonly Taken[]): Cut {
  // One character for each byte, so that whatever the encoding, nothing is respelled.
  const text = toBuffer(bytes).toString('latin1');
  const mark = text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : '';
  const lines = text.slice(mark.length).split(/(?<=\n|\r(?!\n))/);
  const gone = new Set<number>();
  for (const {
    piece: { location },
    kept,
  } of taken) {
    if (location.in !== 'lines') continue;
    if (location.whole && kept.length === 0) return { path };
    const { start, end } = location;
    for (let number = start; number < end; number++) if (!kept.includes(number - start)) gone.add(number);
    if (kept.length === 0) for (let number = end; isBlank(lines[number]); number++) gone.add(number);
  }
  const rest = lines.filter((_line, number) => !gone.has(number));
  if (gone.has(lines.length - 1)) while (isBlank(rest.at(-1))) rest.pop();
  if (!rest.every(isBlank)) return { path, after: Buffer.from(mark + rest.join(''), 'latin1') };
  return { path, stub: Buffer.from(mark + (lines.find((line) => !isBlank(line)) ?? ''), 'latin1') };
}

export function cutsFor(repo: RepoView, taken: readonly Taken[]): Cut[] {
  const paths = new Set(taken.map(({ piece }) => piece.location.path));
  return [...paths].flatMap((path): Cut[] => {
    const here = taken.filter(({ piece }) => piece.location.path === path);
    const locations = here.map(({ piece }) => piece.location);
    const [first] = locations;
    if (first?.in === 'files') return first.files.map((file) => ({ path: file }));
    let bytes = repo.read(path);
    if (bytes && first?.in === 'lines') return [cutLines(path, bytes, here)];
    for (const location of locations) if (location.in === 'entry') bytes &&= location.without(bytes);
    return [{ path, after: bytes }];
  });
}
