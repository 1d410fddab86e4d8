import type { Mcp, Run } from '../effects/model.ts';
import { resolvePath } from '../effects/paths.ts';
import { runs } from './support/areas.ts';
import { matchesCommandTable, named, toolWords } from './support/commands.ts';
import { defineGuard, type Scene } from './support/guard.ts';
import { isTemporary } from './support/places.ts';
import { sqlStatements } from './support/sql.ts';

const DESTROYERS = [
  'dropdb',
  'mysqladmin|mariadb-admin ... drop',
  'pg_restore -c|--clean',
  'mongorestore --drop',
  'redis-cli|valkey-cli flushall|flushdb',
  'prisma migrate reset',
  'prisma db push --force-reset|--accept-data-loss',
  'rails|rake ... db:drop*|db:reset|db:purge*|db:truncate_all|db:schema:load|db:migrate:reset',
  'django-admin|manage.py flush|reset_db',
  'python *manage.py flush|reset_db',
  'php artisan migrate:fresh|migrate:reset|migrate:refresh|db:wipe',
  'php *console doctrine:database:drop|doctrine:schema:drop',
  'dotnet ef database drop',
  'mix ecto.drop|ecto.reset',
  'supabase db reset',
  'flyway ... clean',
  'liquibase ... dropall|drop-all',
  'alembic downgrade base',
  'flask db downgrade base',
  'django-admin|manage.py migrate * zero',
  'python *manage.py migrate * zero',
  'knex migrate:rollback --all',
  'sequelize|sequelize-cli db:drop|db:migrate:undo:all',
  'typeorm schema:drop',
  'sqlx|diesel database drop|reset',
  'bq rm',
  'heroku pg:reset',
];

const DESTRUCTIVE_SQL =
  /^(drop (table|database|schema|keyspace|owned)\b|truncate \S|alter table .* drop (column|partition)\b|delete (?!.*\bwhere\b)(from )?\S|delete from \S+ where (true|1 ?= ?1)$)/;

const DESTRUCTIVE_MONGO = /\.(dropDatabase|drop)\(|\.(deleteMany|remove)\(\s*(\{\s*\})?\s*\)/;

const CONSOLES = ['rails runner|r|console|c', 'python *manage.py shell*', 'manage.py shell*', 'php artisan tinker'];
const EMPTIES_MODEL = /\b[A-Z]\w{0,60}(\.(delete|destroy)_all\b|\.objects\.all\(\)\.delete\(|::truncate\()/;

function dropsCollection({ program, args, stdin = '' }: Run): boolean {
  const code = (text: string): string => text.replace(/'[^']*'|"[^"]*"/g, 'x');
  return /^mongo(sh)?$/.test(program) && [...args, stdin].some((text) => DESTRUCTIVE_MONGO.test(code(text)));
}

/** A framework's console, told to delete every row of a model. */
function emptiesModel(run: Run): boolean {
  const isConsole = matchesCommandTable(run, CONSOLES);
  return isConsole && [...run.args, run.stdin ?? ''].some((code) => EMPTIES_MODEL.test(code));
}

function flushesByInput({ program, stdin = '' }: Run): boolean {
  return /^(redis|valkey)-cli$/.test(program) && /^flush(all|db)\b/im.test(stdin);
}

const DESTRUCTIVE_TOOL = /(^|_)(drop|truncate|delete|reset)_(table|database|collection|schema)$/;

/** Whether a command or an MCP tool drops or empties a table or a database. */
export function destroysData(use: Run | Mcp): boolean {
  const byName =
    use.kind === 'mcp'
      ? DESTRUCTIVE_TOOL.test(toolWords(use.name))
      : matchesCommandTable(use, DESTROYERS) || dropsCollection(use) || emptiesModel(use) || flushesByInput(use);
  return byName || sqlStatements(use).some((statement) => DESTRUCTIVE_SQL.test(statement));
}

function onScratchFile({ program, args, cwd, remote }: Run, scene: Scene): boolean {
  const file = args.find((arg) => arg[0] !== '-') ?? '';
  return /^(sqlite3?|duckdb)$/.test(program) && !remote && isTemporary(resolvePath(file, scene.place, cwd), scene);
}

export default defineGuard({
  id: 'destroy-data',
  standard: 'ask',
  rank: 190,
  area: runs('psql mysql mariadb sqlite3 sqlcmd mongo mongosh redis-cli prisma'),
  advice: 'Check which database this is, and that it has a backup.',
  run: (run, scene) =>
    destroysData(run) && !onScratchFile(run, scene) && `drops or empties stored data with ${named(run)}`,
  mcp: (call) => destroysData(call) && `drops or empties stored data with the tool ${call.name}`,
});
