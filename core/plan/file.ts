import { sameJson } from '../formats/json.ts';
import { runsGate } from '../repo/ci-gate.ts';
import { contentHash, withoutCheckoutCr, type FileRecord } from '../repo/manifest.ts';
import type { FileOutput } from '../repo/outputs.ts';
import { editBytes, withPlainPaths } from '../repo/plain-paths.ts';
import { MANUAL_KEY, parseSkill, SKILL_FILE } from '../sources/skill.ts';
import { toBuffer } from '../text.ts';
import type { Drift, PathPlan } from './step.ts';

interface FileOnDisk {
  bytes?: Uint8Array;
  /** Undefined where it cannot be told. */
  isExecutable(): boolean | undefined;
}

const IN_A_SKILL = /(^|\/)skills\//;

/** An imported skill may come back with a line mended or added, to the very place where the user's stands. */
export function isSameSkill(path: string, found: Uint8Array, wanted: Uint8Array): boolean {
  if (!IN_A_SKILL.test(path) || !path.endsWith(`/${SKILL_FILE}`)) return false;
  const [theirs, ours] = [found, wanted].map((bytes) => {
    const skill = parseSkill('', { layer: 'project', path }, [{ path: SKILL_FILE, bytes, executable: false }]).value;
    return skill && [skill.body, { ...skill.frontMatter, name: undefined, [MANUAL_KEY]: undefined }];
  });
  return !!theirs && sameJson(theirs, ours);
}

/** What `eject` made of the file, which an install may take back. */
function isEjectedCopy(found: Uint8Array, wanted: Uint8Array): boolean {
  return contentHash(found) === contentHash(editBytes(wanted, withPlainPaths));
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
    if (!before) return {};
    if (!last?.adopted) return { step: { path, drift: untouched() ? 'retired' : 'edited', subject: 'file', before } };
    // The manifest can be forged, so it may bring bytes back to a skill and nowhere else.
    if (last.original === undefined || !IN_A_SKILL.test(path) || !untouched()) return {};
    return { step: { path, drift: 'retired', subject: 'file', before, after: Buffer.from(last.original, 'base64') } };
  }

  const after = typeof wanted.content === 'string' ? Buffer.from(wanted.content) : wanted.content;
  const executable = wanted.executable === true;
  const record: FileRecord = { hash: contentHash(after), executable: executable || undefined };
  const change = (drift: Drift): PathPlan<FileRecord> => ({
    record,
    step: { path, drift, subject: 'file', before, after, executable },
  });
  if (!before) return change('missing');

  const matches = withoutCheckoutCr(before).equals(withoutCheckoutCr(after));
  // A path with our name in it can only be a leftover of ours.
  const adopts =
    !last && !path.includes('valox') && (matches || isSameSkill(path, before, after) || isEjectedCopy(before, after));
  if (adopts || last?.adopted) Object.assign(record, { adopted: true, original: last?.original });
  if (matches) {
    const runBitIsWrong = (executable || last?.executable) && disk.isExecutable() === !executable;
    return runBitIsWrong ? change('run-bit') : { record };
  }
  if (!adopts && !untouched()) return runsGate(path, before) ? { record } : change(last ? 'edited' : 'foreign');
  if (record.adopted && IN_A_SKILL.test(path)) record.original ??= toBuffer(before).toString('base64');
  return change('stale');
}
