// The `allow` entries that are for the secret scan, and not for a guard.
import type { Policy } from './model.ts';
import { toTextList, type Report, type WrittenAllowEntry } from './written.ts';

const SECRET_SCAN = 'git-secrets';

const namesScan = ({ guards = [] }: WrittenAllowEntry): boolean => toTextList(guards).includes(SECRET_SCAN);

export function isForSecretScan(entry: WrittenAllowEntry): boolean {
  return entry.secret !== undefined || namesScan(entry);
}

export function compileSecretEntries(
  entries: readonly WrittenAllowEntry[],
  at: (index: number) => Report,
): Pick<Policy, 'allowSecrets' | 'allowSecretsIn'> {
  const [ids, globs]: [string[], string[]] = [[], []];
  for (const [index, entry] of entries.entries()) {
    if (!isForSecretScan(entry)) continue;
    const { secret, path, command, tool, guards = SECRET_SCAN } = entry;
    const isPlain =
      [secret, path, command, tool].filter(Boolean).length === 1 && toTextList(guards).join() === SECRET_SCAN;
    if (isPlain && secret) ids.push(secret);
    else if (isPlain && path) globs.push(path.replaceAll('\\', '/').replace(/^\.\/|\/$/g, ''));
    else at(index)(`An entry for the secret scan has "secret" alone, or "path" with "guards: ${SECRET_SCAN}".`);
  }
  return { allowSecrets: ids.length > 0 ? ids : undefined, allowSecretsIn: globs.length > 0 ? globs : undefined };
}
