// Asks a real agent which one it is, and for its version.
import { resolve } from 'node:path';
import { HEADLESS_AGENTS, type AgentId, type HeadlessAgent } from '../../../core/agents.ts';
import { ValoxError } from '../../../core/findings.ts';
import type { Computer } from '../../../core/computer.ts';
import { runProcess } from '../../../host/process/run.ts';
import { findProgram, type Program } from '../../../host/process/programs.ts';
import { LAUNCHERS } from '../../../protocols/all.ts';
import { versionIn } from './version.ts';
import { requireHeadless } from './choose.ts';
import type { InstalledAgent } from './find.ts';
import { withScratchFolder } from '../scratch/folder.ts';
import { agentCache } from '../observe/session.ts';
import { brief } from '../observe/timeline.ts';
import type { AgentInfo } from '../../report/model.ts';
import { pointAtModel } from './scripted-run.ts';
import { serveLoopback } from '../../../host/http.ts';

const VERSION_TIMEOUT_MS = 60_000;

/** What the program prints for `--version`, in a scratch home, where it cannot update itself or touch any settings. */
function announcement(program: Program, ids: readonly HeadlessAgent[], computer: Computer): Promise<string> {
  return withScratchFolder(async (home) => {
    const nothing = await serveLoopback(() => ({ status: 404, contentType: 'text/plain', body: '' }));
    const settings = ids.map((id) => pointAtModel(id, nothing.url, { home, computer, cache: agentCache(computer) }));
    const options = {
      cwd: home,
      env: Object.assign({}, ...settings) as Computer['env'],
      timeoutMs: VERSION_TIMEOUT_MS,
    };
    const { status, stdout, stderr, startError, stoppedBy } = await runProcess(
      program.command,
      [...program.args, '--version'],
      options,
    );
    await nothing.close();
    if (status === 0) return stdout || stderr;
    const why =
      startError ?? (stoppedBy ? 'it did not answer' : brief(stderr || stdout, 300) || `exit status ${status}`);
    throw new ValoxError(
      `Agent could not be launched: ${program.path} --version failed (${why}).`,
      'Run that command by hand. An agent from npm needs node on PATH, and its install scripts to have run.',
    );
  });
}

export async function describeAgent({ id, program }: InstalledAgent, computer: Computer): Promise<AgentInfo> {
  return { id, path: program.path, version: versionIn(await announcement(program, [id], computer)) };
}

/** A binary that is to stand in for an installed agent. Which one is told from its own words, unless it is named. */
export async function candidateAgent(
  path: string,
  named: readonly AgentId[] | undefined,
  cwd: string,
  computer: Computer,
): Promise<InstalledAgent> {
  const program =
    findProgram(resolve(cwd, path), computer) ?? (/[\\/]/.test(path) ? undefined : findProgram(path, computer));
  if (!program)
    throw new ValoxError(`Agent not found: the candidate ${path} is not a program that can be run.`, 'Check the path.');
  const said = named ? '' : (await announcement(program, HEADLESS_AGENTS, computer)).toLowerCase();
  const [id, ...others] = named
    ? requireHeadless(named)
    : HEADLESS_AGENTS.filter((each) => said.includes(LAUNCHERS[each].program));
  if (id && others.length === 0) return { id, program };
  throw new ValoxError(`It is not clear which agent ${path} is.`, 'Name exactly one with --agents.');
}
