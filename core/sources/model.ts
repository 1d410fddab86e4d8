import type { AgentId } from '../agents.ts';
import type { Connection } from '../mcp/model.ts';
import type { ToolLimits } from '../subagents/tools.ts';

export type LayerKind = 'shared' | 'group' | 'project' | 'machine';

/** A file in a layer, with its path from the layer's root and forward slashes. */
export interface SourceFile {
  path: string;
  bytes: Uint8Array;
  executable: boolean;
}

export interface Layer {
  kind: LayerKind;
  /** Where the layer lives, for messages: `shared`, `groups/python`, `consumers/shop`, or a folder of the machine layer. */
  root: string;
  files: SourceFile[];
}

export interface Origin {
  layer: LayerKind;
  /** The group's name, when the layer is one. */
  group?: string;
  /** The group is a pack. */
  pack?: true;
  /** The layer's root joined with the file's path, such as `shared/rules/scope.md`. */
  path: string;
}

export interface Rule {
  name: string;
  origin: Origin;
  /** A rule with globs is scoped; `on-request` shows the agent only the description until it needs the rule. */
  mode: 'always' | 'scoped' | 'on-request';
  description?: string;
  globs: string[];
  /** Absent means every agent. */
  agents?: AgentId[];
  why?: string;
  enforcedBy: string[];
  /** The repo's folder from which its relative links start, empty for the root. Absent where they lead into the platform. */
  linkBase?: string;
  /** Agents get rules sorted by name, with this put before it. */
  order?: string;
  /** Markdown without front matter: LF line endings, one final newline. */
  body: string;
}

export interface Skill {
  name: string;
  origin: Origin;
  description: string;
  /** Absent means every agent. */
  agents?: AgentId[];
  /** Only a person may start it: a slash command. */
  manual: boolean;
  /** All of SKILL.md's front matter, `name` and `description` included. */
  frontMatter: Record<string, unknown>;
  body: string;
  /** The whole SKILL.md, with its own line endings. */
  saved: string;
  /** Paths are from the skill's folder. */
  sideFiles: SourceFile[];
}

export interface Subagent extends ToolLimits {
  name: string;
  origin: Origin;
  description: string;
  /** Absent means every agent. */
  agents?: AgentId[];
  /** For each agent, the keys of the front matter that it alone gets, such as `model`. */
  vendor: Partial<Record<AgentId, Record<string, unknown>>>;
  body: string;
}

export interface McpServer {
  name: string;
  origin: Origin;
  description?: string;
  connection: Connection;
  /** Absent means every agent. */
  agents?: AgentId[];
}

/** A file that the feature using it parses. Its path is from its kind's folder, such as `lessons/`. */
export interface LayeredFile extends SourceFile {
  origin: Origin;
}

/** Everything one project gets. Lists are ordered by layer (shared, groups, project, machine), then by name. */
export interface Sources {
  rules: Rule[];
  skills: Skill[];
  subagents: Subagent[];
  servers: McpServer[];
  lessons: LayeredFile[];
  hooks: LayeredFile[];
  scripts: LayeredFile[];
  evals: LayeredFile[];
  /** Each layer's `policy.yaml`. */
  policies: LayeredFile[];
}
