import { join } from 'node:path';
import { AGENTS } from '../../core/agents.ts';
import { nameProblem } from '../../core/sources/names.ts';
import type { LimitsFile, NamedLimits } from '../../core/subagents/limits-file.ts';
import { LIMITS_FILE } from '../../core/subagents/tools.ts';
import { limitFault } from '../../guards/subagent-limits.ts';
import { readState } from '../../host/files.ts';
import type { HookContext, HookHandler } from '../call/context.ts';
import { fromMachineLayer } from '../state/machine-cache.ts';

async function machineLimits(context: HookContext, name: string): Promise<NamedLimits | undefined> {
  if (nameProblem(name)) return undefined;
  for (const ending of ['.md', ...Object.values(AGENTS).flatMap(({ subagents }) => subagents?.ending ?? [])]) {
    const limits = await fromMachineLayer(context, `agents/${name}${ending}`, name, async (files) => {
      const { limitsInFiles } = await import('../../core/subagents/parse.ts');
      return limitsInFiles(name, files);
    });
    if (limits) return limits[0];
  }
  return undefined;
}

export const subagentLimitsHandler: HookHandler = async ({ name: event, agent, subagent, call }, context) => {
  // The plugin's subagents carry its name as a prefix.
  const name = subagent?.type?.replace(/^valox:/, '');
  if (event !== 'pre-tool' || !call || !name) return {};
  const file = readState<LimitsFile>(join(context.dataFolder, LIMITS_FILE));
  const pinned = file?.version === 1 ? file.subagents.find(({ names }) => names.includes(name)) : undefined;
  const limits = pinned ?? (await machineLimits(context, name));
  const appliesList = AGENTS[agent].subagents?.applies.includes('tools') ?? false;
  const fault = limits && limitFault(limits, call, context.effects(), appliesList);
  if (!fault) return {};
  const reason = `The subagent "${name}" may not ${fault}. Say in your answer what is needed, and leave it to whoever started you.`;
  return { decision: { action: 'deny', guard: 'subagent-limits', reason } };
};
