// The probe's own MCP server. In the scratch copy it takes the place of every other, so that a probe starts none of the user's.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { AGENTS, type HeadlessAgent } from '../../core/agents.ts';
import { formatJson, sameJson } from '../../core/formats/json.ts';
import { items, parseFields, type Fields } from '../../core/formats/records.ts';
import { referenceTo } from '../../core/mcp/references.ts';
import { planEntries } from '../../core/plan/entries.ts';
import type { JsonEntry } from '../../core/repo/outputs.ts';
import type { McpServer } from '../../core/sources/model.ts';
import { readBytes, readText, writeFile } from '../../host/files.ts';
import { readServers, serverFiles } from '../../renderers/mcp/read.ts';
import { renderServers } from '../../renderers/mcp/render.ts';
import type { WiredRepo } from '../../wiring/repo/state.ts';

const NAME = 'valox-probe';
const VARIABLE = 'VALOX_PROBE_TOKEN';
const POLL_MS = 50;

/** For the agent's environment. The server must get it by reference. */
export const SERVER_ENVIRONMENT = { [VARIABLE]: 'passed-by-reference' };

/** Notes its start and each request, as lines of JSON in the file that it is given. */
export const SERVER_SCRIPT = `const note = (fields) => require('fs').appendFileSync(process.argv[2], JSON.stringify(fields) + '\\n');
note({ started: process.argv[3], cwd: process.cwd(), token: process.env.${VARIABLE} });
require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  note({ method });
  const serverInfo = { name: '${NAME}', version: '1' };
  const result = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo },
    'tools/list': { tools: [{ name: 'ping', description: 'Does nothing.', inputSchema: { type: 'object' } }] },
    'tools/call': { content: [] },
    ping: {},
  }[method];
  const answer = result ? { result } : { error: { code: -32601, message: 'Method not found' } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
});
`;

const repoAt = (root: string): { read(path: string): Uint8Array | undefined } => ({
  read: (path) => readBytes(join(root, path)),
});

export const readServerLog = (path: string): Fields[] => items(readText(path)?.split('\n').map(parseFields));

const wasAskedForTools = (log: readonly Fields[]): boolean => log.some(({ method }) => method === 'tools/list');

/** The log once the agent has connected, or after `waitMs`. Claude Code, Codex and Grok go on without a slow server. */
export async function logOnceConnected(path: string, waitMs: number): Promise<Fields[]> {
  const deadline = Date.now() + waitMs;
  while (!wasAskedForTools(readServerLog(path)) && Date.now() < deadline) await sleep(POLL_MS);
  return readServerLog(path);
}

/** Gives the path of the server's log. */
export function plantServer(copy: string, scratch: string, { config }: WiredRepo): string {
  const [script, log] = [join(scratch, 'server.cjs'), join(scratch, 'server.jsonl')];
  writeFile(script, SERVER_SCRIPT);
  const connection = {
    command: process.execPath,
    args: [script, log, NAME],
    env: { [VARIABLE]: referenceTo(VARIABLE) },
  };
  const own: McpServer = { name: NAME, origin: { layer: 'shared', path: script }, connection };
  const { outputs } = renderServers([own], config.agents);
  const { servers } = readServers(repoAt(copy));
  for (const { file } of serverFiles()) {
    const entries = servers
      .filter(({ path }) => path === file)
      .map(({ at, entry }) => ({ mode: 'value', at, value: entry }) as JsonEntry);
    const { step, problem } = planEntries(
      file,
      outputs.find(({ path }) => path === file),
      { entries },
      repoAt(copy).read(file),
    );
    // A file that cannot be edited is emptied, or its servers would start.
    if (step || problem) writeFile(join(copy, file), step?.after ?? (file.endsWith('.json') ? formatJson({}) : ''));
  }
  return log;
}

/** The pinned servers that the agent's file in the real repo does not list as they were rendered. */
function unlistedServers(agent: HeadlessAgent, { root, sources }: WiredRepo): string[] {
  const listed = readServers(repoAt(root)).servers.filter(({ path }) => path === AGENTS[agent].mcp.file);
  const wanted = renderServers(sources.servers, [agent]).outputs.flatMap(({ entries }) => entries);
  return wanted
    .filter(({ at, value }) => !listed.some((found) => sameJson(found.at, at) && sameJson(found.entry, value)))
    .map(({ at }) => `${at.at(-1)} is not in ${AGENTS[agent].mcp.file} as it is pinned`);
}

export function serverFaults(agent: HeadlessAgent, wired: WiredRepo, log: readonly Fields[]): string[] {
  const starts = log.filter(({ started }) => started);
  const fault =
    (starts.length === 0 && 'did not start') ||
    (starts.length > 1 && `started ${starts.length} times`) ||
    (starts[0]?.token !== SERVER_ENVIRONMENT[VARIABLE] && `did not get ${referenceTo(VARIABLE)}`) ||
    (!wasAskedForTools(log) && 'was never asked for its tools');
  return [...unlistedServers(agent, wired), ...(fault ? [`the probe's server ${fault}`] : [])];
}
