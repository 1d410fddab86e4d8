import type { Fields } from '../core/formats/records.ts';

/** What is used of node:sqlite, which the types of Node 20 lack. */
interface Sqlite {
  DatabaseSync: new (
    path: string,
    options: { readOnly: true },
  ) => { prepare(query: string): { iterate(...values: string[]): Iterable<Fields> }; close(): void };
}

export const NODE_WITH_SQLITE = '22.13';

const sqlite = (): Sqlite | undefined => process.getBuiltinModule('node:sqlite') as Sqlite | undefined;

export const canReadDatabases = (): boolean => sqlite() !== undefined;

/** Reads row by row, also what is still in the write-ahead log of a program that is running. */
export function* queryRows(path: string, query: string, ...values: string[]): Generator<Fields> {
  const database = new (sqlite()!.DatabaseSync)(path, { readOnly: true });
  try {
    // Node 22 finalises a statement that nothing refers to, even in the middle of its rows.
    const statements = [database.prepare(query)];
    for (const statement of statements) yield* statement.iterate(...values);
  } finally {
    database.close();
  }
}
