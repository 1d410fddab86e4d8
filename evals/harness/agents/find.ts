// Finds the real agents on PATH.
import { AGENT_NAMES, HEADLESS_AGENTS, type HeadlessAgent } from '../../../core/agents.ts';
import { ValoxError } from '../../../core/findings.ts';
import type { Computer } from '../../../core/computer.ts';
import { realPath } from '../../../host/files.ts';
import { findProgram, searchPath, type Program } from '../../../host/process/programs.ts';
import { LAUNCHERS } from '../../../protocols/all.ts';

export interface InstalledAgent {
  id: HeadlessAgent;
  program: Program;
}

export function findAgent(
  id: HeadlessAgent,
  computer: Pick<Computer, 'os' | 'env' | 'home'>,
): InstalledAgent | undefined {
  const launcher = LAUNCHERS[id];
  const program = findProgram(launcher.program, computer);
  if (!program) return undefined;
  // In a scratch home, npm's launcher would unpack the version that npm installed, not run the one in use.
  const script = realPath(program.args[0] ?? program.command)?.replaceAll('\\', '/');
  const inUse =
    script?.endsWith(`/${launcher.package}/bin/${launcher.program}`) &&
    launcher.handsOverTo?.(computer.home, computer.env);
  return { id, program: (inUse && findProgram(inUse, computer)) || program };
}

export function findAgents(computer: Computer, among: readonly HeadlessAgent[]): InstalledAgent[] {
  return among.flatMap((id) => findAgent(id, computer) ?? []);
}

export function agentsNotFound(ids: readonly HeadlessAgent[], computer: Computer): ValoxError {
  const names = ids.map((id) => `${AGENT_NAMES[id]} (${LAUNCHERS[id].program})`).join(', ');
  const packages = [...ids, ...HEADLESS_AGENTS].map((id) => LAUNCHERS[id].package);
  const folders = searchPath(computer).join(computer.os === 'windows' ? ';' : ':') || 'empty';
  return new ValoxError(
    `Agent not found: ${names}. PATH is ${folders}.`,
    `Add the agent's folder to PATH (cron and Task Scheduler start with a bare one), or install it with \`npm install -g ${packages[0]}\`.`,
  );
}
