// The `apply_patch` format, which GPT models edit with in Codex and Copilot.
import type { FileChange } from '../../core/hooks/events.ts';

const ACTIONS = { Add: 'write', Update: 'edit', Delete: 'delete' } as const;

export function isPatch(text: string): boolean {
  return text.trimStart().startsWith('*** Begin Patch');
}

export function patchChanges(patch: string): FileChange[] {
  const changes: FileChange[] = [];
  let current: FileChange | undefined;
  for (const line of patch.split(/\r?\n/)) {
    // The tool trims a header line, so an indented one counts.
    const [, verb, path = ''] = /^\*\*\* (Add|Update|Delete|Move) (?:File|to):(.+)$/s.exec(line.trim()) ?? [];
    if (verb) {
      if (verb === 'Move' && current) current.action = 'delete';
      current = { path: path.trim(), action: verb === 'Move' ? 'write' : ACTIONS[verb as keyof typeof ACTIONS] };
      changes.push(current);
    } else if (current && line.startsWith('+')) current.added = `${current.added ?? ''}${line.slice(1)}\n`;
    else if (current && line.startsWith('-')) current.removed = `${current.removed ?? ''}${line.slice(1)}\n`;
  }
  return changes;
}

export function writePatch(changes: readonly FileChange[]): string {
  const marked = (mark: string, text?: string): string[] =>
    text
      ?.replace(/\n$/, '')
      .split('\n')
      .map((line) => mark + line) ?? [];
  const sections = changes.flatMap(({ path, action, added, removed }) => {
    if (action === 'delete') return [`*** Delete File: ${path}`];
    if (action === 'write') return [`*** Add File: ${path}`, ...marked('+', added)];
    return [`*** Update File: ${path}`, '@@', ...marked('-', removed), ...marked('+', added)];
  });
  return ['*** Begin Patch', ...sections, '*** End Patch', ''].join('\n');
}
