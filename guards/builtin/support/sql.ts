import type { Mcp, Run } from '../../effects/model.ts';

const CLIENTS =
  /^(psql|pgcli|mysql|mycli|mysqlsh|mariadb|sqlite3?|litecli|duckdb|sqlcmd|osql|isql|invoke-sqlcmd|sqlplus|cockroach|clickhouse(-client)?|cqlsh|snowsql|usql|bq|trino|turso|wrangler)$/;

const LITERALS_AND_COMMENTS = /'[^']*'|"[^"]*"|`[^`]*`|--[^\n]*|\/\*[^]{0,2000}?\*\//g;

/** Each statement in lower case, on one line, with its strings and comments taken out. */
function split(sql: string): string[] {
  return sql
    .replace(LITERALS_AND_COMMENTS, (text) => (/^[-/]/.test(text) ? ' ' : ' x '))
    .split(/;|^[ \t]*(?:go[ \t]*|\\.*)$/im)
    .map((statement) => statement.replace(/\s+/g, ' ').trim().toLowerCase());
}

/** The SQL that a database client or an MCP tool is given. */
export function statementsOf(effect: Run | Mcp): string[] {
  if (effect.kind === 'mcp') {
    const isDatabase = /sql|postgres|db|database|supabase|neon|snowflake|bigquery|query/i.test(
      effect.server + effect.name,
    );
    const { sql, query, statement } = effect.input;
    return isDatabase ? [sql, query, statement].flatMap((text) => (typeof text === 'string' ? split(text) : [])) : [];
  }
  if (!CLIENTS.test(effect.program) || effect.args.includes(':memory:')) return [];
  const texts = effect.args.map((arg) => arg.replace(/^(--?[a-z-]+[=:]|-[ceQq](?=\S+\s))/, ''));
  return [...texts, effect.stdin ?? ''].flatMap(split);
}
