// States of a checkout that git produced, in which Valox's files cannot be judged one by one.
import { error, warning, type Finding } from '../../core/findings.ts';
import { manifestPaths, parseManifest } from '../../core/repo/manifest.ts';
import { WIRED, type RepoView } from '../../core/repo/outputs.ts';
import { compareText, count, quoteArgument, toBuffer } from '../../core/text.ts';
import { readText } from '../../host/files.ts';
import { findGitFolder } from '../../host/git/folder.ts';
import { gitRefusal } from '../../host/git/refusal.ts';
import { runGit, tryGit } from '../../host/git/run.ts';
import { hasConflictMarkers, readCommitted } from '../../host/loading/last-good.ts';

/** The first of Valox's records in which a merge left conflict markers. */
export function recordInConflict(repo: RepoView): string | undefined {
  return [WIRED.config, WIRED.manifest, WIRED.snapshot].find((path) =>
    hasConflictMarkers(toBuffer(repo.read(path) ?? Buffer.alloc(0)).toString('latin1')),
  );
}

export function conflictFindings(repo: RepoView): Finding[] {
  const path = recordInConflict(repo);
  const message = "A merge left conflict markers in Valox's files. The last committed policy is in force meanwhile.";
  return path
    ? [error('merge-conflict', message, { path, fix: 'Run `valox sync`, which settles them at the newer pin.' })]
    : [];
}

export function sparseFindings(root: string): Finding[] {
  const git = findGitFolder(root);
  if (!git || readText(`${git.own}/info/sparse-checkout`) === undefined) return [];
  const manifest = parseManifest(readCommitted(root, ':0', WIRED.manifest) ?? Buffer.alloc(0)).value;
  const managed = [WIRED.config, WIRED.manifest, ...(manifest ? manifestPaths(manifest) : [])];
  const tops = [...new Set(managed.map((path) => path.split('/')[0]!))];
  const entries = tryGit(root, ['ls-files', '-t', '-z', '--', ...tops])?.split('\0') ?? [];
  const absent = managed.filter((path) => entries.includes(`S ${path}`));
  if (absent.length === 0) return [];
  const wanted = [...new Set(absent.map((path) => path.split('/')[0]!))].sort(compareText).map(quoteArgument);
  const message = `This sparse checkout leaves out ${count(absent.length, 'managed file')}, so agents here lack rules or hooks.`;
  return [error('sparse-checkout', message, { fix: `Run \`git sparse-checkout add ${wanted.join(' ')}\`.` })];
}

/** Why git will not open this repo, where it will not. */
export function refusalFindings(root: string): Finding[] {
  const refusal = gitRefusal(runGit(root, ['rev-parse', '--git-dir']).stderr);
  if (!refusal) return [];
  const message = `${refusal.message} Hook entries that find the repo through git, as Codex's do, cannot start.`;
  return [warning(refusal.code, message, { fix: refusal.fix })];
}
