// The whole command line, by commander: options with values, subcommands, help and suggestions.
import { Command as Parser, CommanderError, Option } from 'commander';
import { printable } from '../core/text.ts';
import { BUILD } from '../host/self.ts';
import { STDOUT } from '../host/terminal.ts';
import { commandNamedIn } from './command-names.ts';
import type { Command, CommandGroup, CommandLine, CommandTable } from './command.ts';

function commandLineOf(parser: Parser, command: Command): CommandLine {
  const values = parser.optsWithGlobals();
  const options = Object.entries(command.options ?? {}).map(([name, spec]) => {
    const value: unknown = values[new Option(`--${name}`).attributeName()];
    if (spec.value) return [name, spec.repeats ? (value ?? []) : value];
    // Commander stores `--no-x` as `x: false`.
    return [name, name.startsWith('no-') ? value === false : value === true];
  });
  return {
    command,
    args: parser.args,
    options: Object.fromEntries(options) as CommandLine['options'],
    folder: String(values.C ?? '.'),
    json: values.json === true,
    dryRun: values.dryRun === true,
  };
}

/** A group stands for its default subcommand too. */
function examplesOf(command: Command | CommandGroup): string[] {
  if (!('commands' in command)) return command.examples;
  return Object.entries(command.commands).flatMap(([name, { examples }]) =>
    name === command.default ? examples : examples.slice(0, 1),
  );
}

function examplesHelp(examples: readonly string[]): string {
  return `\nExamples:\n${examples.map((example) => `  ${example}`).join('\n')}`;
}

function optionsHelp(parser: Parser): string {
  const help = Object.assign(parser.createHelp(), { helpWidth: 80 });
  const width = help.longestOptionTermLength(parser, help);
  const lines = parser.options.map(({ flags, description }) => help.formatItem(flags, width, description, help));
  return `\nOptions of ${parser.name()}, which is the default:\n${lines.join('\n')}`;
}

function addCommand(
  parent: Parser,
  name: string,
  command: Command | CommandGroup,
  choose: (line: CommandLine) => void,
  isDefault: boolean = false,
): void {
  const parser = parent.command(name, { isDefault }).summary(command.summary).description(command.summary);
  if ('commands' in command) {
    for (const [subname, each] of Object.entries(command.commands))
      addCommand(parser, subname, each, choose, subname === command.default);
  } else {
    if (command.details) parser.description(`${command.summary}\n\n${command.details}`);
    for (const [notation, help] of Object.entries(command.args ?? {})) parser.argument(notation, help);
    for (const [option, { value, repeats, help }] of Object.entries(command.options ?? {})) {
      const flags = value ? `--${option} <${value}>` : `--${option}`;
      if (repeats) parser.option(flags, help, (next: string, earlier?: string[]) => [...(earlier ?? []), next]);
      else parser.option(flags, help);
    }
    if (command.writes) parser.option('--dry-run', 'show what would change, and write nothing');
    if (isDefault && parser.options.length > 0) parent.addHelpText('after', () => optionsHelp(parser));
    parser.action(() => choose(commandLineOf(parser, command)));
  }
  parser.addHelpText('after', examplesHelp(examplesOf(command)));
}

/** Gives the exit code instead where it has printed help or a mistake, and there is nothing to run. */
export async function parseCommandLine(
  commands: CommandTable,
  argv: readonly string[],
  examples: readonly string[],
): Promise<CommandLine | number> {
  const program = new Parser('valox')
    .description('One rulebook for every coding agent in every repo.')
    .version(BUILD.version)
    .option('-C <DIR>', 'run as if started in DIR')
    .option('--json', 'print the result as JSON')
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ writeOut: (text) => STDOUT.write(text), outputError: (text, write) => write(printable(text)) })
    .showHelpAfterError('  fix: Add --help to see the commands, options and examples.')
    .addHelpText('after', examplesHelp(examples))
    .exitOverride();
  // Only the named command is loaded; help and suggestions need them all.
  const named = commandNamedIn(argv);
  const onlyVersion = argv.length === 1 && argv[0] === '--version';
  const wanted = Object.entries(commands).filter(
    ([name]) => !onlyVersion && (name === named || !Object.hasOwn(commands, named)),
  );
  let chosen: CommandLine | undefined;
  for (const [name, load] of wanted) addCommand(program, name, (await load()).default, (line) => (chosen = line));
  try {
    program.parse(argv.length > 0 ? argv : ['--help'], { from: 'user' });
  } catch (thrown) {
    if (!(thrown instanceof CommanderError)) throw thrown;
    return thrown.exitCode === 0 ? 0 : 2;
  }
  return chosen ?? 2;
}
