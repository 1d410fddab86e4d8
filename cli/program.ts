// Runs one of a table of commands, and turns its outcome into output and an exit code.
import { resolve } from 'node:path';
import { hasErrors, errorMessage, runnableFix, ValoxError, type Finding } from '../core/findings.ts';
import { errorCode, isFolder, realPath } from '../host/files.ts';
import { keepOutOfSearch } from '../host/loading/search-path.ts';
import { currentComputer } from '../host/computer.ts';
import { selfCommand } from '../host/self.ts';
import { unwritableState } from '../host/state-folder.ts';
import { STDERR, STDOUT } from '../host/terminal.ts';
import type { CommandLine, CommandTable, Invocation, Outcome } from './command.ts';
import { withPathsExpanded } from './options/wildcards.ts';
import { parseCommandLine } from './parser.ts';
import { findingLines, printJson, printLines } from './reports/output.ts';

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
  const computer = currentComputer();
  const state = code && errorMessage(thrown).includes(computer.valoxHome) && unwritableState(computer);
  if (state) return new ValoxError(state.message, state.fix);
  if (code && /^E[A-Z]+$/.test(code)) return new ValoxError(errorMessage(thrown), SYSTEM_FIXES[code]);
  return new ValoxError(
    `Valox failed unexpectedly: ${errorMessage(thrown)}`,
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
  printLines(all.flatMap(findingLines), STDERR);
  return 2;
}

function buildInvocation(line: CommandLine, commands: CommandTable): Invocation {
  const { folder, json, dryRun } = line;
  const computer = currentComputer();
  const typedFolder = resolve(folder);
  if (!isFolder(typedFolder)) throw new ValoxError(`-C names ${typedFolder}, which is not a folder.`);
  [process.cwd(), typedFolder].forEach(keepOutOfSearch);
  return {
    ...withPathsExpanded(line, typedFolder, computer),
    cwd: realPath(typedFolder) ?? typedFolder,
    json,
    dryRun,
    interactive: !json && Boolean(STDOUT.isTTY && process.stdin.isTTY),
    computer,
    valox: selfCommand(process.cwd()),
    commands,
  };
}

/** Runs the command that `argv` names and sets the exit code: 0 clean, 1 findings, 2 could not run. */
export async function runProgram(
  commands: CommandTable,
  argv: readonly string[],
  examples: readonly string[],
): Promise<void> {
  try {
    const line = await parseCommandLine(commands, argv, examples);
    if (typeof line === 'number') process.exitCode = line;
    else {
      const invocation = buildInvocation(line, commands);
      process.exitCode = printOutcome(await line.command.run(invocation), invocation);
    }
  } catch (thrown) {
    process.exitCode = printFailure(thrown, argv.includes('--json'));
  }
}
