import type { AgentId } from '../core/agents.ts';
import type { Computer } from '../core/computer.ts';
import { valueAt } from '../core/formats/records.ts';
import { readState } from '../host/files.ts';
import { DIALECTS } from '../protocols/dialects.ts';
import { PLUGIN_ID } from '../renderers/agents/claude/settings.ts';
import { claudeFiles } from './registration.ts';

/** Below a repo's root Claude Code loads none of its hooks, so nothing of Valox's can speak there without the plugin. */
export function subfolderGap(computer: Computer, agents: readonly AgentId[]): string | undefined {
  if (!agents.some((agent) => DIALECTS[agent].hooksOnlyAtStart)) return undefined;
  if (valueAt(readState(claudeFiles(computer).settings), ['enabledPlugins', PLUGIN_ID]) === true) return undefined;
  return 'Claude Code is unguarded when it starts in a subfolder, or after /cd to one.';
}
