// A private install's lines in .git/info/exclude. Worktrees share that file, so each has a block of its own.
import { basename, join } from 'node:path';
import { readBytes } from '../../../host/files.ts';
import { findGitFolder } from '../../../host/git/folder.ts';
import { applyChanges } from '../../../host/transaction/index.ts';
import { exactPattern } from '../../../renderers/private.ts';
import { repoScope } from '../../transaction.ts';

/** Hides exactly `paths`. With none, the file is as it was before Valox. Call it inside `asOnlyWriter`. */
export function excludeFromGit(root: string, paths: readonly string[]): void {
  const git = findGitFolder(root);
  if (!git) return;
  const path = join(git.common, 'info', 'exclude');
  const name =
    git.own === git.common ? 'private install' : `private install in ${encodeURIComponent(basename(git.own))}`;
  const [begin, end] = [`# valox:begin (${name})`, `# valox:end (${name})`];
  // As Latin-1, the person's own lines keep their bytes whatever the encoding.
  const before = readBytes(path)?.toString('latin1') ?? '';
  const [, bom = '', text = ''] = /^(\xef\xbb\xbf)?(.*)$/s.exec(before) ?? [];
  const [from, to] = [text.indexOf(begin), text.indexOf(end)];
  const isPresent = from >= 0 && to > from;
  const lines = [begin, ...[...new Set(paths)].sort().map(exactPattern), end, ''];
  const block = paths.length > 0 ? Buffer.from(lines.join('\n')).toString('latin1') : '';
  const rest = isPresent ? text.slice(to + end.length).replace(/^\r?\n/, '') : text;
  const after = bom + (isPresent ? text.slice(0, from) : '') + block + rest;
  if (after !== before)
    applyChanges(repoScope(root), [{ path, content: after ? Buffer.from(after, 'latin1') : undefined }]);
}
