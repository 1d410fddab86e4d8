// MCP servers as entries that need nothing of Valox's.
import { AGENT_IDS, AGENTS, type AgentId } from '../../core/agents.ts';
import { fields } from '../../core/formats/records.ts';
import type { Json, JsonEntry } from '../../core/repo/outputs.ts';
import { withPlainPaths } from '../../core/repo/plain-paths.ts';
import { RENDERERS } from '../all.ts';
import { LAUNCH } from '../mcp/from-root.ts';
import type { McpForm } from '../mcp/model.ts';

/** For `node -e`, since most agents have no key for a server's folder. On Windows, `npx` and its like need a shell. */
const START_IN_FOLDER =
  "const[cwd,...words]=process.argv.slice(1),shell=process.platform==='win32'," +
  '[program,...args]=shell?words.map(word=>/[ &|<>^]/.test(word)?JSON.stringify(word):word):words;' +
  "process.exitCode=require('child_process').spawnSync(program,args,{cwd,shell,stdio:'inherit'}).status??1";

const findOwner = (path: string): AgentId | undefined => AGENT_IDS.find((agent) => AGENTS[agent].mcp.file === path);

function formAt(path: string): Partial<McpForm> {
  const owner = findOwner(path);
  return owner ? RENDERERS[owner].mcp : {};
}

/** A server, or anything else in a file of servers that holds no hooks, such as a list of instruction files. */
export function outlastsValox(path: string, { at }: JsonEntry): boolean {
  const owner = findOwner(path);
  return owner !== undefined && (formAt(path).key === at[0] || AGENTS[owner].hooksFile !== path);
}

/** For a server that hook.cjs starts, as it does one with relative paths: its folder, then its command line. */
export function launchedFromRoot(path: string, server: Json): string[] | undefined {
  const { command, args } = fields(server);
  const words: unknown = formAt(path).commandIsList && Array.isArray(command) ? command.slice(1) : args;
  return Array.isArray(words) && LAUNCH.every((word, at) => words[at] === word)
    ? words.slice(LAUNCH.length)
    : undefined;
}

function startedDirectly(path: string, server: Json): Json {
  const launched = launchedFromRoot(path, server);
  if (!launched) return server;
  const { commandIsList, takesCwd } = formAt(path);
  const starting = ([command = '', ...args]: string[]): Record<string, Json> => ({
    ...(server as Record<string, Json>),
    ...(commandIsList ? { command: [command, ...args] } : { command, args }),
  });
  const [cwd = '.', ...words] = launched;
  if (cwd === '.') return starting(words);
  return takesCwd ? { ...starting(words), cwd } : starting(['node', '-e', START_IN_FOLDER, ...launched]);
}

export function plainServer(path: string, server: Json, suffix: string): Json {
  return JSON.parse(JSON.stringify(startedDirectly(path, server)), (_key, value: unknown) =>
    typeof value === 'string' ? withPlainPaths(value, suffix) : value,
  );
}
