import { isRecord } from '../../../core/formats/records.ts';
import { HOOK_TIMEOUT_SECONDS, type HookEventName } from '../../../core/hooks/events.ts';
import { WIRED, type Json } from '../../../core/repo/outputs.ts';
import { checkCodexCut, DEFAULT_LIMIT } from './cut.ts';
import { quoted } from '../../writing/front-matter.ts';
import { CLIMB_AND_RUN, COMMON_EVENTS, hookItems } from '../../writing/hook-wiring.ts';
import type { Renderer } from '../../model.ts';
import { codexHookBlockers } from './hook-blockers.ts';
import { CODEX_OVERRIDE, codexFile, explainOverride } from './files.ts';
import { codexMcp } from './mcp.ts';

/** Machine rules reach Codex as hook context, which it would otherwise cut at about 10,000 characters. */
const CONTEXT_LIMIT = 100_000;

function hook(event: HookEventName): Json {
  const handler = {
    type: 'command',
    command: `node "$(git rev-parse --show-toplevel)/${WIRED.hook}" codex ${event}`,
    commandWindows: `node -e "${CLIMB_AND_RUN}" codex ${event}`,
    timeout: HOOK_TIMEOUT_SECONDS[event],
    ...(event.endsWith('-start') && { additionalContextLimit: CONTEXT_LIMIT }),
  };
  return { hooks: [handler] };
}

/** On one line. TOML spells all but its tables as JSON does. */
function tomlPair([key, value]: [string, unknown]): string {
  const text = isRecord(value) ? `{ ${Object.entries(value).map(tomlPair).join(', ')} }` : quoted(value ?? '');
  return `${/^[\w-]+$/.test(key) ? key : quoted(key)} = ${text}`;
}

export const codex: Renderer = {
  reads: [{ path: CODEX_OVERRIDE }, { path: 'AGENTS.md', unless: (repo) => codexFile(repo) === CODEX_OVERRIDE }],
  blockFile: codexFile,
  explainMiss: explainOverride,
  cut: { bytes: DEFAULT_LIMIT, check: checkCodexCut },
  skillFolders: ['.agents/skills', '.codex/skills'],
  subagent({ name, description, readOnly, vendor, body }) {
    const fields = {
      name,
      description,
      ...(readOnly && { sandbox_mode: 'read-only' }),
      ...vendor.codex,
      developer_instructions: body,
    };
    const lines = Object.entries(fields).map((pair) => `${tomlPair(pair)}\n`);
    return { kind: 'file', path: `.codex/agents/${name}.toml`, content: lines.join('') };
  },
  mcp: codexMcp,
  hooks: () => ({ kind: 'json', entries: hookItems(COMMON_EVENTS, hook) }),
  hookBlockers: codexHookBlockers,
};
