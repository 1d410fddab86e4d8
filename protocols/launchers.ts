import { claudeLauncher } from './claude/launch.ts';
import { codexLauncher } from './codex/launch.ts';
import { copilotLauncher } from './copilot/launch.ts';
import { grokLauncher } from './grok/launch.ts';

/** The agents that Valox can start headless, in order of preference. */
export const LAUNCHERS = { claude: claudeLauncher, codex: codexLauncher, grok: grokLauncher, copilot: copilotLauncher };

export type HeadlessAgent = keyof typeof LAUNCHERS;
export const HEADLESS_AGENTS = Object.keys(LAUNCHERS) as HeadlessAgent[];

export function isHeadlessAgent(name: string): name is HeadlessAgent {
  return Object.hasOwn(LAUNCHERS, name);
}
