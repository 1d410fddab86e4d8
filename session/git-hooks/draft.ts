import { join } from 'node:path';
import type { Finding } from '../../core/findings.ts';
import { draftFinding } from '../../core/repo/draft.ts';
import { WIRED } from '../../core/repo/outputs.ts';
import { decodeText } from '../../core/text.ts';
import { readText } from '../../host/files.ts';
import { asFields } from '../../protocols/fields.ts';
import { readBlobs, type StagedFile } from './staged.ts';

/** A commit may hold no file of a draft. The person's own work can still be committed while one is tried. */
export function stagedDraftFindings(root: string, staged: readonly StagedFile[]): Finding[] {
  const onDisk = asFields(readText(join(root, WIRED.manifest)));
  if (!onDisk.draft && !staged.some(({ path }) => path === WIRED.manifest)) return [];
  const [committed, inIndex] = readBlobs(root, [`HEAD:${WIRED.manifest}`, `:${WIRED.manifest}`]).map((bytes) =>
    asFields(decodeText(bytes)),
  );
  if (!onDisk.draft && inIndex?.draft)
    return [
      { ...draftFinding(), message: 'A draft is still staged.', fix: "Stage Valox's files again as they are now." },
    ];
  const managed = [onDisk, committed].flatMap((manifest) =>
    ['files', 'blocks', 'json'].flatMap((section) => Object.keys(asFields(manifest?.[section]))),
  );
  const holdsDraft = onDisk.draft && staged.some(({ path }) => path === WIRED.manifest || managed.includes(path));
  return holdsDraft ? [draftFinding()] : [];
}
