// A person's approvals of blueprints. They are kept in the machine layer, which an agent cannot write.
import { isAbsolute, join, relative, resolve } from 'node:path';
import { ValoxError } from '../../core/findings.ts';
import type { Computer } from '../../core/computer.ts';
import { sha256 } from '../../core/sha256.ts';
import { formatBytes } from '../../core/text.ts';
import { BLUEPRINT_FOLDER } from '../../guards/blueprint.ts';
import { listFiles, readText, realPath, removeFile, stat, writeJson } from '../../host/files.ts';
import { findGitFolder } from '../../host/git/folder.ts';
import { asFields, textAt } from '../../protocols/fields.ts';

const LARGEST = 64 * 1024;

export interface Blueprint {
  /** From the repo's root. */
  path: string;
  text: string;
  /** Of the text, so a checkout with other line endings is the same blueprint. */
  hash: string;
  /** Shared by a repo's worktrees, and by no other clone. */
  repo: string;
}

export interface Approval {
  state: 'approved' | 'changed' | 'unapproved';
  approvedAt?: string;
}

export function identifyRepo(cwd: string): { root: string; repo: string } {
  const git = findGitFolder(cwd);
  if (!git)
    throw new ValoxError(`${cwd} is not in a git repo, and a blueprint belongs to one.`, 'Name the repo with -C.');
  return { root: git.workTree, repo: realPath(git.common) ?? git.common };
}

/** `typed` is a path, or the name of a blueprint in the usual folder. */
export function readBlueprint(typed: string, cwd: string): Blueprint {
  const { root, repo } = identifyRepo(cwd);
  const written = typed.replaceAll('\\', '/');
  const usual = join(root, BLUEPRINT_FOLDER, written);
  const file = [resolve(cwd, written), resolve(root, written), usual, `${usual}.md`].find((path) =>
    stat(path)?.isFile(),
  );
  if (!file)
    throw new ValoxError(
      `There is no blueprint ${typed}.`,
      'List them with `valox blueprint status`, or start one with `valox blueprint new NAME`.',
    );
  const path = relative(root, realPath(file) ?? file).replaceAll('\\', '/');
  if (path.startsWith('../') || isAbsolute(path))
    throw new ValoxError(`${typed} is outside ${root}.`, `Move it to ${BLUEPRINT_FOLDER}/.`);
  if ((stat(file)?.size ?? 0) > LARGEST)
    throw new ValoxError(`${path} is over ${formatBytes(LARGEST)}; a blueprint is a short plan.`);
  const text = readText(file) ?? '';
  return { path, text, hash: sha256(text), repo };
}

function approvalsFolder({ valoxHome }: Computer, repo: string): string {
  return join(valoxHome, 'machine', 'blueprints', sha256(repo).slice(0, 16));
}

/** One file for each blueprint, so that two approvals at once cannot lose each other. */
function approvalFile(computer: Computer, { repo, path }: Blueprint): string {
  return join(approvalsFolder(computer, repo), `${sha256(path).slice(0, 16)}.json`);
}

export function blueprintApproval(computer: Computer, blueprint: Blueprint): Approval {
  const file = approvalFile(computer, blueprint);
  const stored = asFields(readText(file));
  if (Number(stored.version) > 1)
    throw new ValoxError(
      `The approval ${file} was written by a newer Valox.`,
      'Upgrade Valox, and run `valox sync` in this repo.',
    );
  const hash = textAt(stored, 'sha256');
  if (hash === undefined) return { state: 'unapproved' };
  return { state: hash === blueprint.hash ? 'approved' : 'changed', approvedAt: textAt(stored, 'approvedAt') };
}

export function approve(computer: Computer, blueprint: Blueprint): void {
  const { repo, path, hash } = blueprint;
  writeJson(
    approvalFile(computer, blueprint),
    { version: 1, repo, path, sha256: hash, approvedAt: new Date().toISOString() },
    0o600,
  );
}

export function revoke(computer: Computer, blueprint: Blueprint): void {
  removeFile(approvalFile(computer, blueprint));
}

/** Those in the usual folder, and any other that was approved and is still there. */
export function blueprintPaths(computer: Computer, cwd: string): string[] {
  const { root, repo } = identifyRepo(cwd);
  const usual = listFiles(join(root, BLUEPRINT_FOLDER)).filter(
    (name) => name.endsWith('.md') && !/^readme\.md$/i.test(name),
  );
  const folder = approvalsFolder(computer, repo);
  const approved = listFiles(folder).flatMap((name) => textAt(asFields(readText(join(folder, name))), 'path') ?? []);
  const paths = new Set([...usual.map((name) => `${BLUEPRINT_FOLDER}/${name}`), ...approved]);
  return [...paths].filter((path) => stat(join(root, path))?.isFile()).sort();
}
