// Decides which real agents a command starts.
import {
  AGENT_NAMES,
  HEADLESS_AGENTS,
  isHeadlessAgent,
  type AgentId,
  type HeadlessAgent,
} from '../../../core/agents.ts';
import type { Computer } from '../../../core/computer.ts';
import { ValoxError } from '../../../core/findings.ts';
import { agentsNotFound, findAgents, type InstalledAgent } from './find.ts';

export function requireHeadless(ids: readonly AgentId[]): HeadlessAgent[] {
  const other = ids.find((id) => !isHeadlessAgent(id));
  if (other === undefined) return ids.filter(isHeadlessAgent);
  throw new ValoxError(
    `Valox cannot start ${AGENT_NAMES[other]} headless.`,
    `Choose from: ${HEADLESS_AGENTS.join(', ')}.`,
  );
}

/** All of `named`, or else those of `among` that are installed. Finding none is an error. */
export function chooseAgents(
  named: readonly AgentId[] | undefined,
  among: readonly AgentId[],
  computer: Computer,
): InstalledAgent[] {
  const wanted = named ? requireHeadless(named) : among.filter(isHeadlessAgent);
  if (wanted.length === 0)
    throw new ValoxError(
      'This repo is wired for no agent that Valox can start headless.',
      `Those are: ${HEADLESS_AGENTS.join(', ')}.`,
    );
  const found = findAgents(computer, wanted);
  const absent = wanted.filter((id) => !found.some((agent) => agent.id === id));
  if (found.length === 0 || (named && absent.length > 0)) throw agentsNotFound(absent, computer);
  return found;
}
