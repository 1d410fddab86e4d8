// MCP servers as entries that need nothing of Valox's.
import { AGENT_IDS, AGENTS } from '../../core/agents.ts';
import { isRecord } from '../../core/formats/records.ts';
import type { Json, JsonEntry } from '../../core/repo/outputs.ts';
import { withPlainPaths } from '../../core/repo/plain-paths.ts';
import { RENDERERS } from '../all.ts';
import { LAUNCH } from '../mcp/from-root.ts';

/** For `node -e`, since only Codex's file has a key for a server's folder. On Windows, `npx` and its like need a shell. */
const START_IN_FOLDER =
  "const[cwd,...words]=process.argv.slice(1),shell=process.platform==='win32'," +
  '[program,...args]=shell?words.map(word=>/[ &|<>^]/.test(word)?JSON.stringify(word):word):words;' +
  "process.exitCode=require('child_process').spawnSync(program,args,{cwd,shell,stdio:'inherit'}).status??1";

export function isServerEntry(path: string, { at }: JsonEntry): boolean {
  return AGENT_IDS.some((agent) => AGENTS[agent].mcp.file === path && RENDERERS[agent].mcp.key === at[0]);
}

/** Whether hook.cjs starts the server, as it does one with relative paths. */
export function isStartedFromRoot(server: Json): server is { args: string[] } {
  const args = isRecord(server) ? server.args : undefined;
  return Array.isArray(args) && LAUNCH.every((word, at) => args[at] === word);
}

function startedDirectly(path: string, server: Json): Json {
  if (!isStartedFromRoot(server)) return server;
  const [cwd = '.', command = '', ...args] = server.args.slice(LAUNCH.length);
  if (cwd === '.') return { ...server, command, args };
  if (path === AGENTS.codex.mcp.file) return { ...server, command, args, cwd };
  return { ...server, args: ['-e', START_IN_FOLDER, cwd, command, ...args] };
}

export function plainServer(path: string, server: Json, suffix: string): Json {
  return JSON.parse(JSON.stringify(startedDirectly(path, server)), (_key, value: unknown) =>
    typeof value === 'string' ? withPlainPaths(value, suffix) : value,
  );
}
