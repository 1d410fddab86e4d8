// The hooks are rearranged on paper, by taking Valox's out and putting them in again. Only the difference is written.
import { readText } from '../../../host/files.ts';
import { asItIs, isRemoval, type FileChange } from '../../../host/transaction/index.ts';

interface Entry extends FileChange {
  /** With a link followed. */
  text?: string;
}

export interface Draft {
  has(path: string): boolean;
  text(path: string): string | undefined;
  write(path: string, content: string | Buffer, mode?: number): void;
  remove(path: string): void;
  /** Never replaces: a different file that is in the way is kept under a numbered name. */
  move(from: string, to: string): void;
  changes(): FileChange[];
}

function isOnDisk({ path, content, link, mode = 0 }: FileChange): boolean {
  const now = asItIs(path);
  const lacksRunBit = process.platform !== 'win32' && (mode & 0o100 & ~(now.mode ?? 0)) !== 0;
  if (content === undefined || now.content === undefined) return content === now.content && link === now.link;
  return !lacksRunBit && Buffer.from(content).equals(Buffer.from(now.content));
}

export function startDraft(): Draft {
  const entries = new Map<string, Entry>();
  const at = (path: string): Entry => entries.get(path) ?? { ...asItIs(path), text: readText(path) };
  const has = (path: string): boolean => !isRemoval(at(path));
  const remove = (path: string): void => void entries.set(path, { path });
  function move(from: string, to: string): void {
    if (has(to) && at(to).text !== at(from).text) {
      let number = 1;
      while (has(`${to}.${number}`)) number += 1;
      move(to, `${to}.${number}`);
    }
    entries.set(to, { ...at(from), path: to });
    remove(from);
  }
  return {
    has,
    remove,
    move,
    text: (path) => at(path).text,
    write: (path, content, mode) => void entries.set(path, { path, content, mode, text: content.toString() }),
    changes() {
      const all = [...entries.values()].filter((entry) => !isOnDisk(entry));
      // Removals go last, so that a hook which is moved is never nowhere.
      return [...all.filter((entry) => !isRemoval(entry)), ...all.filter(isRemoval)];
    },
  };
}
