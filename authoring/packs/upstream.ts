// The repo that a pack comes from, at one commit. It is read as git objects and never checked out, so nothing of it runs.
import { join } from 'node:path';
import type { Computer } from '../../core/computer.ts';
import { ValoxError } from '../../core/findings.ts';
import { LIMITS } from '../../core/limits.ts';
import { isUrl } from '../../core/repo/source-address.ts';
import type { SourceFile } from '../../core/sources/model.ts';
import { pathProblem } from '../../core/sources/names.ts';
import { formatBytes } from '../../core/text.ts';
import { exists, realPath } from '../../host/files.ts';
import { listTree, readObjects, type TreeFile } from '../../host/git/objects.ts';
import { recordedPath } from '../../wiring/platform/folder.ts';
import { resolveRef } from '../../wiring/platform/ref.ts';
import { expandPath } from '../../wiring/platform/registry.ts';
import { targetAt } from '../../wiring/platform/source.ts';
import type { Folder } from './read/folder.ts';

export interface Upstream {
  /** Fit to be committed: without credentials, and from `~` where it is a folder. */
  url: string;
  commit: string;
  root: Folder;
}

const LEAVE_OUT = 'Leave out the source that holds it with --except, or name those you want with --only.';

function requirePlainFile({ path, mode, size }: TreeFile): void {
  const problem = !mode.startsWith('100')
    ? 'is a symbolic link or a submodule, and only plain files can travel to a repo'
    : size > LIMITS.sourceFileBytes
      ? `is larger than the limit of ${formatBytes(LIMITS.sourceFileBytes)}`
      : pathProblem(path);
  if (problem) throw new ValoxError(`In the pack, "${path}" ${problem}.`, LEAVE_OUT);
}

function openCommit(repo: string, commit: string): Folder {
  const entries = new Map(listTree(repo, commit).map((entry) => [entry.path, entry]));
  function read(paths: readonly string[]): SourceFile[] {
    const wanted = paths.flatMap((path) => entries.get(path) ?? []);
    if (wanted.length > LIMITS.sourceFiles)
      throw new ValoxError(`The pack exceeds the limit of ${LIMITS.sourceFiles} files.`, LEAVE_OUT);
    wanted.forEach(requirePlainFile);
    const objects = readObjects(
      repo,
      wanted.map(({ id }) => id),
    );
    return wanted.map(({ path, id, mode }) => {
      const bytes = objects.get(id)?.bytes;
      if (!bytes)
        throw new ValoxError(`The repo lacks the content of "${path}".`, 'Use its URL, or a full clone of it.');
      return { path, bytes, executable: mode === '100755' };
    });
  }
  return { paths: [...entries.keys()], read };
}

function localRepo(typed: string, base: string, computer: Computer): string {
  const folder = realPath(expandPath(typed, base, computer));
  if (folder && (exists(join(folder, '.git')) || exists(join(folder, 'objects')))) return folder;
  const example = `https://github.com/${/^[\w.-]+\/[\w.-]+$/.test(typed) ? typed : 'OWNER/REPO'}`;
  throw new ValoxError(
    `There is no git repo at ${typed}.`,
    `Give the root of one, with --path for a folder in it; or a URL, such as ${example}.`,
  );
}

/** `url` may be a folder, from `base`. */
export async function openUpstream(
  url: string,
  ref: string | undefined,
  base: string,
  computer: Computer,
): Promise<Upstream> {
  const local = isUrl(url) ? undefined : localRepo(url, base, computer);
  try {
    const { folder, source, commit } = local
      ? { ...resolveRef(local, ref, `at ${local}`), folder: local, source: recordedPath(local, computer) }
      : await targetAt(url, ref, base, computer);
    return { url: source, commit, root: openCommit(folder, commit) };
  } catch (thrown) {
    if (!(thrown instanceof ValoxError)) throw thrown;
    // Fetching and refs are shared with platforms, whose words do not fit here.
    throw new ValoxError(
      thrown.message.replace(/(?<=[Tt]he )platform/, 'pack'),
      'Check the address, your access to it, and --ref.',
    );
  }
}
