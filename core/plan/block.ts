import { blockContent, needsFinalNewline, splitAtBlock, withBlock, withoutBlock } from '../edit/block.ts';
import { error } from '../findings.ts';
import { contentHash, type BlockRecord } from '../repo/manifest.ts';
import { isCiFile, runsGate } from '../repo/ci-gate.ts';
import type { BlockOutput } from '../repo/outputs.ts';
import type { PathPlan } from './step.ts';

export function planBlock(
  path: string,
  wanted: BlockOutput | undefined,
  last: BlockRecord | undefined,
  before: Uint8Array | undefined,
): PathPlan<BlockRecord> {
  const comment = wanted?.comment ?? last?.comment ?? 'html';
  const file = splitAtBlock(before ?? Buffer.alloc(0), comment);
  if (!file) {
    const message =
      "Valox's block needs one valox:begin line followed by one valox:end line, so its extent is not known.";
    const fix = 'Restore the marker lines, or delete the whole block with its markers, then run `valox sync`.';
    return { problem: error('broken-block', message, { path, fix }) };
  }
  const { content } = file;
  const untouched = content !== undefined && contentHash(content) === last?.hash;

  if (!wanted) {
    if (content === undefined) return {};
    const rest = withoutBlock(file, last?.addedNewline === true);
    const after = last?.created && rest.length === 0 ? undefined : rest;
    return { step: { path, drift: untouched ? 'retired' : 'edited', subject: 'block', before, after } };
  }

  const wantedContent = blockContent(wanted);
  const isTuned = content !== wantedContent && runsGate(path, before);
  if (isTuned) return { record: content === undefined ? undefined : (last ?? { hash: contentHash(content), comment }) };

  const moves =
    content !== undefined && content !== wantedContent && (wanted.below !== undefined || wanted.place === 'last');
  const around = moves ? splitAtBlock(withoutBlock(file, last?.addedNewline === true), comment)! : file;
  const record: BlockRecord = {
    hash: contentHash(wantedContent),
    comment,
    created: before === undefined || last?.created || undefined,
    addedNewline: (around.content === undefined ? needsFinalNewline(around, wanted) : last?.addedNewline) || undefined,
  };
  if (content === wantedContent) return { record };
  // With the manifest lost, an edit cannot be told. A list of Valox's own paths is not worth stopping for.
  const isLeftover = !last && comment !== 'html' && !isCiFile(path);
  const drift = content === undefined ? 'missing' : untouched || isLeftover ? 'stale' : 'edited';
  return { record, step: { path, drift, subject: 'block', before, after: withBlock(around, wanted) } };
}
