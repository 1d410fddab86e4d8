// Valox's one block in a text file. Removing a block undoes adding it, byte for byte.
import { BLOCK_MARKERS, type BlockOutput } from '../repo/outputs.ts';
import { toBuffer, toLf } from '../text.ts';

type Comment = BlockOutput['comment'];

/** The text is held as Latin-1, one character a byte, so that the user's bytes survive in any encoding. */
interface SplitFile {
  before: string;
  /** What stands between the markers, with LF line endings; undefined when the file has no block. */
  content?: string;
  after: string;
  eol: string;
}

const BOM = '\xef\xbb\xbf';
const MARKER_LINES: Record<Comment, RegExp> = {
  html: /(?<=^|^\xef\xbb\xbf)<!-- valox:(begin|end)\b.*-->[ \t]*(?:\r?\n|$)/gm,
  hash: /(?<=^|^\xef\xbb\xbf)# valox:(begin|end)\b.*(?:\r?\n|$)/gm,
  slash: /(?<=^|^\xef\xbb\xbf)[ \t]*\/\/ valox:(begin|end)\b.*(?:\r?\n|$)/gm,
};

const toBytes = (text: string): Buffer => Buffer.from(text, 'latin1');

/** Undefined when the markers are not one `begin` followed by one `end`, so that the block's extent is unknown. */
export function splitAtBlock(bytes: Uint8Array, comment: Comment): SplitFile | undefined {
  const text = toBuffer(bytes).toString('latin1');
  const eol = /\r?\n/.exec(text)?.[0] ?? '\n';
  const [begin, end, extra] = text.matchAll(MARKER_LINES[comment]);
  if (!begin) return { before: text, after: '', eol };
  if (begin[1] !== 'begin' || end?.[1] !== 'end' || extra) return undefined;
  return {
    before: text.slice(0, begin.index),
    content: toLf(toBytes(text.slice(begin.index + begin[0].length, end.index)).toString()),
    after: text.slice(end.index + end[0].length),
    eol,
  };
}

export function blockContent({ content }: BlockOutput): string {
  return toLf(content).replace(/\n?$/, '\n');
}

/** Whether adding the block has to end the user's last line first, which removing it must undo. */
export function needsFinalNewline({ before, content }: SplitFile, output: BlockOutput): boolean {
  return content === undefined && output.place !== 'start' && before !== '' && before !== BOM && !before.endsWith('\n');
}

function insertBelow(text: string, line: string, block: string, eol: string): string {
  const lines = text.split(/(?<=\n)/);
  const wanted = Buffer.from(line).toString('latin1');
  const at = lines.findIndex((each) => each.replace(BOM, '').replace(/\r?\n$/, '') === wanted);
  return lines.with(at, lines.at(at)!.replace(/(?<!\n)$/, eol) + block).join('');
}

export function withBlock(file: SplitFile, output: BlockOutput): Buffer {
  const { begin, end } = BLOCK_MARKERS[output.comment];
  const { before, after, eol } = file;
  const block = Buffer.from(`${begin}\n${blockContent(output)}${end}\n`.replaceAll('\n', eol)).toString('latin1');
  if (file.content !== undefined || before === '' || before === BOM) return toBytes(before + block + after);
  if (output.below !== undefined) return toBytes(insertBelow(before, output.below, block, eol));
  if (output.place !== 'start') return toBytes(before + (needsFinalNewline(file, output) ? eol : '') + eol + block);
  const bom = before.startsWith(BOM) ? BOM : '';
  return toBytes(bom + block + eol + before.slice(bom.length));
}

export function withoutBlock({ before, content, after }: SplitFile, addedNewline: boolean): Buffer {
  if (content === undefined) return toBytes(before);
  if (before === '' || before === BOM) return toBytes(before + after.replace(/^\r?\n/, ''));
  const unspaced = before.replace(/(?<=\n)\r?\n$/, '');
  return toBytes((addedNewline && after === '' ? unspaced.replace(/\r?\n$/, '') : unspaced) + after);
}

/** The file with the block's text, as `edit` leaves it, in the block's place. */
export function withoutMarkers(
  { before, content = '', after, eol }: SplitFile,
  edit: (text: string) => string,
): Buffer {
  const text = Buffer.from(edit(content).replaceAll('\n', eol)).toString('latin1');
  // A marker also parted the block from a paragraph that touches it.
  const gapBefore = /\S[ \t]*\r?\n$/.test(before) ? eol : '';
  const gapAfter = /^[ \t]*\S/.test(after) ? eol : '';
  return toBytes(before + gapBefore + text + gapAfter + after);
}
