import type { Shell } from '../../core/hooks/events.ts';
import type { CapabilitySettings, GateSettings } from './gate-settings.ts';

export type GuardAction = 'deny' | 'ask' | 'warn' | 'observe' | 'off';
export type Preset = 'standard' | 'strict';

/** A glob as written, with the regular expression made from it at sync time. */
export interface Glob {
  glob: string;
  regex: string;
}

/** A tool call, in the fields of a guard case. */
export interface CallSpec {
  shell?: Shell;
  command?: string;
  tool?: 'read' | 'write' | 'edit' | 'delete' | 'fetch' | 'mcp';
  path?: string;
  url?: string;
  /** The text that a write or an edit puts in, and the text that an edit takes out. */
  added?: string;
  removed?: string;
  /** An MCP call. */
  server?: string;
  name?: string;
  input?: Record<string, unknown>;
}

/** What a declared guard looks for. It has one of `commands`, `reads`, `writes`, `deletes`, `hosts` and `tools`. */
export interface Match {
  /** Each is a program and the words that must follow it. */
  commands?: string[][];
  reads?: Glob[];
  writes?: Glob[];
  deletes?: Glob[];
  hosts?: string[];
  /** MCP tools, as `server/name`. */
  tools?: string[];
  except?: Glob[];
  /** Both test a command's arguments, the text that a write adds, or an MCP tool's input. */
  contains?: string[];
  regex?: string;
}

export interface DeclaredGuard {
  id: string;
  action: GuardAction;
  message: string;
  match: Match;
  examples: { fires: CallSpec[]; passes: CallSpec[] };
  /** The file that declares it. */
  source: string;
}

/** Lifts an ask or a warning from one step of a call. It has one of `command`, `path` and `tool`. */
export interface AllowEntry {
  /** The program and all its arguments. `*` stands for any text in a word; alone at the end, for any further words. */
  command?: string[];
  path?: Glob;
  tool?: string;
  /** Absent means every guard that does not deny. */
  guards?: string[];
  /** The guards that were locked before the entry's layer, which it does not lift. */
  except?: string[];
}

/** The layers' `policy.yaml` files, merged and checked: plain JSON, stored as `.valox/policy.json`. */
export interface Policy {
  /** 2 once it has a setting that a reader of version 1 would overlook. */
  version: 1 | 2;
  /** `trunk` is for people who work on the default branch. */
  workflow?: 'branches' | 'trunk';
  /** `standard` when absent. */
  preset?: Preset;
  guards?: Record<string, GuardAction>;
  declared?: DeclaredGuard[];
  allow?: AllowEntry[];
  /** Hosts that may be contacted and sent files. `*.example.com` covers the subdomains. */
  allowHosts?: string[];
  /** Whether a call that cannot be understood is stopped. True when absent. */
  failClosed?: boolean;
  /** Each is on when absent. */
  gitHooks?: { attribution?: boolean; defaultBranch?: boolean; secrets?: boolean };
  defaultBranch?: string;
  /** The ids of findings that are no secret, and globs of the files that are not scanned. */
  allowSecrets?: string[];
  allowSecretsIn?: string[];
  gates?: GateSettings;
  capabilities?: CapabilitySettings;
  /** The guards and gates that a later layer may not loosen, each with the file that locks it. */
  locked?: Record<string, string>;
}
