/** What the build copies from a command, or from a group of them. */
export interface CommandAccess {
  allowed?: true;
  takesOperands?: true;
  valueOptions?: string[];
  personOnlyOptions?: string[];
  subcommands?: Record<string, CommandAccess>;
  default?: string;
}
