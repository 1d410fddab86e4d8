// The settings for which one wrong value makes Claude Code 2.1.358 drop the whole file. It lets other keys pass.
import { isRecord, valueAt } from '../../../core/formats/records.ts';
import type { Settings } from '../../reading/settings.ts';

type Test = (value: unknown) => boolean;

const isText: Test = (value) => typeof value === 'string';
const isFlag: Test = (value) => typeof value === 'boolean';
const isTextList: Test = (value) => Array.isArray(value) && value.every(isText);
const oneOf =
  (words: string): Test =>
  (value) =>
    words.split(' ').some((word) => word === value);

/** Each test, with the keys that must pass it. A dot is nesting. */
const EXPECTED: [Test, string][] = [
  [
    isText,
    `$schema model agent outputStyle language apiKeyHelper awsAuthRefresh awsCredentialExport gcpAuthRefresh
    otelHeadersHelper proxyAuthHelper customHeadersHelper attribution.commit attribution.pr statusLine.command
    prUrlTemplate advisorModel minimumVersion plansDirectory autoMemoryDirectory timeZone timeFormat`,
  ],
  [
    isFlag,
    `disableAllHooks includeCoAuthoredBy includeGitInstructions respectGitignore enableAllProjectMcpServers
    alwaysThinkingEnabled fastMode verbose spinnerTipsEnabled syntaxHighlightingDisabled promptSuggestionEnabled
    prefersReducedMotion autoMemoryEnabled autoDreamEnabled autoCompactEnabled showThinkingSummaries showTurnDuration
    showClearContextOnPlanAccept terminalProgressBarEnabled todoFeatureEnabled voiceEnabled attribution.sessionUrl
    sandbox.enabled sandbox.failIfUnavailable sandbox.autoAllowBashIfSandboxed sandbox.allowUnsandboxedCommands
    sandbox.enableWeakerNestedSandbox sandbox.enableWeakerNetworkIsolation`,
  ],
  [
    isRecord,
    `env permissions modelOverrides skillOverrides worktree sandbox sandbox.network sandbox.filesystem
    sandbox.ignoreViolations spinnerVerbs pluginConfigs remote voice autoMode`,
  ],
  [(value) => typeof value === 'number' && value >= 0, 'cleanupPeriodDays feedbackSurveyRate statusLine.padding'],
  // A rule that is not valid is skipped alone.
  [Array.isArray, 'permissions.allow permissions.ask permissions.deny'],
  [
    isTextList,
    `permissions.additionalDirectories availableModels enabledMcpjsonServers disabledMcpjsonServers
    claudeMdExcludes companyAnnouncements allowedHttpHookUrls httpHookAllowedEnvVars sandbox.excludedCommands
    worktree.symlinkDirectories worktree.sparsePaths`,
  ],
  [(value) => isRecord(value) || isFlag(value), 'attribution'],
  [(value) => isRecord(value) && value.type === 'command' && 'command' in value, 'statusLine fileSuggestion'],
  [
    (value) => isRecord(value) && Object.values(value).every((each) => isFlag(each) || isTextList(each)),
    'enabledPlugins',
  ],
  [oneOf('default manual acceptEdits auto bypassPermissions dontAsk plan'), 'permissions.defaultMode'],
  [oneOf('disable'), 'permissions.disableBypassPermissionsMode permissions.disableAutoMode'],
  [oneOf('bash powershell'), 'defaultShell'],
  [oneOf('latest stable rc'), 'autoUpdatesChannel'],
  [oneOf('fresh head'), 'worktree.baseRef'],
  [oneOf('default fullscreen'), 'tui'],
];

export function mistypedKeys(settings: Settings): string[] {
  return EXPECTED.flatMap(([passes, keys]) =>
    keys.split(/\s+/).filter((key) => {
      const value = valueAt(settings, key.split('.'));
      return value !== undefined && !passes(value);
    }),
  );
}
