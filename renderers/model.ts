import type { AgentId } from '../core/agents.ts';
import type { Finding } from '../core/findings.ts';
import type { Layout } from '../core/repo/layout.ts';
import type { FileOutput, Output, RepoView } from '../core/repo/outputs.ts';
import type { Rule, Sources, Subagent } from '../core/sources/model.ts';

export interface RenderInput {
  sources: Sources;
  agents: readonly AgentId[];
  /** From `chooseLayout`, as recorded in the manifest. */
  layout: Layout;
}

export interface Rendered<T extends Output = Output> {
  outputs: T[];
  findings: Finding[];
}

export type Loading = 'always' | 'when-needed' | 'never';

/** A file, or a folder of files, from which an agent loads instructions. */
export interface ReadingPlace {
  path: string;
  folder?: { suffix: string; subfolders: boolean };
  /** What a file's front matter makes of it. By default it always loads. */
  loading?(frontMatter: string): Loading;
  /** `@path` imports are followed: `once` skips a file that has loaded already, `again` sends it a second time. */
  imports?: 'once' | 'again';
  /** The file is dropped when one with the very same text has loaded. */
  mergesIdentical?: boolean;
  /** The agent cuts the file here. */
  maxBytes?: number;
  /** The agent skips this place when the repo holds something that it prefers. */
  unless?(repo: RepoView): boolean;
}

/** How an agent takes rules from files of its own, one rule a file. */
export interface RuleFiles {
  /** `owner` is `valox` or `valox-machine`, so that the two sets never share a file. */
  path(owner: string, name: string): string;
  /** The modes that the agent has a form for. A rule of another mode becomes an index line. */
  modes: readonly Rule['mode'][];
  frontMatter(rule: Rule): string[];
  /** Another agent that reads these files too, and the line of front matter that makes it skip one. */
  guest?: { agent: AgentId; optOut: string };
}

/** Everything that Valox knows about one agent's files. */
export interface Renderer {
  reads: readonly ReadingPlace[];
  /** Files that the repo's settings keep from the agent. */
  excludes?(repo: RepoView): (path: string) => boolean;
  /** Absent where the managed block is the only way in. */
  ruleFiles?: RuleFiles;
  /** Where it finds skills. The first is where Valox puts them for it. */
  skillFolders: readonly [string, ...string[]];
  subagent(subagent: Subagent): FileOutput;
  hooks(): Output;
  hookBlockers?(repo: RepoView, local: boolean): Finding[];
  manualSteps: readonly string[];
}
