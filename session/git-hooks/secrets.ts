import { join } from 'node:path';
import { warning, type Finding } from '../../core/findings.ts';
import { globMatcher } from '../../core/glob-matching.ts';
import { exceptionsFrom, findSecrets, IGNORE_FILE, type Exceptions, type Secret } from '../../core/secrets/scan.ts';
import { decodeText, utf16Encoding, formatBytes, isBinary } from '../../core/text.ts';
import type { Policy } from '../../guards/policy/model.ts';
import { readText } from '../../host/files.ts';
import { withoutCommitted } from './committed.ts';
import { eachBlob, LARGEST_BLOB, type StagedFile } from './staged.ts';

function exceptionsIn(root: string, { allowSecrets, allowSecretsIn }: Policy): Exceptions {
  const { ids, coversFile } = exceptionsFrom(allowSecrets, readText(join(root, IGNORE_FILE)));
  const isAllowed = allowSecretsIn && globMatcher(allowSecretsIn.flatMap((glob) => [glob, `${glob}/**`]));
  return { ids, coversFile: (path) => coversFile(path) || (isAllowed?.(path) ?? false) };
}

export async function secretFindings(root: string, staged: readonly StagedFile[], policy: Policy): Promise<Finding[]> {
  const exceptions = exceptionsIn(root, policy);
  // A file that was only moved or had its mode changed holds nothing new.
  const known = new Set(staged.map(({ before }) => before));
  const files = staged.filter(({ path, after }) => after && !known.has(after) && !exceptions.coversFile(path));
  const [unscanned, secrets]: [Finding[], Secret[]] = [[], []];
  for (const [index, bytes] of eachBlob(
    root,
    files.map(({ after = '' }) => after),
  )) {
    const { path } = files[index]!;
    if (!bytes)
      unscanned.push(warning('not-scanned', `Secret scan NOT RUN: it is over ${formatBytes(LARGEST_BLOB)}.`, { path }));
    else if (!isBinary(bytes) || utf16Encoding(bytes))
      secrets.push(...(await findSecrets(decodeText(bytes), path, exceptions)));
  }
  return [...unscanned, ...withoutCommitted(root, secrets).map(({ finding }) => finding)];
}
