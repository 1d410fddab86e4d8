// The MCP servers in a repo's own settings.
import { nodeAt, requireJsonTree } from '../../../core/edit/json-entries.ts';
import { removeMember } from '../../../core/edit/json.ts';
import { removeTable } from '../../../core/edit/toml-tables.ts';
import { connectionFields } from '../../../core/mcp/model.ts';
import { editText } from '../../../core/text.ts';
import { AGENTS } from '../../../core/agents.ts';
import { readServers, type FoundServer } from '../../../renderers/mcp/read.ts';
import { stringify } from 'yaml';
import type { Piece } from '../model.ts';
import { sourceDraft } from './files.ts';
import type { RepoFiles } from './model.ts';

function withoutServer(text: string, { path, at }: FoundServer): string {
  if (path.endsWith('.toml')) return removeTable(text, at);
  const node = nodeAt(requireJsonTree(text), at);
  return node ? removeMember(text, node) : text;
}

export function serverPieces({ project, disk, isMovable, isManagedEntry }: RepoFiles): Piece[] {
  return readServers(disk).servers.flatMap((server): Piece[] => {
    const { name, path, at, agents, unread, connection } = server;
    // Valox writes only each agent's main file, and only the settings that a source can hold.
    const canMove = agents.every((agent) => AGENTS[agent].mcp.file === path) && unread.length === 0;
    if (!canMove || !isMovable(path) || isManagedEntry(path, at)) return [];
    // A literal secret makes this fail, so that the server stays where it is.
    const bytes = Buffer.from(stringify(connectionFields(connection), { lineWidth: 0 }));
    const draft = sourceDraft([{ path: `mcp/${name}.yaml`, bytes, executable: false }]);
    const without = (saved: Uint8Array): Uint8Array => editText(saved, (text) => withoutServer(text, server));
    return draft ? [{ ...draft, project, readers: agents, location: { in: 'entry', path, without } }] : [];
  });
}
