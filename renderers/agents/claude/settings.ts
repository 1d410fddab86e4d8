import { AGENTS } from '../../../core/agents.ts';
import { warning, type Finding } from '../../../core/findings.ts';
import type { RepoView } from '../../../core/repo/outputs.ts';
import {
  blocker,
  looseJson,
  malformedHooks,
  readSettings,
  switchedOff,
  type Settings,
} from '../../reading/settings.ts';
import { valueAt } from '../../../core/formats/records.ts';

export const PLUGIN_ID = 'valox@valox';
export const CLAUDE_SETTINGS = AGENTS.claude.hooksFile;
export const CLAUDE_LOCAL_SETTINGS = '.claude/settings.local.json';

/** Common keys and their types. One wrong value makes Claude Code drop the whole file. */
const KEY_TYPES = {
  model: 'string',
  outputStyle: 'string',
  apiKeyHelper: 'string',
  cleanupPeriodDays: 'number',
  disableAllHooks: 'boolean',
  includeCoAuthoredBy: 'boolean',
  enableAllProjectMcpServers: 'boolean',
  env: 'object',
  statusLine: 'object',
  enabledPlugins: 'object',
  permissions: 'object',
  'permissions.allow': 'array',
  'permissions.ask': 'array',
  'permissions.deny': 'array',
  claudeMdExcludes: 'array',
};

function invalidKeys(settings: Settings): string[] {
  const mistyped = Object.entries(KEY_TYPES).filter(([key, type]) => {
    const value = valueAt(settings, key.split('.'));
    return value !== undefined && (Array.isArray(value) ? 'array' : typeof value) !== type;
  });
  return [...mistyped.map(([key]) => key), ...malformedHooks(settings)];
}

export function claudeHookBlockers(repo: RepoView, local: boolean): Finding[] {
  const findings = [
    ...switchedOff(repo, 'Claude Code', local ? [CLAUDE_SETTINGS, CLAUDE_LOCAL_SETTINGS] : [CLAUDE_SETTINGS]),
    ...looseJson(repo, 'Claude Code', CLAUDE_SETTINGS),
    ...invalidKeys(readSettings(repo, CLAUDE_SETTINGS)).map((key) =>
      blocker(
        CLAUDE_SETTINGS,
        `"${key}" is not valid, so Claude Code ignores this file and every hook in it.`,
        `Correct "${key}"; \`claude doctor\` says what it expects.`,
      ),
    ),
  ];
  if (local && valueAt(readSettings(repo, CLAUDE_LOCAL_SETTINGS), ['enabledPlugins', PLUGIN_ID]) === true) {
    findings.push(
      warning('plugin-doubles-repo', `${PLUGIN_ID} is switched on here, beside the repo's own skills and hooks.`, {
        path: CLAUDE_LOCAL_SETTINGS,
        fix: `Remove "${PLUGIN_ID}" from "enabledPlugins" in ${CLAUDE_LOCAL_SETTINGS}.`,
      }),
    );
  }
  return findings;
}
