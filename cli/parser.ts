// The whole command line, by commander: options with values, subcommands, help and suggestions.
import { Command as Parser, CommanderError, Option } from 'commander';
import { ValoxError, warning } from '../core/findings.ts';
import { didYouMean } from '../core/suggest.ts';
import { BUILD } from '../host/self.ts';
import { STDERR, STDOUT } from '../host/terminal.ts';
import { COMMAND_NAMES, commandNamedIn, COMMANDS_BY_TASK } from './command-names.ts';
import type { Command, CommandGroup, CommandLine, CommandTable } from './command.ts';
import { findingLines, printLines } from './reports/output.ts';

const ABOUT = `One rulebook for every coding agent in every repo.

Your rules live in one git repo, the platform. A wired repo holds each agent's files, made from one commit of the platform: its pin.`;
const SEE_HELP = 'Add --help to see the commands, options and examples.';

function unknownCommand(typed: string, known: readonly string[]): ValoxError {
  return new ValoxError(`"${typed}" is not a command.${didYouMean(typed, known)}`, SEE_HELP);
}

/** Commander would answer `help instal` with the general help, and knows only the commands that are bundled. */
function refuseUnknownCommand(named: string, argv: readonly string[]): void {
  if (named === '' || COMMAND_NAMES.some((name) => name === named)) return;
  // After any other option the word may be its value, and the option is the mistake.
  const before = argv.slice(0, argv.indexOf(named));
  if (before.every((word) => !word.startsWith('-') || ['-C', '--json'].includes(word)))
    throw unknownCommand(named, COMMAND_NAMES);
}

/** Commander hands any other word to the default subcommand, which would only call it one argument too many. */
function refuseUnknownSubcommand(group: Parser, chosen: Parser): void {
  const [typed] = group.args;
  if (!typed || typed.startsWith('-') || typed === chosen.name() || chosen.registeredArguments.length > 0) return;
  throw unknownCommand(
    typed,
    group.commands.map((each) => each.name()),
  );
}

/** On standard error, so that it shows with --json too, and when the command then fails. */
function warnIfRepeated(parser: Parser, name: string, flag: string): void {
  let times = 0;
  parser.on(`option:${name}`, () => {
    if ((times += 1) !== 2) return;
    const message = `${flag} is given more than once, and only the last one counts.`;
    printLines(findingLines(warning('repeated-option', message)), STDERR);
  });
}

function readCommandLine(parser: Parser, command: Command): CommandLine {
  const values = parser.optsWithGlobals();
  const options = Object.entries(command.options ?? {}).map(([name, spec]) => {
    const value: unknown = values[new Option(`--${name}`).attributeName()];
    // Most likely a variable that was never set, and as a path it would mean this folder.
    if (spec.value !== 'TEXT' && [value].flat().includes(''))
      throw new ValoxError(`--${name} was given an empty value.`, 'Give it one, or leave the option out.');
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
function helpExamples(command: Command | CommandGroup): string[] {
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
    parser.hook('preSubcommand', refuseUnknownSubcommand);
    for (const [subname, each] of Object.entries(command.commands))
      addCommand(parser, subname, each, choose, subname === command.default);
  } else {
    if (command.details) parser.description(`${command.summary}\n\n${command.details}`);
    for (const [notation, help] of Object.entries(command.args ?? {})) parser.argument(notation, help);
    for (const [option, { value, repeats, help }] of Object.entries(command.options ?? {})) {
      const flags = value ? `--${option} <${value}>` : `--${option}`;
      if (repeats) parser.option(flags, help, (next: string, earlier?: string[]) => [...(earlier ?? []), next]);
      else parser.option(flags, help);
      if (value && !repeats) warnIfRepeated(parser, option, `--${option}`);
    }
    if (command.writes) parser.option('--dry-run', 'show what would change, and write nothing');
    if (isDefault && parser.options.length > 0) parent.addHelpText('after', () => optionsHelp(parser));
    parser.action(() => choose(readCommandLine(parser, command)));
  }
  parser.addHelpText('after', examplesHelp(helpExamples(command)));
}

/** Gives the exit code instead where it has printed help, and there is nothing to run. */
export async function parseCommandLine(
  commands: CommandTable,
  argv: readonly string[],
  examples: readonly string[],
): Promise<CommandLine | number> {
  const program = new Parser('valox')
    .description(ABOUT)
    .version(BUILD.version)
    .option('-C <DIR>', 'run as if started in DIR')
    .option('--json', 'print the result as JSON')
    .configureHelp({ showGlobalOptions: true, subcommandTerm: (command) => command.name() })
    .configureOutput({ writeOut: (text) => STDOUT.write(text), outputError: () => {} })
    .addHelpText('after', examplesHelp(examples))
    .exitOverride();
  warnIfRepeated(program, 'C', '-C');
  const named = commandNamedIn(argv);
  refuseUnknownCommand(named, argv);
  // Only the named command is loaded; the general help needs them all.
  const onlyVersion = argv.length === 1 && argv[0] === '--version';
  const isWanted = (name: string): boolean => !onlyVersion && (name === named || !Object.hasOwn(commands, named));
  let chosen: CommandLine | undefined;
  for (const [task, names] of Object.entries(COMMANDS_BY_TASK)) {
    program.commandsGroup(`${task}:`);
    for (const name of names.filter(isWanted)) {
      const loaded = await commands[name]?.();
      if (loaded) addCommand(program, name, loaded.default, (line) => (chosen = line));
    }
  }
  program.helpCommand('help [command]', "Show a command's options and examples");
  try {
    program.parse(argv.length > 0 ? argv : ['--help'], { from: 'user' });
  } catch (thrown) {
    if (!(thrown instanceof CommanderError)) throw thrown;
    if (thrown.exitCode === 0) return 0;
    if (thrown.code === 'commander.help') return 2;
    throw new ValoxError(thrown.message.replace(/^error: /, '').replace('\n(Did', ' (Did'), SEE_HELP);
  }
  return chosen ?? 2;
}
