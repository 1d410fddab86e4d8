import type { Actor } from '../actor.ts';
import { literal } from '../values.ts';

/** Records the changes in a unified diff, or in the `*** Begin Patch` format, that a command is given as text. */
export function applyPatch(actor: Actor, patch: string): void {
  const files: { path: string; action: string; added: string[]; removed: string[] }[] = [];
  const lines = patch.split('\n');
  const pathIn = (header: string): string =>
    header
      .slice(4)
      .split('\t', 1)[0]!
      .replace(/^[ab]\//, '');
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at]!;
    const [, action, path] = /^\*\*\* (Add|Update|Delete|Move) (?:File|to): (.+)/.exec(line) ?? [];
    if (action && path) files.push({ path: path.trim(), action, added: [], removed: [] });
    else if (line.startsWith('--- ') && lines[at + 1]?.startsWith('+++ ')) {
      const after = pathIn(lines[++at]!);
      const deleted = after === '/dev/null';
      files.push({
        path: deleted ? pathIn(line) : after,
        action: deleted ? 'Delete' : 'Update',
        added: [],
        removed: [],
      });
    } else if (line[0] === '+') files.at(-1)?.added.push(line.slice(1));
    else if (line[0] === '-') files.at(-1)?.removed.push(line.slice(1));
  }
  for (const { path, action, added, removed } of files) {
    if (action === 'Delete') actor.delete(path, false);
    else
      actor.write(path, action === 'Add' ? 'replace' : 'edit', literal(added.join('\n')), {
        removed: removed.join('\n'),
      });
  }
}
