// Starts a real agent headless, with whatever login and configuration its environment leads to.
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { AGENT_NAMES } from '../../core/agents.ts';
import { ValoxError } from '../../core/findings.ts';
import type { Machine } from '../../core/machine.ts';
import { makeTemporaryFolder, realPath, removeFolder, writeFile } from '../../host/files.ts';
import { findGitFolder } from '../../host/git-folder.ts';
import { onInterrupt, runProcess, type ProcessResult } from '../../host/processes.ts';
import { findProgram, searchPath, type Program } from '../../host/programs.ts';
import { streamRecords, type AgentAnswer, type Launcher, type LaunchRequest } from '../../protocols/launcher.ts';
import { HEADLESS_AGENTS, LAUNCHERS, type HeadlessAgent } from '../../protocols/launchers.ts';

export interface InstalledAgent {
  id: HeadlessAgent;
  program: Program;
}

export interface AgentRequest extends Omit<LaunchRequest, 'promptFile' | 'repo'> {
  cwd: string;
  env: Machine['env'];
  timeoutMs: number;
}

/** `failure` is set whenever the agent did not finish: it is a phrase such as "it reached the turn cap". */
export interface AgentRun extends AgentAnswer, ProcessResult {}

export function findAgent(
  id: HeadlessAgent,
  machine: Pick<Machine, 'os' | 'env' | 'home'>,
): InstalledAgent | undefined {
  const launcher = LAUNCHERS[id];
  const program = findProgram(launcher.program, machine);
  if (!program) return undefined;
  // In a scratch home, npm's launcher would unpack the version that npm installed, not run the one in use.
  const script = realPath(program.args[0] ?? program.command)?.replaceAll('\\', '/');
  const inUse =
    script?.endsWith(`/${launcher.package}/bin/${launcher.program}`) &&
    launcher.handsOverTo?.(machine.home, machine.env);
  return { id, program: (inUse && findProgram(inUse, machine)) || program };
}

export function findAgents(machine: Machine, among: readonly HeadlessAgent[] = HEADLESS_AGENTS): InstalledAgent[] {
  return among.flatMap((id) => findAgent(id, machine) ?? []);
}

export function agentsNotFound(ids: readonly HeadlessAgent[], machine: Machine): ValoxError {
  const names = ids.map((id) => `${AGENT_NAMES[id]} (${LAUNCHERS[id].program})`).join(', ');
  const folders = searchPath(machine).join(machine.os === 'windows' ? ';' : ':') || 'empty';
  return new ValoxError(
    `Agent not found: ${names}. PATH is ${folders}.`,
    `Add the agent's folder to PATH (cron and Task Scheduler start with a bare one), or install it with \`npm install -g ${LAUNCHERS[ids[0] ?? 'claude'].package}\`.`,
  );
}

/** The model to ask for: the person's choice, where "default" leaves it to the agent, or else a cheap one. */
export function cheapModel({ id }: InstalledAgent, chosen: string | undefined): string | undefined {
  return chosen === 'default' ? undefined : (chosen ?? LAUNCHERS[id].cheapModel);
}

/** Gives `use` a private folder, and removes it afterwards, even after Ctrl-C. */
export async function withScratchFolder<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = makeTemporaryFolder(join(tmpdir(), 'valox-'));
  const remove = (): void => {
    try {
      removeFolder(folder);
    } catch {
      // Windows can keep an ended program's files locked for a while, which must not cost the result.
    }
  };
  const release = onInterrupt(remove);
  try {
    return await use(folder);
  } finally {
    release();
    remove();
  }
}

function turnCap(launcher: Launcher, maxTurns: number | undefined): ((line: string) => boolean) | undefined {
  if (!launcher.startsTurn || maxTurns === undefined) return undefined;
  let turns = 0;
  return (line) => streamRecords(line).some((record) => launcher.startsTurn?.(record) && ++turns > maxTurns);
}

function failureOf(result: ProcessResult, answer: AgentAnswer, timeoutMs: number): string | undefined {
  if (result.startError) return `it could not be started: ${result.startError}`;
  if (result.stoppedBy === 'timeout') return `it was stopped after ${timeoutMs / 1000} s`;
  if (result.stoppedBy === 'caller') return 'it reached the turn cap';
  if (result.stoppedBy === 'output-limit') return 'it printed too much';
  if (result.status === 0 || answer.sessionId) return answer.failure;
  const said = result.stderr.trim().split('\n').slice(-3).join(' ').slice(-400);
  return `it ${result.status === undefined ? 'was killed' : `exited with status ${result.status}`}${said && `: ${said}`}`;
}

/** The prompt travels on standard input or in a private file, never on a command line. */
export function runAgent({ id, program }: InstalledAgent, request: AgentRequest): Promise<AgentRun> {
  const launcher = LAUNCHERS[id];
  return withScratchFolder(async (folder) => {
    const promptFile = join(folder, 'prompt.txt');
    const gitFolder = findGitFolder(request.cwd)?.common;
    const repo = gitFolder ? dirname(gitFolder) : request.cwd;
    const { args, input, env } = launcher.plan({ ...request, repo, promptFile });
    if (input === undefined) writeFile(promptFile, request.prompt);
    const result = await runProcess(program.command, [...program.args, ...args], {
      cwd: request.cwd,
      env: { ...request.env, PWD: request.cwd, ...env },
      input,
      timeoutMs: request.timeoutMs,
      stopAt: turnCap(launcher, request.maxTurns),
    });
    const answer = launcher.answer(streamRecords(result.stdout));
    return { ...result, ...answer, failure: failureOf(result, answer, request.timeoutMs) };
  });
}
