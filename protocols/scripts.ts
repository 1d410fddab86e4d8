import { claudeScript } from './claude/script.ts';
import { codexScript } from './codex/script.ts';
import { copilotScript } from './copilot/script.ts';
import { grokScript } from './grok/script.ts';
import type { HeadlessAgent } from './launchers.ts';
import type { ScriptDialect } from './script.ts';

export const SCRIPT_DIALECTS: Record<HeadlessAgent, ScriptDialect> = {
  claude: claudeScript,
  codex: codexScript,
  grok: grokScript,
  copilot: copilotScript,
};
