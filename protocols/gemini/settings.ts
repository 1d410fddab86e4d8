import { fields, type Fields } from '../../core/formats/records.ts';

/** What Gemini CLI shows while a hook runs, and what its `/hooks disable` takes. */
export const HOOK_NAME = 'valox';

export function settingThatStopsHooks(settings: Fields): string | undefined {
  const { enabled, disabled } = fields(settings.hooksConfig);
  if (enabled === false) return '"hooksConfig.enabled": false';
  return [disabled].flat().includes(HOOK_NAME) ? `"${HOOK_NAME}" in "hooksConfig.disabled"` : undefined;
}
