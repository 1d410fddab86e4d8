// The MCP servers in a repo's own settings.
import { AGENTS } from '../../../core/agents.ts';
import { readServers } from '../../../renderers/mcp/read.ts';
import { serverSource, withoutServer } from '../../import/servers.ts';
import type { Piece } from '../model.ts';
import { sourceDraft } from './files.ts';
import type { RepoFiles } from './model.ts';

export function serverPieces({ project, disk, isMovable, isManagedEntry }: RepoFiles): Piece[] {
  return readServers(disk).servers.flatMap((server): Piece[] => {
    const { name, path, at, agents, unread, connection } = server;
    // Valox writes only each agent's main file, and only the settings that a source can hold.
    const canMove = agents.every((agent) => AGENTS[agent].mcp.file === path) && unread.length === 0;
    if (!canMove || !isMovable(path) || isManagedEntry(path, at)) return [];
    // A literal secret makes this fail, so that the server stays where it is.
    const draft = sourceDraft([serverSource(name, connection)]);
    const without = (saved: Uint8Array): Uint8Array => withoutServer(saved, server);
    return draft ? [{ ...draft, project, readers: agents, location: { in: 'entry', path, without } }] : [];
  });
}
