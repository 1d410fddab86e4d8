import type { Mcp, Run } from '../effects/model.ts';
import { isAnyOf, named, toolWords } from './support/commands.ts';
import type { Guard } from './support/guard.ts';
import { statementsOf } from './support/sql.ts';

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
  'sequelize|sequelize-cli db:drop|db:migrate:undo:all',
  'typeorm schema:drop',
  'sqlx|diesel database drop|reset',
  'bq rm',
  'heroku pg:reset',
];

const DESTRUCTIVE_SQL =
  /^(drop (table|database|schema|keyspace|owned)\b|truncate \S|alter table .* drop (column|partition)\b|delete (?!.*\bwhere\b)(from )?\S|delete from \S+ where (true|1 ?= ?1)$)/;

const DESTRUCTIVE_MONGO = /\.(dropDatabase|drop)\(|\.(deleteMany|remove)\(\s*(\{\s*\})?\s*\)/;

function sendsDestructiveSql(effect: Run | Mcp): string | false {
  return (
    statementsOf(effect).some((statement) => DESTRUCTIVE_SQL.test(statement)) &&
    'drops or empties a table or a database'
  );
}

function dropsCollection({ program, args, stdin = '' }: Run): boolean {
  const code = (text: string): string => text.replace(/'[^']*'|"[^"]*"/g, 'x');
  return /^mongo(sh)?$/.test(program) && [...args, stdin].some((text) => DESTRUCTIVE_MONGO.test(code(text)));
}

export const destroyData: Guard = {
  id: 'destroy-data',
  advice: 'Check which database this is, and that it has a backup.',
  run: (run) =>
    isAnyOf(run, DESTROYERS) || dropsCollection(run)
      ? `destroys stored data with ${named(run)}`
      : sendsDestructiveSql(run),
  mcp: (call) =>
    /(^|_)(drop|truncate|delete|reset)_(table|database|collection|schema)$/.test(toolWords(call.name))
      ? `destroys stored data with the tool ${call.name}`
      : sendsDestructiveSql(call),
};
