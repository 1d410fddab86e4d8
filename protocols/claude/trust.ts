import { join } from 'node:path';
import { warning, type Finding } from '../../core/findings.ts';
import { parseJson } from '../../core/formats/json.ts';
import { fields } from '../../core/formats/records.ts';
import type { TrustQuestion } from '../trust.ts';

export function claudeTrust({ computer, readText }: TrustQuestion): Finding[] {
  const path = join(computer.env.CLAUDE_CONFIG_DIR ?? join(computer.home, '.claude'), 'settings.json');
  if (fields(parseJson(readText(path) ?? '{}', path).value).disableAllHooks !== true) return [];
  return [
    warning('hooks-disabled', '"disableAllHooks" is on for you, so Claude Code runs no hook.', {
      path,
      fix: 'Remove it.',
    }),
  ];
}
