// Starts a real agent headless, with whatever login and configuration its environment leads to.
import { dirname, join } from 'node:path';
import type { Computer } from '../../../core/computer.ts';
import { writeFile } from '../../../host/files.ts';
import { findGitFolder } from '../../../host/git/folder.ts';
import { runProcess, type ProcessResult } from '../../../host/process/run.ts';
import { LAUNCHERS } from '../../../protocols/all.ts';
import {
  streamRecords,
  TURN_CAP_REACHED,
  type AgentAnswer,
  type Launcher,
  type LaunchRequest,
} from '../../../protocols/launcher.ts';
import { withScratchFolder } from '../scratch/folder.ts';
import { exportSession } from './export.ts';
import type { InstalledAgent } from './find.ts';

export interface AgentRequest extends Omit<LaunchRequest, 'promptFile' | 'repo'> {
  cwd: string;
  env: Computer['env'];
  timeoutMs: number;
  extraArgs?: string[];
  /** Where to save the session, if the agent has to be asked for it. */
  exportTo?: string;
}

/** `failure` is set whenever the agent did not finish: it is a phrase such as "it reached the turn cap". */
export interface AgentRun extends AgentAnswer, ProcessResult {}

/** The model to ask for: the person's choice, where "default" leaves it to the agent, or else a cheap one. */
export function cheapModel({ id }: InstalledAgent, chosen: string | undefined): string | undefined {
  return chosen === 'default' ? undefined : (chosen ?? LAUNCHERS[id].cheapModel);
}

function turnCap(launcher: Launcher, maxTurns: number | undefined): ((line: string) => boolean) | undefined {
  if (!launcher.startsTurn || maxTurns === undefined) return undefined;
  let turns = 0;
  return (line) => streamRecords(line).some((record) => launcher.startsTurn?.(record) && ++turns > maxTurns);
}

function describeFailure(result: ProcessResult, answer: AgentAnswer, timeoutMs: number): string | undefined {
  if (result.startError) return `it could not be started: ${result.startError}`;
  if (result.stoppedBy === 'timeout') return `it was stopped after ${timeoutMs / 1000} s`;
  if (result.stoppedBy === 'caller') return TURN_CAP_REACHED;
  if (result.stoppedBy === 'output-limit') return 'it printed too much';
  if (result.status === 0 || answer.sessionId) return answer.failure;
  const said = result.stderr.trim().split('\n').slice(-3).join(' ').slice(-400);
  return `it ${result.status === undefined ? 'was killed' : `exited with status ${result.status}`}${said && `: ${said}`}`;
}

/** The prompt travels on standard input or in a private file, never on a command line. */
export function runAgent(agent: InstalledAgent, request: AgentRequest): Promise<AgentRun> {
  const { id, program } = agent;
  const launcher = LAUNCHERS[id];
  return withScratchFolder(async (folder) => {
    const promptFile = join(folder, 'prompt.txt');
    const gitFolder = findGitFolder(request.cwd)?.common;
    const repo = gitFolder ? dirname(gitFolder) : request.cwd;
    const { args, input, env } = launcher.plan({ ...request, repo, promptFile });
    if (input === undefined) writeFile(promptFile, request.prompt);
    const options = {
      cwd: request.cwd,
      env: { ...request.env, PWD: request.cwd, ...env },
      keepPath: true,
      leavesChildren: true,
      timeoutMs: request.timeoutMs,
    };
    const result = await runProcess(program.command, [...program.args, ...args, ...(request.extraArgs ?? [])], {
      ...options,
      input,
      stopAt: turnCap(launcher, request.maxTurns),
    });
    const answer = launcher.answer(streamRecords(result.stdout));
    if (request.exportTo && answer.sessionId) await exportSession(agent, answer.sessionId, request.exportTo, options);
    return { ...result, ...answer, failure: describeFailure(result, answer, request.timeoutMs) };
  });
}
