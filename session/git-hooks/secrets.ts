import { warning, type Finding } from '../../core/findings.ts';
import { findSecrets } from '../../core/secrets/scan.ts';
import { decodeText, utf16Encoding, formatBytes, isBinary } from '../../core/text.ts';
import { blobSizes, readBlobs, type StagedFile } from './staged.ts';

const SCANNED_BYTES = 16 * 1024 * 1024;
/** Blobs are read a batch at a time, which bounds both the memory and the number of git processes. */
const BATCH_BYTES = 64 * 1024 * 1024;

/** A secret that was committed earlier must not stop every later change to its file. */
async function newSecrets(root: string, { path, before }: StagedFile, bytes: Buffer): Promise<Finding[]> {
  if (isBinary(bytes) && !utf16Encoding(bytes)) return [];
  const text = decodeText(bytes);
  const findings = await findSecrets(text, path);
  if (findings.length === 0 || !before) return findings;
  const earlier = readBlobs(root, [before]).map(decodeText).join('');
  const lines = text.split('\n');
  return findings.filter(({ line = 1 }) => {
    // Every private key starts with the same line.
    const span = lines[line - 1]?.includes('-----BEGIN') ? 4 : 1;
    return !earlier.includes(lines.slice(line - 1, line - 1 + span).join('\n'));
  });
}

export async function secretFindings(root: string, staged: readonly StagedFile[]): Promise<Finding[]> {
  // A file that was only moved or had its mode changed holds nothing new.
  const known = new Set(staged.map(({ before }) => before));
  const files = staged.filter(({ after }) => after && !known.has(after));
  if (files.length === 0) return [];
  const sizes = blobSizes(
    root,
    files.map(({ after = '' }) => after),
  );
  const findings: Finding[] = [];
  const batches: StagedFile[][] = [];
  let total = 0;
  for (const [index, file] of files.entries()) {
    const size = sizes[index] ?? 0;
    if (size <= SCANNED_BYTES) (batches[Math.floor((total += size) / BATCH_BYTES)] ??= []).push(file);
    else findings.push(warning('not-scanned', `Secret scan NOT RUN: it is over ${formatBytes(SCANNED_BYTES)}.`, file));
  }
  for (const batch of batches) {
    const blobs = readBlobs(
      root,
      batch.map(({ after }) => after),
    );
    for (const [index, file] of batch.entries()) findings.push(...(await newSecrets(root, file, blobs[index]!)));
  }
  return findings;
}
