import type { Finding } from '../core/findings.ts';
import type { Computer } from '../core/computer.ts';

export interface OptionSpec {
  /** The value's placeholder, such as `REF`. A flag has none. */
  value?: string;
  /** The option may be given several times. */
  repeats?: true;
  /** An agent may not give it, even to a command that it may run. */
  personOnly?: true;
  help: string;
}

type OptionValue<Spec> = Spec extends { repeats: true }
  ? string[]
  : Spec extends { value: string }
    ? string | undefined
    : boolean;

export interface Invocation<Options = Record<string, OptionSpec>> {
  args: string[];
  options: { [Name in keyof Options]: OptionValue<Options[Name]> };
  /** Absolute, after `-C`. */
  cwd: string;
  json: boolean;
  dryRun: boolean;
  /** A person is at a terminal and `--json` is off: views and questions are allowed. */
  interactive: boolean;
  computer: Computer;
  /** What the person types to run this Valox, for the commands that messages suggest. */
  valox: string;
  /** Every command of this program. */
  commands: CommandTable;
}

export interface Outcome {
  /** Plain text. It is made safe for the terminal and coloured when printed. */
  lines: string[];
  /** Printed before `lines`, and as `findings` in JSON. */
  findings?: Finding[];
  /** The other fields of `--json`. */
  data?: object;
  /** By default 1 when a finding is an error, and otherwise 0. */
  exitCode?: 0 | 1 | 2;
}

export interface Command<Options = Record<string, OptionSpec>> {
  summary: string;
  /** More help, under the summary. */
  details?: string;
  /** Commander's notation to its help text, such as `{ '[dir]': 'the repo' }`. */
  args?: Record<string, string>;
  /** Keyed as typed, without the dashes. */
  options?: Options;
  /** Adds `--dry-run`. */
  writes?: boolean;
  /** Without this only a person may run it: the guard `self-protection` denies it to agents, except as a dry run. */
  agentsMayRun?: true;
  /** Whole command lines, starting with `valox`. */
  examples: string[];
  run(invocation: Invocation<Options>): Outcome | Promise<Outcome>;
}

/** A command such as `guard`, which only names others. */
export interface CommandGroup {
  summary: string;
  commands: Record<string, Command>;
  /** The subcommand to run when none is named. */
  default?: string;
}

/** What a person typed, once parsed. `folder` is the value of `-C`. */
export interface CommandLine extends Pick<Invocation, 'args' | 'options' | 'json' | 'dryRun'> {
  command: Command;
  folder: string;
}

/** Commands by name, each loaded only when it runs. */
export type CommandTable = Record<string, () => Promise<{ default: Command | CommandGroup }>>;

/** Infers the types of a command's options for its `run`. */
export function defineCommand<const Options extends Record<string, OptionSpec> = Record<never, OptionSpec>>(
  command: Command<Options>,
): Command {
  return command as unknown as Command;
}
