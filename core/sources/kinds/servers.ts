import { connectionFields, isLocal, type Connection } from '../../mcp/model.ts';
import { parseServer } from '../../mcp/parse.ts';
import { quoteArgument } from '../../text.ts';
import type { McpServer } from '../model.ts';
import type { Kind } from './model.ts';

function describeConnection(connection: Connection): string {
  if (!isLocal(connection)) return `connects to ${connection.url}`;
  return `runs \`${[connection.command, ...connection.args].map(quoteArgument).join(' ')}\` on your computer`;
}

export const servers: Kind<McpServer> = {
  noun: 'mcp',
  title: 'MCP server',
  folder: 'mcp',
  perAgent: true,
  shape: { each: 'file', ending: '.yaml', stem: (fileName) => /^(.+)\.ya?ml$/i.exec(fileName)?.[1] },
  parse: (name, origin, [file]) => parseServer(name, origin, file.bytes),
  name: ({ name }) => name,
  fingerprint: ({ connection }) => connection,
  code: ({ connection }) => JSON.stringify(connection),
  callOut: ({ name, connection }, change) =>
    `The MCP server ${name} was ${change}. It ${describeConnection(connection)}.`,
  when: ({ connection }) => (isLocal(connection) ? 'stdio' : (connection.type ?? 'http')),
  details: ({ description, connection }) => ({ description, ...connectionFields(connection) }),
  document: ({ connection }) => ({ fields: connectionFields(connection), body: '' }),
};
