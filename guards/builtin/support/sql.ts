import type { Mcp, Run } from '../../effects/model.ts';
import { InlineSource } from '../../effects/programs/inline-source.ts';

const CLIENTS =
  /^(psql|pgcli|mysql|mycli|mysqlsh|mariadb|sqlite3?|litecli|duckdb|sqlcmd|osql|isql|invoke-sqlcmd|sqlplus|cockroach|clickhouse(-client)?|cqlsh|snowsql|usql|bq|trino|turso|wrangler|prisma|heroku)$/;

const LITERALS_AND_COMMENTS = /'[^']*'|"[^"]*"|`[^`]*`|--[^\n]*|\/\*[^]{0,2000}?\*\//g;

/** Each statement in lower case, on one line, with its strings and comments taken out. */
function split(sql: string): string[] {
  return sql
    .replace(LITERALS_AND_COMMENTS, (text) => (/^[-/]/.test(text) ? ' ' : ' x '))
    .split(/;|^[ \t]*(?:go[ \t]*|\\.*)$/im)
    .map((statement) => statement.replace(/\s+/g, ' ').trim().toLowerCase());
}

const THROWAWAY_DATABASE = /:memory:|\/tmp\/|tempfile/;

/** The literal SQL that inline Python executes on a database that it connects to. */
function executedInline({ args, stdin = '' }: Run): string[] {
  const code = args.includes('-c') ? args[args.indexOf('-c') + 1] : stdin;
  if (!code?.includes('connect(') || THROWAWAY_DATABASE.test(code)) return [];
  const source = new InlineSource(code, '#');
  return [...source.code.matchAll(/\.execute(?:script)?\(\s*§(\d+)§/g)].map(([, index]) => source.string(index!));
}

/** The SQL that a database client, inline Python or an MCP tool is given. */
export function sqlStatements(effect: Run | Mcp): string[] {
  if (effect.kind === 'mcp') {
    const isDatabase = /sql|postgres|db|database|supabase|neon|snowflake|bigquery|query/i.test(
      effect.server + effect.name,
    );
    const { sql, query, statement } = effect.input;
    return isDatabase ? [sql, query, statement].flatMap((text) => (typeof text === 'string' ? split(text) : [])) : [];
  }
  if (effect.program === 'python') return executedInline(effect).flatMap(split);
  if (!CLIENTS.test(effect.program) || effect.args.includes(':memory:')) return [];
  const texts = effect.args.map((arg) => arg.replace(/^(--?[a-z-]+[=:]|-[ceQq](?=\S+\s))/, ''));
  return [...texts, effect.stdin ?? ''].flatMap(split);
}
