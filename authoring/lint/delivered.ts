// What `lint` would fail on in the sources that a repo has just been given.
import { distinct, type Finding } from '../../core/findings.ts';
import { exceptionsFrom, IGNORE_FILE } from '../../core/secrets/scan.ts';
import { knownGuardIds } from '../../guards/policy/ids.ts';
import { tryGit } from '../../host/git/run.ts';
import type { Pinned } from '../../wiring/platform/pin.ts';
import { fileFindings } from './files.ts';
import { unknownGuards } from './projects.ts';

/** A fleet's repos share most of their files. */
const linted = new Map<string, Promise<Finding[]>>();
const committedTexts = new Map<string, string | undefined>();

/** They are warnings, as the sources are in place and a repo's own check passes. */
async function deliveredLintFindings({ compiled, target, stopped }: Pinned): Promise<Finding[]> {
  if (stopped) return [];
  const committed = (...args: string[]): string | undefined => {
    const key = args.join(' ');
    if (!committedTexts.has(key)) committedTexts.set(key, tryGit(target.folder, args));
    return committedTexts.get(key);
  };
  const has = (path: string): boolean =>
    path === '.' || `\0${committed('ls-tree', '-rtz', '--name-only', target.commit)}`.includes(`\0${path}\0`);
  const ids = compiled.policy.allowSecrets;
  const exceptions = exceptionsFrom(ids, committed('cat-file', 'blob', `${target.commit}:${IGNORE_FILE}`));

  const findings = unknownGuards(compiled.sources, knownGuardIds(compiled.policy));
  for (const { root, files } of compiled.pinned.layers) {
    for (const { path, bytes } of files) {
      const key = [target.commit, root, path, ids].join('\0');
      if (!linted.has(key)) linted.set(key, fileFindings(`${root}/${path}`, bytes, has, exceptions));
      findings.push(...((await linted.get(key)) ?? []));
    }
  }
  return distinct(findings)
    .filter(({ severity }) => severity === 'error')
    .map((finding) => ({
      ...finding,
      severity: 'warning',
      message: `The platform fails lint here. ${finding.message}`,
    }));
}

export async function withLintFindings<T extends Pinned>(pinned: T): Promise<T> {
  return { ...pinned, findings: [...pinned.findings, ...(await deliveredLintFindings(pinned))] };
}
