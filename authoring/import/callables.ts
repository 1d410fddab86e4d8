// Where slash commands, subagents and MCP servers are kept: the things that an agent calls by name.
import { posix } from 'node:path';
import { AGENT_IDS, AGENTS, type AgentId } from '../../core/agents.ts';
import { anyPath } from '../../core/agents/paths.ts';
import { subagentName } from '../../core/subagents/parse.ts';
import { serverFiles } from '../../renderers/mcp/read.ts';
import { commandName } from './command.ts';
import { TOOL_FOLDERS, type Recognised } from './formats.ts';

type Place = 'commands' | 'subagents';

export const callableFolders = (agent: AgentId, place: Place): string[] => [AGENTS[agent].imports[place] ?? []].flat();

const inToolFolder = (names: string): RegExp => new RegExp(`(?:^|/)${anyPath(TOOL_FOLDERS)}/(?:${names})/(.+)$`);

/** Other tools' and plugins' places, which count only for a file or folder that was named. */
const ELSEWHERE: Record<Place, RegExp[]> = {
  commands: [inToolFolder('commands|prompts'), /(?:^|\/)commands\/([^/]+)$/, /([^/]+\.prompt\.md)$/],
  subagents: [inToolFolder('agents|subagents'), /(?:^|\/)(?:sub)?agents\/([^/]+)$/, /([^/]+\.agent\.md)$/],
};

function markdownCallable(path: string, place: Place, named: boolean): Recognised | undefined {
  const below = (folder: string): string | undefined => `/${path}`.split(`/${folder}/`)[1];
  const readers = AGENT_IDS.filter((agent) => callableFolders(agent, place).some(below));
  const inner =
    readers.flatMap((agent) => callableFolders(agent, place).map(below)).find(Boolean) ??
    (named ? ELSEWHERE[place].map((pattern) => pattern.exec(path)?.[1]).find(Boolean) : undefined);
  if (!inner || !/\.md$/i.test(inner) || /(^|\/)readme\.md$/i.test(inner)) return undefined;
  // A subfolder is part of a command's name, and no part of a subagent's.
  const name = place === 'commands' ? commandName(inner).replaceAll('/', '-') : subagentName(posix.basename(inner));
  const id = place === 'commands' ? 'command' : 'subagent';
  return { format: { id, reader: readers[0], readers }, folder: '', name: name ?? inner };
}

/** What a path from a repo's root is, if it is one of those. */
export function recogniseCallable(path: string, named: boolean): Recognised | undefined {
  const readers = serverFiles().find(({ file }) => file === path)?.agents;
  // Settings are never taken for a rule: they may hold secrets.
  if (readers || (named && /\.(jsonc?|toml)$/i.test(path)))
    return { format: { id: 'servers', reader: readers?.[0], readers }, folder: '', name: path };
  return markdownCallable(path, 'commands', named) ?? markdownCallable(path, 'subagents', named);
}
