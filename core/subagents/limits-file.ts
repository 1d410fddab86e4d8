// `.valox/subagents.json`, from which the hook holds each subagent to its limits.
import { VERIFIER } from '../agents.ts';
import { formatJson } from '../formats/json.ts';
import { WIRED, type FileOutput } from '../repo/outputs.ts';
import type { Subagent } from '../sources/model.ts';
import { hasLimits, LIMITS_FILE, type ToolLimits } from './tools.ts';

export interface NamedLimits extends ToolLimits {
  /** The file's name, and any other by which an agent calls it. */
  names: string[];
}

export interface LimitsFile {
  version: 1;
  subagents: NamedLimits[];
}

/** The verifier is left out, since its own handler is stricter. */
export function namedLimits(subagents: readonly Subagent[]): NamedLimits[] {
  return subagents
    .filter((subagent) => subagent.name !== VERIFIER && hasLimits(subagent))
    .map(({ name, vendor, tools, deniedTools, readOnly }) => {
      const shown = Object.values(vendor).flatMap((keys) => (typeof keys.name === 'string' ? [keys.name] : []));
      return { names: [...new Set([name, ...shown])], tools, deniedTools, readOnly };
    });
}

export function compileLimits(sources: readonly Subagent[]): FileOutput[] {
  const subagents = namedLimits(sources);
  if (subagents.length === 0) return [];
  const file: LimitsFile = { version: 1, subagents };
  return [{ kind: 'file', path: `${WIRED.folder}/${LIMITS_FILE}`, content: formatJson(file) }];
}
