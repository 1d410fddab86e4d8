import type { Mcp, Run } from '../../../effects/model.ts';
import { executedSql } from './code.ts';

const CLIENTS =
  /^(psql|pgcli|mysql|mycli|mysqlsh|mariadb|sqlite3?|litecli|duckdb|sqlcmd|osql|isql|invoke-sqlcmd|sqlplus|cockroach|clickhouse(-client)?|cqlsh|snowsql|usql|bq|trino|turso|wrangler|prisma|heroku|supabase|wp|drush|cypher-shell)$/;

const LITERALS_AND_COMMENTS = /'[^']*'|"[^"]*"|`[^`]*`|--[^\n]*|\/\*[^]{0,2000}?\*\//g;

/** Each statement in lower case, on one line, with its strings and comments taken out. */
function split(sql: string): string[] {
  return sql
    .replace(LITERALS_AND_COMMENTS, (text) => (/^[-/]/.test(text) ? ' ' : ' x '))
    .split(/;|^[ \t]*(?:go[ \t]*|\\.*)$/im)
    .map((statement) => statement.replace(/\s+/g, ' ').trim().toLowerCase());
}

/** The SQL that a database client, inline code or an MCP tool is given. */
export function sqlStatements(effect: Run | Mcp): string[] {
  if (effect.kind === 'mcp') {
    const isDatabase = /sql|postgres|db|database|supabase|neon|snowflake|bigquery|query/i.test(
      effect.server + effect.name,
    );
    const { sql, query, statement } = effect.input;
    return isDatabase ? [sql, query, statement].flatMap((text) => (typeof text === 'string' ? split(text) : [])) : [];
  }
  const isClient = CLIENTS.test(effect.program) || effect.args.some((arg) => /^(dbshell|dbconsole)$/.test(arg));
  if (!isClient) return executedSql(effect).flatMap(split);
  if (effect.args.includes(':memory:')) return [];
  const texts = effect.args.map((arg) => arg.replace(/^(--?[a-z-]+[=:]|-[ceQq](?=\S+\s))/, ''));
  return [...texts, effect.stdin ?? ''].flatMap(split);
}

const DESTRUCTIVE =
  /^(drop (table|database|schema|keyspace|owned)\b|truncate \S|match \(\w+\) detach delete |alter table .* drop (column|partition)\b)/;

function changesEveryRow(statement: string): boolean {
  if (!/^(delete \S|update \S.* set )/.test(statement)) return false;
  // The WHERE of a subquery does not narrow the statement.
  const outer = statement.replace(/\(select [^()]*\)/g, 'x');
  return !/\b(where|join)\b/.test(outer) || / where (true|1|1 ?= ?1)$/.test(outer);
}

/** Whether the statements drop, empty or overwrite a table that they did not make, and keep the change. */
export function wipesBySql(statements: readonly string[]): boolean {
  const made = new Set<string | undefined>();
  const given = statements.filter(Boolean);
  const begins = given.findIndex((statement) => /^(begin|start transaction)\b/.test(statement));
  const isUndone =
    begins >= 0 && given.includes('rollback') && !given.some((statement) => /^(commit|end)\b/.test(statement));
  return (isUndone ? given.filter((_, at) => at < begins || at > given.lastIndexOf('rollback')) : given).some(
    (statement) => {
      made.add(
        /^create (?:(?:temp|temporary) table (?:if not exists )?|table (?!if ))(?!x )([\w.]+)/.exec(statement)?.[1],
      );
      const table = /^(?:drop table|truncate(?: table)?|delete from|update) (?:if exists )?([\w.#]+)(?![\w.]* ?,)/.exec(
        statement,
      )?.[1];
      const isOwn = table !== undefined && (made.has(table) || /^(#|(pg_)?temp\.)/.test(table));
      return (DESTRUCTIVE.test(statement) || changesEveryRow(statement)) && !isOwn;
    },
  );
}
