// .valox/snapshot.json. It is JSON with one object a line, so no checkout setting can change an object's bytes.
import { isUtf8 } from 'node:buffer';
import { error, ValoxError } from '../findings.ts';
import { WIRED } from '../repo/outputs.ts';
import validate from '../schemas/generated/snapshot.cjs';
import { parseStored, type Stored } from '../formats/stored.ts';
import { compareText, isBinary } from '../text.ts';
import { objectId, type GitObject } from './objects.ts';
import { walkPin, type PinnedFiles, type Snapshot, type SnapshotHead } from './snapshot.ts';

interface StoredObject {
  type: GitObject['type'];
  text?: string;
  base64?: string;
}

interface StoredSnapshot extends Omit<SnapshotHead, 'groupTrees' | 'ancestors'> {
  ancestors?: string;
  groupTrees?: Record<string, string>;
  objects: Record<string, StoredObject>;
}

export function formatSnapshot({
  version,
  commit,
  project,
  projectTree,
  groupTrees,
  ancestors,
  objects,
}: Snapshot): string {
  const lines = [...objects]
    .sort(([a], [b]) => compareText(a, b))
    .map(([id, { type, bytes }]) => {
      const readable = type !== 'tree' && isUtf8(bytes) && !isBinary(bytes);
      const stored: StoredObject = readable
        ? { type, text: bytes.toString() }
        : { type, base64: bytes.toString('base64') };
      return `    "${id}": ${JSON.stringify(stored)}`;
    });
  const groups = groupTrees.size > 0 && { groupTrees: Object.fromEntries(groupTrees) };
  const history = ancestors?.length && { ancestors: ancestors.join(' ') };
  const head = Object.entries({ version, commit, project, projectTree, ...groups, ...history }).map(
    ([key, value]) => `  "${key}": ${JSON.stringify(value)},\n`,
  );
  return `{\n${head.join('')}  "objects": {\n${lines.join(',\n')}\n  }\n}\n`;
}

/** Reads a snapshot and hashes its way from its commit to every file. */
export function openSnapshot(bytes: Uint8Array): Stored<PinnedFiles> {
  const parsed = parseStored<StoredSnapshot>(bytes, {
    path: WIRED.snapshot,
    version: 2,
    validate,
  });
  if (!parsed.value) return parsed;
  // Filed under the hash of its content rather than its key, an altered object is simply never found.
  const objects = new Map<string, GitObject>();
  for (const { type, text, base64 } of Object.values(parsed.value.objects)) {
    const object = { type, bytes: text === undefined ? Buffer.from(base64 ?? '', 'base64') : Buffer.from(text) };
    objects.set(objectId(object), object);
  }
  const { commit, project, projectTree, groupTrees = {}, ancestors } = parsed.value;
  try {
    const head = {
      commit,
      project,
      projectTree,
      groupTrees: new Map(Object.entries(groupTrees)),
      ancestors: ancestors?.split(' '),
    };
    return { value: walkPin(head, () => objects) };
  } catch (thrown) {
    if (!(thrown instanceof ValoxError)) throw thrown;
    return {
      findings: [
        error('snapshot-damaged', `The snapshot does not lead from the pin to the sources. ${thrown.message}`, {
          path: WIRED.snapshot,
        }),
      ],
    };
  }
}
