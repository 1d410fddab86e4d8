// The limits of a subagent that neither an agent nor the hook can hold it to.
import { AGENT_IDS, AGENTS, VERIFIER, type AgentId } from '../core/agents.ts';
import { warning, type Finding } from '../core/findings.ts';
import type { Subagent } from '../core/sources/model.ts';
import { allowsTool } from '../core/subagents/tools.ts';
import { listNames } from './writing/names.ts';

/** As the keys that state them. */
function unheldLimits(subagent: Subagent, agent: AgentId): string[] {
  const { tools, deniedTools, readOnly, vendor } = subagent;
  const { applies = [], namedInCalls } = AGENTS[agent].subagents ?? {};
  const listIsHeld = namedInCalls || applies.includes('tools');
  const writingIsHeld = namedInCalls || applies.includes('read-only') || (listIsHeld && !allowsTool(subagent, 'Bash'));
  const unheld = {
    tools: tools && !listIsHeld,
    disallowedTools: deniedTools && !listIsHeld,
    'read-only': readOnly && !writingIsHeld,
    // Every agent gives the whole tool or none of it.
    'a pattern in tools': tools?.some((tool) => tool.includes('(')) && agent !== AGENT_IDS[0],
  };
  const othersKeys = AGENT_IDS.flatMap((id) =>
    (AGENTS[id].subagents?.limitKeys ?? []).filter((key) => vendor[id]?.[key] && !vendor[agent]?.[key]),
  );
  return [...Object.entries(unheld).flatMap(([key, isUnheld]) => (isUnheld ? [key] : [])), ...othersKeys];
}

/** One warning for each agent. What holds the verifier is told by `probe`. */
export function unheldLimitFindings(subagents: readonly Subagent[], agent: AgentId): Finding[] {
  const affected = subagents
    .filter(({ name }) => name !== VERIFIER)
    .map((subagent) => ({ ...subagent, limits: unheldLimits(subagent, agent) }))
    .filter(({ limits }) => limits.length > 0);
  if (!affected[0]) return [];
  const limits = [...new Set(affected.flatMap((each) => each.limits))].join(', ');
  const { name } = AGENTS[agent];
  return [
    warning(
      'subagent-limit-not-held',
      `${name} cannot enforce a limit (${limits}) of ${listNames('subagent', affected)}.`,
      {
        path: affected[0].origin.path,
        fix: `State the limit in the subagent's instructions too, and do not rely on it in ${name}.`,
      },
    ),
  ];
}
