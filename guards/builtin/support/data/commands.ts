// Commands that wipe a database, by the tool's own words or by a task's name.
import type { Run } from '../../../effects/model.ts';
import { matchesCommandTable, onlyPretends } from '../commands.ts';

const DESTROYERS = [
  'dropdb|pg_dropcluster|drop-database',
  'mysqladmin|mariadb-admin ... drop',
  'pg_restore -c|--clean',
  'mongorestore|mongoimport --drop',
  'redis-cli|valkey-cli|keydb-cli flushall|flushdb',
  'prisma migrate reset',
  'prisma db push --force-reset|--accept-data-loss',
  'drizzle-kit push* --force',
  'rails|rake ... db:drop*|db:reset*|db:purge*|db:truncate_all|db:schema:load*|db:structure:load|db:migrate:reset|db:seed:replant',
  'rails|rake db:migrate* +version=0',
  'django-admin|manage.py flush|reset_db|reset_schema',
  'python *manage.py flush|reset_db|reset_schema',
  'django-admin|manage.py migrate * zero',
  'python *manage.py migrate * zero',
  'php|sail|artisan|node|ace|adonis|payload ... migrate:fresh|migrate:reset|migrate:refresh|migration:fresh|migration:reset|migration:refresh|db:wipe|db:truncate !--pretend',
  'php|symfony|console ... doctrine:database:drop|doctrine:schema:drop|d:d:d !--dump-sql',
  'php|symfony|console ... doctrine:fixtures:load !--append',
  'dotnet ef database drop',
  'dotnet ef database update 0',
  'dotnet-ef database drop',
  'dotnet-ef database update 0',
  'update-database +0',
  'mix ecto.drop|ecto.reset',
  'mix ecto.rollback --all',
  'mix ecto.rollback --to=0',
  'php|symfony|console ... doctrine:migrations:migrate first|0',
  'supabase db reset',
  'flyway ... clean',
  'liquibase ... dropall|drop-all',
  'mvn|mvnw|gradle|gradlew ... flyway:clean|*flywayclean|liquibase:dropall|dropall',
  'alembic downgrade base',
  'flask db downgrade base',
  'knex migrate:rollback --all',
  'sequelize|sequelize-cli db:drop|db:migrate:undo:all|db:seed:undo:all',
  'typeorm|typeorm-* schema:drop',
  'mikro-orm|mikro-orm-esm schema:drop|schema:fresh -r|--run',
  'mikro-orm|mikro-orm-esm migration:fresh',
  'sqlx|diesel database|db drop|reset',
  'cargo sqlx database|db drop|reset',
  'diesel migration redo|revert --all|-a',
  'sea-orm-cli migrate fresh|refresh|reset',
  'goose ... reset',
  'goose ... down-to 0',
  'migrate|dbmate ... drop',
  'migrate ... down -all|--all',
  'migrate ... down $',
  'atlas schema clean',
  'aerich downgrade -v|--version=0',
  'sql-migrate down -limit|--limit=0',
  'db-migrate reset|db:drop',
  'yoyo rollback -a|--all',
  'phinx rollback -t|--target=0',
  'sqitch revert $ !--to|--to-change',
  'wp db reset|drop|clean',
  'wp site empty',
  'drush sql-drop|sql:drop',
  'bq rm',
  'heroku pg:reset',
  'influx bucket delete',
  'etcdctl del --prefix',
];

const TASK_RUNNER =
  /^(npm|pnpm|yarn|bun|deno|make|just|task|mise|rake|composer|poe|pdm|hatch|pipenv|invoke|inv|nx|turbo|mix|flask|mage|gradlew?)$/;
const NOT_A_TASK = /^(i|install|add|remove|rm|uninstall|view|info|why|search|test|x|exec|dlx|help)$/;
const SCRIPT_RUNNER = /^(node|tsx|ts-node|python|bash|sh|ruby|pwsh|powershell)$/;

const STORE = /^(db|databases?|schema|tables|prisma|supabase|postgres|pg|mysql|mongo|redis|migrate|migrations?)$/;
const WIPE = /^(reset|drop|wipe|nuke|purge|truncate|fresh|flush|destroy|recreate|clean|clear|erase)$/;
const HARMLESS =
  /^(tests?|spec|e2e|check|lint|dry|help|docs?|cache|logs?|types|backups?|dumps?|password|index|column)$/;

/** `db:reset`, `drop-database`, `resetDb`, `scripts/wipe_db.sh`. */
function soundsLikeWipe(name: string): boolean {
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/^(reset|drop|wipe|nuke)(db)\b|^(db)(reset|drop|wipe)\b/, '$1$3 $2$4')
    .split(/[^a-z\d]+/);
  const has = (kind: RegExp): boolean => words.some((word) => kind.test(word));
  return !/\s/.test(name) && has(STORE) && has(WIPE) && !has(HARMLESS);
}

function runsWipingTask(run: Run): boolean {
  const { program, args, path } = run;
  const operands = args.slice(0, args.includes('--') ? args.indexOf('--') : undefined).filter((arg) => arg[0] !== '-');
  const fileName = (script: string = ''): string => script.split(/[\\/]/).at(-1)!;
  if (TASK_RUNNER.test(program)) {
    const onlyShows =
      NOT_A_TASK.test(operands[0] ?? '') ||
      (/^(make|just|task)$/.test(program) && args.some((arg) => /^(-n|--dry|--show|--summary)$/.test(arg)));
    return (
      !onlyShows &&
      [...operands.slice(0, 4), operands.length === 2 && program !== 'make' ? operands.join(':') : ''].some(
        soundsLikeWipe,
      )
    );
  }
  if (SCRIPT_RUNNER.test(program))
    return !args.some((arg) => /^(-[nc]|--check)$/.test(arg)) && soundsLikeWipe(fileName(operands[0]));
  return path !== undefined && soundsLikeWipe(program);
}

/** `redis-cli --scan | xargs redis-cli del`, with no pattern to narrow the keys. */
export function listsEveryKey({ program, args }: Run): boolean {
  if (!/^(redis|valkey)-cli$/.test(program)) return false;
  const at = args.findIndex((arg) => /^(keys|--pattern)$/i.test(arg));
  return at < 0 ? args.includes('--scan') : args[at + 1] === '*';
}

export function wipesByName(run: Run): boolean {
  return matchesCommandTable(run, DESTROYERS) || (runsWipingTask(run) && !onlyPretends(run));
}
