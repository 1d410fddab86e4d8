import type { AgentId } from '../core/agents.ts';
import type { Finding } from '../core/findings.ts';
import type { FrontMatter } from '../core/formats/front-matter.ts';
import type { Fields } from '../core/formats/records.ts';
import type { BridgeKind, Layout } from '../core/repo/layout.ts';
import type { FileOutput, JsonOutput, Output, RepoView } from '../core/repo/outputs.ts';
import type { Rule, Sources, Subagent } from '../core/sources/model.ts';
import type { McpForm } from './mcp/model.ts';
import type { UserHook } from '../protocols/user-hook-calls.ts';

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
  /** For an agent that finds imports its own way, and from where a link stands, not where it leads. */
  findImports?(text: string): string[];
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
  /** The agent skips a file that the repo's .gitignore, or the person's global one, names. */
  skipsIgnored?: boolean;
  /** Another agent that reads these files too, and the line of front matter that makes it skip one. */
  guest?: { agent: AgentId; optOut: string };
}

/** How an agent takes all of its rules from one file of Valox's, by an import. */
export interface RuleDigest {
  /** The instruction file that gets a block with the import. */
  importedBy: string;
  /** `isShared` where that file is a link to one whose other readers must not follow the import. */
  importText(path: string, isShared: boolean): string;
  /** Keeps the agent from reading something into the rules' text. */
  escape(text: string): string;
}

/** An instruction file as it reaches an agent. */
export interface Document {
  path: string;
  realPath: string;
  text: string;
  always: boolean;
  /** The file that imports this one. */
  importedBy?: string;
}

/** How one rule reaches an agent. */
export interface Arrival {
  rule: Rule;
  /** Zero when it does not. */
  copies: number;
  documents: Document[];
  /** Only its index line arrives. */
  indexed: boolean;
}

/** Why an agent does not get a rule. */
export interface Cause {
  cause: string;
  path?: string;
  fix: string;
}

export interface CutQuestion {
  repo: RepoView;
  /** What the agent would get with no limit. */
  whole: readonly Arrival[];
  /** Finds the same rules in other documents. */
  arrive: (documents: readonly Document[]) => Arrival[];
  /** The instruction files in subfolders. */
  nested: readonly string[];
}

/** For an agent that reads the managed block only under some conditions: a file that settles it. */
export interface Bridge {
  /** `readsBlock` says whether the agent would read the block once `added` has some text too. */
  choose(own: RepoView, block: string, readsBlock: (added?: string) => boolean): BridgeKind | undefined;
  output(kind: BridgeKind, block: string): Output;
  /** What keeps an `import` from working in a session that began in a subfolder. */
  hiddenInSubfolderBy?(repo: RepoView): string | undefined;
}

/** Valox's hooks in one agent's form. They go to the `hooksFile` of its descriptor, which is always protected. */
type HookWiring = Omit<FileOutput, 'path'> | Omit<JsonOutput, 'path'>;

/** Everything that Valox knows about one agent's files. */
export interface Renderer {
  reads: readonly ReadingPlace[];
  /** Further files that the repo's settings name. */
  listedPlaces?(repo: RepoView): ReadingPlace[];
  /** Files that the repo's settings keep from the agent. */
  excludes?(repo: RepoView): (path: string) => boolean;
  explainMiss?(repo: RepoView): Cause | undefined;
  /** A limit on all of its instruction files together. */
  cut?: { bytes: number; check(question: CutQuestion): { lost: Set<Rule>; findings: Finding[] } };
  /** The file that must hold the managed block, where that may be another than AGENTS.md. */
  blockFile?(repo: RepoView): string;
  bridge?: Bridge;
  /** With neither of these, the managed block is the only way in. */
  ruleFiles?: RuleFiles;
  ruleDigest?: RuleDigest;
  /** Where it finds skills. The first is where Valox puts them for it. */
  skillFolders: readonly [string, ...string[]];
  subagent(subagent: Subagent): FileOutput;
  /** For subagent files that are not in the sources' form: the front matter of a source, or why there can be none. */
  subagentSource?(document: FrontMatter): Fields | string;
  mcp: McpForm;
  /** What the agent would add to a settings file that Valox writes, and so change a tracked file. */
  addsItself?: JsonOutput;
  /** Valox's hook runs `userHooks` itself; they only bear on how it is started. */
  hooks(userHooks?: readonly UserHook[]): HookWiring;
  /** The repo's settings that stop it from crediting itself, where it has any. A value of the user's own stays. */
  attributionOff?: JsonOutput;
  hookBlockers?(repo: RepoView, local: boolean): Finding[];
  /** What a person must do besides trusting the repo. */
  manualSteps?: readonly string[];
}
