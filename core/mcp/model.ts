/** A program that the agent starts, and talks to over its standard input and output. */
export interface LocalServer {
  command: string;
  args: string[];
  env: Record<string, string>;
  /** From the repo's root. */
  cwd?: string;
}

export interface RemoteServer {
  url: string;
  headers: Record<string, string>;
  /** Absent for HTTP. */
  type?: 'sse';
}

/** How to reach an MCP server. Any text in it may hold `${VAR}` or `${VAR:-default}`. */
export type Connection = LocalServer | RemoteServer;

export const isLocal = (connection: Connection): connection is LocalServer => 'command' in connection;

/** Its fields as a person would write them in `mcp/<name>.yaml`. */
export function connectionFields(connection: Connection): Record<string, unknown> {
  const isEmpty = (value: unknown): boolean =>
    value === undefined || (typeof value === 'object' && Object.keys(value ?? {}).length === 0);
  return Object.fromEntries(Object.entries(connection).filter(([, value]) => !isEmpty(value)));
}

/** Each text in a connection, with the keys that lead to it. */
export function connectionTexts(connection: Connection): [keys: (string | number)[], text: string][] {
  return Object.entries(connection).flatMap(([key, value]: [string, string | object | undefined]) => {
    if (typeof value !== 'object') return value === undefined ? [] : [[[key], value]];
    return Object.entries(value).map(([inner, text]): [(string | number)[], string] => [
      [key, Array.isArray(value) ? Number(inner) : inner],
      text,
    ]);
  });
}
