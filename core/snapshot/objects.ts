// Git's object model, as far as hashing one's way from a commit to its files needs it.
import { createHash } from 'node:crypto';
import { ValoxError } from '../findings.ts';

export interface GitObject {
  type: 'commit' | 'tree' | 'blob';
  bytes: Buffer;
}

export interface TreeEntry {
  mode: string;
  name: string;
  id: string;
}

export interface CommitInfo {
  tree: string;
  author: string;
  subject: string;
}

export const FULL_ID = /^[0-9a-f]{40}$/;
export const FOLDER_MODE = '40000';
const ID_BYTES = 20;

export function objectId({ type, bytes }: GitObject): string {
  return createHash('sha1').update(`${type} ${bytes.length}\0`).update(bytes).digest('hex');
}

export function shortId(id: string): string {
  return id.slice(0, 7);
}

export function parseTree(bytes: Buffer): TreeEntry[] {
  const entries: TreeEntry[] = [];
  for (let at = 0; at < bytes.length;) {
    const space = bytes.indexOf(' ', at);
    const nul = space < 0 ? -1 : bytes.indexOf(0, space);
    if (nul < 0 || nul + ID_BYTES >= bytes.length) throw new ValoxError('A git tree is malformed.');
    const end = nul + 1 + ID_BYTES;
    entries.push({
      mode: bytes.toString('latin1', at, space).replace(/^0+/, ''),
      name: bytes.toString('utf8', space + 1, nul),
      id: bytes.toString('hex', nul + 1, end),
    });
    at = end;
  }
  return entries;
}

export function parseCommit(bytes: Buffer): CommitInfo {
  const text = bytes.toString();
  const tree = /^tree ([0-9a-f]{40})\n/.exec(text)?.[1];
  if (!tree) throw new ValoxError('A git commit is malformed.');
  const messageAt = text.indexOf('\n\n');
  return {
    tree,
    author: /^author ([^>\n]*>)/m.exec(text)?.[1] ?? 'an unknown author',
    subject: messageAt < 0 ? '' : (text.slice(messageAt + 2).split('\n', 1)[0] ?? ''),
  };
}
