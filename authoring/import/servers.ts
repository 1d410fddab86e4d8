// MCP servers: from an agent's settings into sources, and out of those settings afterwards.
import { stringify } from 'yaml';
import { nodeAt, requireJsonTree } from '../../core/edit/json-entries.ts';
import { removeMember } from '../../core/edit/json.ts';
import { removeTable } from '../../core/edit/toml-tables.ts';
import { warning, type Finding } from '../../core/findings.ts';
import { sameJson } from '../../core/formats/json.ts';
import { withoutSecrets } from '../../core/mcp/hide-secrets.ts';
import { connectionFields, type Connection } from '../../core/mcp/model.ts';
import { serverProblems } from '../../core/mcp/problems.ts';
import { referenceTo } from '../../core/mcp/references.ts';
import type { SourceFile } from '../../core/sources/model.ts';
import { editText } from '../../core/text.ts';
import { readServers, serverFiles, type FoundServer } from '../../renderers/mcp/read.ts';
import { openDisk } from '../../wiring/repo/disk.ts';
import { readManifest } from '../../wiring/repo/state.ts';
import { absolutePath, type Original } from './find.ts';
import { commandAdvice } from './left-out.ts';

export function serverSource(name: string, connection: Connection): SourceFile {
  const bytes = Buffer.from(stringify(connectionFields(connection), { lineWidth: 0 }));
  return { path: `mcp/${name}.yaml`, bytes, executable: false };
}

export const isSameConnection = (a: Connection, b: Connection): boolean =>
  sameJson(connectionFields(a), connectionFields(b));

export function withoutServer(saved: Uint8Array, { path, at }: FoundServer): Uint8Array {
  return editText(saved, (text) => {
    if (path.endsWith('.toml')) return removeTable(text, at);
    const node = nodeAt(requireJsonTree(text), at);
    return node ? removeMember(text, node) : text;
  });
}

export interface ReadServers {
  /** With variables in place of their secrets. */
  servers: FoundServer[];
  /** Those that no source can stand for. */
  leftServers: FoundServer[];
  findings: Finding[];
}

export function readServerFile(original: Original, bytes: Uint8Array): ReadServers {
  const path = absolutePath(original);
  const files = serverFiles().map(({ file }) => file);
  // A file from elsewhere is read like the first agent's that has its ending.
  const readLike = files.includes(original.path)
    ? original.path
    : files.find((file) => file.endsWith('.toml') === original.path.endsWith('.toml'));
  const found = readServers({ read: (file) => (file === readLike ? bytes : undefined) });
  const managed = readManifest(openDisk(original.repo)).value?.json[original.path]?.entries ?? [];
  const result: ReadServers = {
    servers: [],
    leftServers: [],
    findings: found.findings.map((each) => ({ ...each, path })),
  };
  if (original.named && found.servers.length + found.findings.length === 0) {
    const message = 'Left as it is: import takes only MCP servers from JSON or TOML, and found none.';
    result.findings.push(warning('not-imported', message, { path, fix: commandAdvice([original.path]) }));
  }
  for (const server of found.servers.filter(({ at }) => !managed.some((each) => sameJson(each.at, at)))) {
    const { name, unread } = server;
    const { connection, variables } = withoutSecrets(name, server.connection);
    const problem =
      unread.length > 0
        ? `A source cannot hold its ${unread.join(', ')}.`
        : serverProblems(name, connection)[0]?.message;
    if (problem) {
      result.leftServers.push(server);
      result.findings.push(warning('not-imported', `The MCP server ${name} stays where it is. ${problem}`, { path }));
      continue;
    }
    result.servers.push({ ...server, connection });
    if (variables.length === 0) continue;
    const message = `The MCP server ${name} spells out a secret. The platform gets ${variables.map(referenceTo).join(', ')} in its place.`;
    const fix = `Set ${variables.join(', ')} where the agent starts. If the secret was committed, revoke it.`;
    result.findings.push(warning('secret-replaced', message, { path, fix }));
  }
  return result;
}
