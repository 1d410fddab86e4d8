// A file that Valox shares with the user, in conflict: Valox's part is settled, and the user's is left to them.
import { splitAtBlock, withBlock } from '../../../core/edit/block.ts';
import { conflictSides, markConflicts, type Sides } from '../../../core/edit/conflicts.ts';
import { planBlock } from '../../../core/plan/block.ts';
import { planJson } from '../../../core/plan/json.ts';
import type { Manifest } from '../../../core/repo/manifest.ts';
import type { BlockOutput } from '../../../core/repo/outputs.ts';
import { toBuffer } from '../../../core/text.ts';

/** One character a byte, so that the user's bytes survive in any encoding. */
export const asText = (bytes: Uint8Array | undefined): string => (bytes ? toBuffer(bytes).toString('latin1') : '');
export const asBytes = (text: string): Buffer => Buffer.from(text, 'latin1');

interface SharedFile {
  path: string;
  /** As git left it. */
  conflicted: string;
  /** Our side, once it was synced. */
  ours: string;
  /** The manifest before and after that sync. */
  last: Manifest;
  now: Manifest;
}

function blockIn({ path, ours, now }: SharedFile): BlockOutput | undefined {
  const comment = now.blocks[path]?.comment;
  const content = comment && splitAtBlock(asBytes(ours), comment)?.content;
  return comment && content !== undefined ? { kind: 'block', path, comment, content } : undefined;
}

/** Their side, with Valox's part as the sync made it on ours. */
function syncTheirs(file: SharedFile): string {
  const { path, conflicted, last, now } = file;
  const [, theirs] = conflictSides(conflicted);
  const entries = now.json[path]?.entries;
  const { step } = last.json[path]
    ? planJson(path, entries && { kind: 'json', path, entries }, last.json[path], asBytes(theirs))
    : planBlock(path, blockIn(file), last.blocks[path], asBytes(theirs));
  return step ? asText(step.after) : theirs;
}

/** The file with only those conflicts that are the user's. */
export function settleSharedFile(file: SharedFile): string {
  const sides: Sides<string> = [file.ours, syncTheirs(file)];
  if (sides[0] === sides[1]) return file.ours;
  // Git's own markers are kept wherever they can be: they may show the base too.
  const block = blockIn(file);
  const split = block && splitAtBlock(asBytes(file.conflicted), block.comment);
  const kept = block && split?.content !== undefined ? asText(withBlock(split, block)) : file.conflicted;
  return conflictSides(kept).every((side, index) => side === sides[index])
    ? kept
    : markConflicts(sides, file.conflicted);
}
