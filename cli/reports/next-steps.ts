// What `install` leaves for a person to do.
import { dirname, join } from 'node:path';
import { AGENT_IDS, AGENT_NAMES, AGENTS, type AgentId } from '../../core/agents.ts';
import type { Computer } from '../../core/computer.ts';
import type { RepoConfig } from '../../core/repo/config.ts';
import { quoteArgument } from '../../core/text.ts';
import { exists } from '../../host/files.ts';
import { findProgram } from '../../host/process/programs.ts';
import { subfolderGap } from '../../marketplace/subfolder-gap.ts';
import { manualSteps } from '../../renderers/index.ts';
import { personalFile } from '../../renderers/mcp/personal.ts';

/** An editor or its extension puts nothing on PATH, so the agent's personal settings count too. */
function isInstalled(agent: AgentId, computer: Computer): boolean {
  const { program } = AGENTS[agent];
  const settings = personalFile(agent, computer);
  const folder = dirname(settings);
  return exists(folder === computer.home ? settings : folder) || Boolean(program && findProgram(program, computer));
}

export function stepsOnThisComputer(config: RepoConfig, computer: Computer): string[] {
  const installed = config.agents.filter((agent) => isInstalled(agent, computer));
  const lacksPlugin = subfolderGap(computer, installed) !== undefined;
  return manualSteps(installed, config.private).filter(
    (step) => lacksPlugin || !step.includes('valox marketplace install'),
  );
}

export function trustSteps(agents: readonly AgentId[], computer: Computer): string[] {
  return AGENT_IDS.flatMap((agent) => {
    const { name, trust } = AGENTS[agent];
    return trust && agents.includes(agent) && isInstalled(agent, computer) ? `${name}: ${trust}` : [];
  });
}

/** Names the agents that a repo has files for and is not wired for, since they would run with no rules or guards. */
export function leftOutLines(root: string, wired: readonly AgentId[], install: string, label = 'this repo'): string[] {
  const leftOut = AGENT_IDS.filter(
    (agent) => !wired.includes(agent) && AGENTS[agent].signs?.some((path) => exists(join(root, path))),
  );
  if (leftOut.length === 0) return [];
  return [
    `Not wired, though ${label} has files for ${leftOut.length > 1 ? 'them' : 'it'}: ${leftOut.map((agent) => AGENT_NAMES[agent]).join(', ')}. To include:`,
    `  ${install} --agents ${quoteArgument([...wired, ...leftOut].join(','))}`,
  ];
}
