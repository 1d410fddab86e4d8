// Code that wipes a database, given to an interpreter, a framework's console or a database's own shell.
import type { Run } from '../../../effects/model.ts';
import { readInlineSource, type InlineSource } from '../../../effects/programs/inline-source.ts';
import { matchesCommandTable } from '../commands.ts';

const INTERPRETER = /^(python|ipython|node|tsx|ts-node|bun|deno|ruby|php|mongo|mongosh|iex|elixir)$/;

const CONSOLES = [
  'rails runner|r|console|c',
  'django-admin|manage.py|flask shell*',
  'artisan|sail ... tinker',
  'mix run',
];

const THROWAWAY_DATABASE = /:memory:|\/tmp\/|tempfile|sqlite:\/\/['"]/;

/** Strings are `§n§` here. */
const WIPING_CALL = [
  /\b[A-Z]\w{0,60}(\.(all|unscoped))?\.(delete|destroy|update)_all\b/,
  /\.objects(\.all\(\))?\.(delete|update)\(|\.query(\([\w.]+\))?\.delete\(/,
  /\b[A-Z]\w{0,60}(::(query|all)\(\)->(each->)?(delete|truncate)|::truncate)\(|::table\(§\d+§\)->(truncate|delete)\(|Schema::drop/,
  /\.(drop_all|dropDatabase|drop_database|drop_collection|dropCollection|dropSchema|drop_tables?|dropTable\w*|flush_?(all|db)|flush(All|Db)|truncate_tables)\b/,
  /\.(deleteMany|delete_many)\(\s*(\{\s*\})?\s*\)|\.updateMany\(\s*\{\s*(\}|data\b(?![^]{0,200}\bwhere\b))/,
  /\.sync\(\s*\{\s*force: ?true|\.synchronize\(true|\.destroy\(\s*\{\s*(truncate: ?true|where: ?\{\s*\})/,
  /\bRepo\.delete_all\(?\s*[A-Z][\w.]*\s*(\)|$)|\bdb\.delete\(\w+\)(?!\s*\.where)|\(§\d+§\)\.(del|truncate)\(\)/,
];

const WIPES_IN_MONGO = /\.drop\(|\.remove\(\s*(\{\s*\})?\s*\)/;

const CALLS_COMMAND = /\b(?:Artisan::call|call_command|Rake::Task)[([]§(\d+)§/g;
const WIPING_COMMAND = /^(migrate:(fresh|reset|refresh)|db:(wipe|drop|reset|purge)|flush|reset_db)\b/;

const GIVES_SQL = /[.>:$](?:execute\w*|exec|query|raw|run|statement|unprepared|sql)\w*\(?\s*(?:text\(\s*)?§(\d+)§/g;

function inlineCode(run: Run): InlineSource | undefined {
  const { program, args, stdin = '' } = run;
  if (!INTERPRETER.test(program) && !matchesCommandTable(run, CONSOLES)) return undefined;
  const code = [...args.filter((arg) => /[(:.]/.test(arg)).map((arg) => arg.replace(/^--\w+=/, '')), stdin].join('\n');
  const mayTouchData = /delete|destroy|drop|truncate|flush|sync|update|remove|reset|fresh|wipe|purge|\.del\(/i.test(
    code,
  );
  if (!mayTouchData || THROWAWAY_DATABASE.test(code)) return undefined;
  return readInlineSource(code, /^(i?python|ruby|rails|django-admin|manage\.py|flask)$/.test(program) ? '#' : '//');
}

const stringsAfter = (source: InlineSource | undefined, calls: RegExp): string[] =>
  source ? [...source.code.matchAll(calls)].map(([, index]) => source.string(index!)) : [];

/** The literal SQL that inline code hands to a database. */
export function executedSql(run: Run): string[] {
  return stringsAfter(inlineCode(run), GIVES_SQL);
}

export function wipesByCode(run: Run): boolean {
  const source = inlineCode(run);
  if (!source) return false;
  return (
    WIPING_CALL.some((call) => call.test(source.code)) ||
    (run.program.startsWith('mongo') && WIPES_IN_MONGO.test(source.code)) ||
    stringsAfter(source, CALLS_COMMAND).some((command) => WIPING_COMMAND.test(command))
  );
}
