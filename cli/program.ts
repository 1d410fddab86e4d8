// Turns a table of commands into a command line: parsing, help, output and exit codes.
import { resolve } from 'node:path';
import { Command as Parser, CommanderError, Option } from 'commander';
import { hasErrors, messageOf, runnableFix, ValoxError, type Finding } from '../core/findings.ts';
import { printable } from '../core/text.ts';
import { errorCode, isFolder, realPath } from '../host/files.ts';
import { currentMachine } from '../host/machine.ts';
import { BUILD, selfCommand } from '../host/self.ts';
import { commandNamedIn } from './command-names.ts';
import type { Command, CommandGroup, CommandTable, Invocation, Outcome } from './command.ts';
import { findingLines, printJson, printLines } from './output.ts';

function withRunnableFixes(findings: readonly Finding[], valox: string): Finding[] {
  return findings.map((finding) => (finding.fix ? { ...finding, fix: runnableFix(finding.fix, valox) } : finding));
}

function printOutcome(outcome: Outcome, { json, valox }: Invocation): number {
  const findings = withRunnableFixes(outcome.findings ?? [], valox);
  const exitCode = outcome.exitCode ?? (hasErrors(findings) ? 1 : 0);
  const gap = findings.length > 0 && outcome.lines.length > 0 ? [''] : [];
  if (json) printJson({ ok: exitCode === 0, ...outcome.data, findings });
  else printLines([...findings.flatMap(findingLines), ...gap, ...outcome.lines]);
  return exitCode;
}

const SYSTEM_FIXES: Record<string, string> = {
  ENOSPC: 'Free some disk space, then run the command again.',
  EACCES: 'Check the permissions of that path, then run the command again.',
  EPERM: 'Check the permissions of that path and that no program has it open, then run the command again.',
  EBUSY: 'Close the program that has that file open, then run the command again.',
  EROFS: 'Run the command where the folder can be written to.',
};

function explain(thrown: unknown): ValoxError {
  if (thrown instanceof ValoxError) return thrown;
  const code = errorCode(thrown);
  if (code && /^E[A-Z]+$/.test(code)) return new ValoxError(messageOf(thrown), SYSTEM_FIXES[code]);
  return new ValoxError(
    `Valox failed unexpectedly: ${messageOf(thrown)}`,
    'This is a bug. Set VALOX_DEBUG=1 to get a trace for the report.',
  );
}

function printFailure(thrown: unknown, json: boolean): number {
  if (process.env.VALOX_DEBUG) console.error(thrown);
  const { message, fix, findings } = explain(thrown);
  const all = withRunnableFixes(
    [...findings, { severity: 'error', code: 'could-not-run', message, fix }],
    selfCommand(process.cwd()),
  );
  if (json) printJson({ ok: false, error: message, findings: all });
  printLines(all.flatMap(findingLines), process.stderr);
  return 2;
}

function invocationOf(parser: Parser, command: Command, commands: CommandTable): Invocation {
  const values = parser.optsWithGlobals();
  const typedFolder = resolve(String(values.C ?? '.'));
  if (!isFolder(typedFolder)) throw new ValoxError(`-C names ${typedFolder}, which is not a folder.`);
  const options = Object.entries(command.options ?? {}).map(([name, spec]) => {
    const value: unknown = values[new Option(`--${name}`).attributeName()];
    if (spec.value) return [name, spec.repeats ? (value ?? []) : value];
    // Commander stores `--no-x` as `x: false`.
    return [name, name.startsWith('no-') ? value === false : value === true];
  });
  const json = values.json === true;
  return {
    args: parser.args,
    options: Object.fromEntries(options) as Invocation['options'],
    cwd: realPath(typedFolder) ?? typedFolder,
    json,
    dryRun: values.dryRun === true,
    interactive: !json && Boolean(process.stdout.isTTY && process.stdin.isTTY),
    machine: currentMachine(),
    valox: selfCommand(process.cwd()),
    commands,
  };
}

function examplesOf(command: Command | CommandGroup): string[] {
  return 'commands' in command
    ? Object.values(command.commands).flatMap((each) => each.examples.slice(0, 1))
    : command.examples;
}

function examplesHelp(examples: readonly string[]): string {
  return `\nExamples:\n${examples.map((example) => `  ${example}`).join('\n')}`;
}

function addCommand(
  parent: Parser,
  name: string,
  command: Command | CommandGroup,
  all: CommandTable,
  isDefault: boolean = false,
): void {
  const parser = parent.command(name, { isDefault }).summary(command.summary).description(command.summary);
  parser.addHelpText('after', examplesHelp(examplesOf(command)));
  if ('commands' in command) {
    for (const [subname, each] of Object.entries(command.commands))
      addCommand(parser, subname, each, all, subname === command.default);
    return;
  }
  if (command.details) parser.description(`${command.summary}\n\n${command.details}`);
  for (const [notation, help] of Object.entries(command.args ?? {})) parser.argument(notation, help);
  for (const [option, { value, repeats, help }] of Object.entries(command.options ?? {})) {
    const flags = value ? `--${option} <${value}>` : `--${option}`;
    if (repeats) parser.option(flags, help, (next: string, earlier?: string[]) => [...(earlier ?? []), next]);
    else parser.option(flags, help);
  }
  if (command.writes) parser.option('--dry-run', 'show what would change, and write nothing');
  parser.action(async () => {
    const invocation = invocationOf(parser, command, all);
    process.exitCode = printOutcome(await command.run(invocation), invocation);
  });
}

/** Runs the command that `argv` names and sets the exit code: 0 clean, 1 findings, 2 could not run. */
export async function runProgram(
  commands: CommandTable,
  argv: readonly string[],
  examples: readonly string[],
): Promise<void> {
  // A reader such as `head` may close the pipe early.
  process.stdout.on('error', () => process.exit());
  const program = new Parser('valox')
    .description('One rulebook for every coding agent in every repo.')
    .version(BUILD.version)
    .option('-C <DIR>', 'run as if started in DIR')
    .option('--json', 'print the result as JSON')
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: (text, write) => write(printable(text)) })
    .showHelpAfterError('  fix: Add --help to see the commands, options and examples.')
    .addHelpText('after', examplesHelp(examples))
    .exitOverride();
  try {
    // Only the named command is loaded; help and suggestions need them all.
    const named = commandNamedIn(argv);
    const onlyVersion = argv.length === 1 && argv[0] === '--version';
    const wanted = Object.entries(commands).filter(
      ([name]) => !onlyVersion && (name === named || !Object.hasOwn(commands, named)),
    );
    for (const [name, load] of wanted) addCommand(program, name, (await load()).default, commands);
    await program.parseAsync(argv.length > 0 ? argv : ['--help'], { from: 'user' });
  } catch (thrown) {
    if (thrown instanceof CommanderError) process.exitCode = thrown.exitCode === 0 ? 0 : 2;
    else process.exitCode = printFailure(thrown, argv.includes('--json'));
  }
}
