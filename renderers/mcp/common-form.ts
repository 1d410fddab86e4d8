// The entry that most agents share, with `${VAR}` filled in everywhere.
import { fields, text, type Fields } from '../../core/formats/records.ts';
import { connectionFields, isLocal, type Connection } from '../../core/mcp/model.ts';
import { respellReferences } from '../../core/mcp/references.ts';
import type { Json } from '../../core/repo/outputs.ts';
import type { McpForm, ReadServer } from './model.ts';

export const plainEntry = (connection: Connection): Record<string, Json> =>
  connectionFields(connection) as Record<string, Json>;

/** Claude Code silently drops an address that has no `type`. */
const writeTyped: McpForm['write'] = (connection) => ({
  entry: { type: isLocal(connection) ? 'stdio' : 'http', ...plainEntry(connection) } as Json,
  limits: [],
});

export const writePlain: McpForm['write'] = (connection) => ({ entry: plainEntry(connection), limits: [] });

/** Editors name the repo's root with a variable, where a source has a relative path. */
function readText(value: unknown): string {
  return respellReferences(String(value)).replace(/\$\{workspace(Folder|Root)\}/g, '.');
}

export function readTable(table: unknown): Record<string, string> {
  return Object.fromEntries(Object.entries(fields(table)).map(([key, value]) => [key, readText(value)]));
}

export function readCommon({ type, command, args, env, cwd, url, headers, ...rest }: Fields): ReadServer | undefined {
  const unread = Object.keys(rest);
  if (text(command)) {
    const words = Array.isArray(args) ? args.map(readText) : [];
    return {
      connection: { command: readText(command), args: words, env: readTable(env), cwd: text(cwd) && readText(cwd) },
      unread,
    };
  }
  if (!text(url)) return undefined;
  return {
    connection: { url: readText(url), headers: readTable(headers), type: type === 'sse' ? type : undefined },
    unread,
  };
}

/** Claude Code's form, which Copilot and VS Code read too. */
export const TYPED_FORM = { key: 'mcpServers', write: writeTyped, read: readCommon };
