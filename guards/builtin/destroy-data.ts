import { type Mcp, type Run, UNKNOWN } from '../effects/model.ts';
import { resolvePath } from '../effects/paths.ts';
import { runs } from './support/areas.ts';
import { hasOption, inContainer, named, toolWords } from './support/commands.ts';
import { wipesByCode } from './support/data/code.ts';
import { listsEveryKey, wipesByName } from './support/data/commands.ts';
import { sqlStatements, wipesBySql } from './support/data/sql.ts';
import { defineGuard, earlier, type Scene } from './support/guard.ts';
import { isTemporary } from './support/places.ts';

const REDIS = /^(redis|valkey)-cli$/;

const DESTRUCTIVE_TOOL = /(^|_)(drop|truncate|delete|reset)_(table|database|collection|schema)$/;

const DATA_FOLDER = /^\/(var\/lib\/(postgresql|mysql|mongodb|redis)|data\/db)(\/|$)/;

/** Elasticsearch and CouchDB drop a whole index or database on a DELETE of its name. */
function dropsOverHttp(run: Run): boolean {
  const deletes = (): boolean => hasOption(run, '-X|--request|-method=delete') || run.args.includes('-XDELETE');
  return run.args.some((arg) => /:(9200|5984)\/[^/]+\/?$/.test(arg)) && deletes();
}

function wipes(run: Run): boolean {
  const flushes = REDIS.test(run.program) && /^flush(all|db)\b/im.test(run.stdin ?? '');
  const deletesFiles = inContainer(run) && run.deletesThere?.some((path) => DATA_FOLDER.test(path));
  return flushes || deletesFiles || wipesByName(run) || wipesByCode(run) || dropsOverHttp(run);
}

/** Whether a command or an MCP tool drops, empties or overwrites a table or a database. */
export function destroysData(use: Run | Mcp): boolean {
  return (
    (use.kind === 'mcp' ? DESTRUCTIVE_TOOL.test(toolWords(use.name)) : wipes(use)) || wipesBySql(sqlStatements(use))
  );
}

function deletesEveryKey(run: Run, scene: Scene): boolean {
  const deletesListed =
    REDIS.test(run.program) && run.args.includes(UNKNOWN) && run.args.some((arg) => /^(del|unlink)$/i.test(arg));
  return deletesListed && earlier(run, scene).some((step) => step.kind === 'run' && listsEveryKey(step));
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
    (destroysData(run) || deletesEveryKey(run, scene)) &&
    !onScratchFile(run, scene) &&
    `drops, empties or overwrites stored data with ${named(run)}`,
  mcp: (call) => destroysData(call) && `drops, empties or overwrites stored data with the tool ${call.name}`,
});
