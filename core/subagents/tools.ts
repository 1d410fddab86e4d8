// A subagent's tools go by Claude Code's names. These functions read other agents' names into them.
import { AGENT_IDS, AGENTS, type AgentId } from '../agents.ts';

const EDITING_TOOLS = ['Edit', 'MultiEdit', 'Write', 'NotebookEdit'];
export const FILE_READING_TOOLS = ['Read', 'Grep', 'Glob', 'LS'];
const WEB_TOOLS = ['WebFetch', 'WebSearch'];

/** Stands for "all" where a list must name what is left after some tools are denied. */
const COMMON_TOOLS = ['Read', 'Grep', 'Glob', 'Bash', 'Edit', 'Write', ...WEB_TOOLS, 'Agent', 'TodoWrite'];
const READ_ONLY_TOOLS = ['Read', 'Grep', 'Glob', 'Bash'];

/** The first match counts. An editor's tool that has no counterpart gives nothing, so a list never widens. */
const FOREIGN_NAMES: [RegExp, string[]][] = [
  [/^(execute|shell|bash|powershell|terminal|terminalCommand|run(Commands|Tasks|Tests|InTerminal))$/i, ['Bash']],
  [/^(execute|runCommands|runTasks)\/(run|createAndRun)/, ['Bash']],
  [/^(edit|editFiles|new|edit\/editFiles)$/, ['Edit', 'Write', 'NotebookEdit']],
  [/^(write|create|(edit\/)?createFile)$/, ['Write']],
  [/^(read|view|(read\/|search\/)?readFile)$/, ['Read']],
  // VS Code's search tools also open what they find.
  [/^(search|codebase|usages|grep|glob|search\/\w+)$/, ['Read', 'Grep', 'Glob']],
  [/^web$/, WEB_TOOLS],
  [/^(web\/)?fetch$/, ['WebFetch']],
  [/^websearch$/, ['WebSearch']],
  [/^(agent|custom-agent|task|(agent\/)?runSubagent)$/, ['Agent']],
  [/^todos?$/, ['TodoWrite']],
  [/^(execute|runCommands|runTasks|edit|read|web|vscode|browser)\//, []],
];
const MCP_TOOL = /^([\w-]+)\/(\*|[\w-]+)$/;

/** In the folder of compiled data: a wired repo's `.valox`, or the plugin's. */
export const LIMITS_FILE = 'subagents.json';

export interface ToolLimits {
  /** Absent means all tools. */
  tools?: string[];
  deniedTools?: string[];
  /** It may not change files, through the shell either. */
  readOnly: boolean;
}

export function isClaudeToolName(name: string): boolean {
  return /^([A-Z]\w*(\(.*\))?|mcp__[\w*-]+)$/s.test(name);
}

const grantingTool = (agent: AgentId, name: string): string[] =>
  Object.entries(AGENTS[agent].subagents?.toolNames ?? {}).flatMap(([own, tool]) => (own === name ? [tool] : []));

const editorTools = (name: string): string[] | undefined => FOREIGN_NAMES.find(([pattern]) => pattern.test(name))?.[1];

/** The agent whose own names for tools a list holds. */
export function toolNamer(names: readonly string[]): AgentId | undefined {
  return AGENT_IDS.find((id) => names.some((name) => !editorTools(name) && grantingTool(id, name).length > 0));
}

export function asClaudeTools(names: readonly string[]): string[] {
  const namer = toolNamer(names);
  const tools = names.flatMap((name) => {
    if (isClaudeToolName(name)) return [name];
    const own = namer ? grantingTool(namer, name) : [];
    const known = own.length > 0 ? own : editorTools(name);
    const [, server, tool] = MCP_TOOL.exec(name) ?? [];
    return known ?? (server ? [tool === '*' ? `mcp__${server}` : `mcp__${server}__${tool}`] : []);
  });
  return [...new Set(tools)];
}

/** `Bash(git *)` is `Bash`, and a tool with two names has the present one. */
function baseToolName(entry: string): string {
  const name = entry.replace(/\(.*/s, '');
  return { Task: 'Agent', MultiEdit: 'Edit', PowerShell: 'Bash' }[name] ?? name;
}

/** `mcp__db` and `mcp__db__*` cover every tool of that server. */
function covers(entry: string, tool: string): boolean {
  const name = baseToolName(entry).replace(/__\*$/, '');
  return name === baseToolName(tool) || (name.startsWith('mcp') && tool.startsWith(`${name}__`));
}

export function deniesTool({ deniedTools = [] }: ToolLimits, tool: string): boolean {
  // Denying PowerShell alone leaves Bash.
  return deniedTools.some((entry) => covers(entry, tool) && (entry !== 'PowerShell' || tool === entry));
}

export function allowsTool(limits: ToolLimits, tool: string): boolean {
  if (deniesTool(limits, tool) || (limits.readOnly && EDITING_TOOLS.includes(tool))) return false;
  return limits.tools?.some((entry) => covers(entry, tool)) ?? true;
}

export function hasLimits({ tools, deniedTools, readOnly }: ToolLimits): boolean {
  return tools !== undefined || deniedTools !== undefined || readOnly;
}

/** The limits as one list of what is allowed, for an agent that knows no other form. Undefined means all tools. */
export function allowedTools(limits: ToolLimits): string[] | undefined {
  const listed = limits.tools ?? (limits.readOnly && !limits.deniedTools ? READ_ONLY_TOOLS : undefined);
  if (!listed && COMMON_TOOLS.every((tool) => allowsTool(limits, tool))) return undefined;
  return (listed ?? COMMON_TOOLS).filter((tool) => allowsTool(limits, tool));
}
