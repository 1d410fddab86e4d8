// Several agents ignore a subagent's tool list, and none keeps a read-only one from writing through the shell.
import type { ToolCall } from '../core/hooks/events.ts';
import { allowsTool, deniesTool, FILE_READING_TOOLS, type ToolLimits } from '../core/subagents/tools.ts';
import type { Effect } from './effects/model.ts';
import { programKind } from './programs/kinds.ts';

/** The tools of which a subagent needs one to make this call. Empty for an agent's housekeeping. */
function toolsForCall(call: ToolCall): string[] {
  switch (call.kind) {
    case 'shell':
      return ['Bash'];
    case 'read':
    case 'search':
      return FILE_READING_TOOLS;
    case 'edit':
      if (call.tool === 'NotebookEdit') return [call.tool];
      return call.changes.every(({ action }) => action === 'write') ? ['Write'] : ['Edit'];
    case 'fetch':
      return ['WebFetch'];
    case 'spawn':
      return ['Agent'];
    case 'mcp':
      return [`mcp__${call.server}__${call.name}`];
    case 'other':
      return /^web_?search$/i.test(call.tool) ? ['WebSearch'] : [];
  }
}

function changesFiles(effect: Effect): boolean {
  return (
    effect.kind === 'write' || effect.kind === 'delete' || (effect.kind === 'run' && programKind(effect) === 'change')
  );
}

function onlyReads(effect: Effect): boolean {
  if (effect.kind === 'run') return effect.wrapper === true || ['plain', 'setup'].includes(programKind(effect));
  return effect.kind === 'read';
}

/**
 * What the call would do that the subagent may not, as a phrase. Where the agent `appliesList` itself, it knows its own
 * tools best, and only what is denied by name is judged again.
 */
export function limitFault(
  limits: ToolLimits,
  call: ToolCall,
  effects: readonly Effect[],
  appliesList: boolean,
): string | undefined {
  if (limits.readOnly && (call.kind === 'edit' || (call.kind === 'shell' && effects.some(changesFiles))))
    return 'change files';
  const needed = toolsForCall(call);
  const isAllowed = (tool: string): boolean => (appliesList ? !deniesTool(limits, tool) : allowsTool(limits, tool));
  if (needed.length === 0 || needed.some(isAllowed)) return undefined;
  if (call.kind !== 'shell') return `use ${needed[0]}`;
  // Codex has no tool for reading but the shell.
  return isAllowed('Read') && effects.every(onlyReads) ? undefined : 'run commands, except to read files';
}
