import { contentHash, withoutCheckoutCr, type FileRecord } from '../manifest.ts';
import type { FileOutput } from '../outputs.ts';
import type { Drift, PathPlan } from './step.ts';

export interface FileOnDisk {
  bytes?: Uint8Array;
  /** Undefined where it cannot be told. */
  isExecutable(): boolean | undefined;
}

export function planFile(
  path: string,
  wanted: FileOutput | undefined,
  last: FileRecord | undefined,
  disk: FileOnDisk,
): PathPlan<FileRecord> {
  const before = disk.bytes;
  const untouched = (): boolean => before !== undefined && contentHash(before) === last?.hash;
  if (!wanted) {
    if (!before || last?.adopted) return {};
    return { step: { path, drift: untouched() ? 'retired' : 'edited', subject: 'file', before } };
  }

  const after = typeof wanted.content === 'string' ? Buffer.from(wanted.content) : wanted.content;
  const executable = wanted.executable === true;
  const record: FileRecord = { hash: contentHash(after), executable: executable || undefined };
  const change = (drift: Drift): PathPlan<FileRecord> => ({
    record,
    step: { path, drift, subject: 'file', before, after, executable },
  });
  if (!before) return change('missing');
  if (!withoutCheckoutCr(before).equals(withoutCheckoutCr(after)))
    return change(untouched() ? 'stale' : last ? 'edited' : 'foreign');

  // A path with our name in it can only be a leftover of ours.
  record.adopted = last ? last.adopted : !path.includes('valox') || undefined;
  const runBitIsWrong = (executable || last?.executable) && disk.isExecutable() === !executable;
  return runBitIsWrong ? change('run-bit') : { record };
}
