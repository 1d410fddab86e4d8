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
import { environmentBlockers } from './hook-environment.ts';
import { mistypedKeys } from './setting-types.ts';

export const PLUGIN_ID = 'valox@valox';
export const CLAUDE_SETTINGS = AGENTS.claude.hooksFile;
export const CLAUDE_LOCAL_SETTINGS = '.claude/settings.local.json';

const invalidKeys = (settings: Settings): string[] => [...mistypedKeys(settings), ...malformedHooks(settings)];

export function claudeHookBlockers(repo: RepoView, local: boolean): Finding[] {
  const findings = [
    ...switchedOff(repo, 'Claude Code', local ? [CLAUDE_SETTINGS, CLAUDE_LOCAL_SETTINGS] : [CLAUDE_SETTINGS]),
    ...environmentBlockers(repo, CLAUDE_SETTINGS, { isShared: true }),
    ...(local ? environmentBlockers(repo, CLAUDE_LOCAL_SETTINGS, { isShared: false }) : []),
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
