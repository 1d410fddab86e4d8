/** A place from which `import` reads an agent's rules. Group 1 of a pattern is the folder that the file governs. */
export interface ImportPatterns {
  /** Files that hold one rule each. Group 2 is the rule's name. */
  rules: readonly RegExp[];
  /** Files of general instructions, by the name of the rule that each becomes. */
  instructions?: Readonly<Record<string, RegExp>>;
  /** A rule with no scope of its own is attached only on request. */
  manual?: true;
  /** The agent goes by a rule's `paths`, whatever `alwaysApply` beside it says. */
  pathsDecide?: true;
  /** It follows `@path` in its instructions. */
  followsImports?: true;
  /** Where a rule of rulesync gives its scope for this agent alone. */
  rulesyncScope?: readonly string[];
  /** Files that are one person's, and so are never picked up from a scan. */
  personal?: readonly string[];
  /** The folders from which it takes slash commands, a Markdown file each. */
  commands?: readonly string[];
  /** The folder or folders of its subagents, where those are Markdown. */
  subagents?: string | readonly string[];
  /** Folders beside the rules that `import` leaves where they are. */
  leftOut?: readonly string[];
}

export interface SkillHabits {
  /** What tells it that only a person may start a skill. Absent where nothing does. */
  manualBy?: 'front-matter' | 'policy-file';
  /** It needs no name or description, and takes a value that is not YAML as text. */
  loose?: true;
  /** It drops a skill whose description has more characters. */
  longestDescription?: number;
}

export interface SubagentHabits {
  /** The keys of the front matter that it knows, besides the name, description, model and tools. */
  keys: readonly string[];
  /** Those among them that restrict a subagent, and so are missed in other agents. */
  limitKeys?: readonly string[];
  /** The names of models that are meant for it. */
  models?: RegExp;
  /** A source with this ending is in its own format. */
  ending?: string;
  /** Its own names for tools, each with the one of Claude Code's that grants it. */
  toolNames?: Readonly<Record<string, string>>;
  /** The limits that it enforces itself. */
  applies: readonly ('tools' | 'read-only')[];
  /** A subagent's tool calls say whose they are, so the hook can enforce the rest. */
  namedInCalls?: true;
}

/**
 * What every part of Valox knows of an agent. It is plain data, since each hook call loads it: code for the agent's
 * files is in renderers/, and for its hooks, transcripts and launch in protocols/.
 */
export interface AgentDescriptor {
  name: string;
  /** Two letters, for a narrow table. */
  short: string;
  /** Whether `install` wires it unless told otherwise. */
  byDefault: boolean;
  /** Paths that show that a repo is used with it, so that `install` can say when it was left out. */
  signs?: readonly string[];
  /** Its name on PATH, where Valox can start it headless. */
  program?: string;
  /** The first version that runs Valox's hook entries as they are meant. */
  oldestVersion?: string;

  /** The folder at a repo's root that holds its set-up. */
  folder: string;
  /** The project keeps files of its own in that folder too. */
  sharesFolder?: true;
  /** What older versions called that folder. */
  formerFolder?: string;
  /** Where it puts further checkouts of a repo. */
  worktrees?: string;
  /** What a session lacks that starts below the repo's root, where nothing of Valox's can make up for it. */
  lostInSubfolder?: string;
  /** Instruction files at a repo's root, besides AGENTS.md, that decide whether it reads Valox's block. */
  rivalInstructions?: readonly string[];

  /** The file in a repo that Valox's hooks are written to. It is always protected. */
  hooksFile: string;
  /** One person's counterpart of it, which a private install uses. */
  localHooksFile?: string;
  /** The trailers that it adds to commits whatever a repo's settings say, and a variable that it sets for its commands. */
  ownTrailers?: { variable: string; lines: RegExp };
  /** Other paths that could switch the hooks off, in any folder. A folder covers all that is in it. */
  protectedPaths: readonly string[];
  /** An administrator's settings, matched against an absolute path in lower case. */
  managedSettings?: RegExp;
  /** Its stored logins, from the home folder. */
  logins: readonly string[];
  /** Where it keeps its own plans and notes, from the home folder. */
  notes?: RegExp;

  skills?: SkillHabits;
  subagents?: SubagentHabits;
  /** Where it lists MCP servers. Valox's own are protected there. */
  mcp: {
    /** In a repo. */
    file: string;
    /** The person's own file, from the home folder. */
    personal: string;
    /** The variable that names a folder to stand for the first one of that path, or for the home if it has none. */
    personalFolderVariable?: string;
  };

  imports: ImportPatterns;
  /** What a person must do before it obeys a repo's set-up; null where it asks for nothing. */
  trust: string | null;
}
