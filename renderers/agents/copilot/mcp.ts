import { AGENTS } from '../../../core/agents.ts';
import { warning } from '../../../core/findings.ts';
import { fields } from '../../../core/formats/records.ts';
import { TYPED_FORM } from '../../mcp/common-form.ts';
import type { McpForm } from '../../mcp/model.ts';
import { readSettings } from '../../reading/settings.ts';

const { file } = AGENTS.copilot.mcp;
const { key } = TYPED_FORM;
const FALLBACK_FILE = '.github/mcp.json';

export const copilotMcp: McpForm = {
  ...TYPED_FORM,
  otherFiles: [
    { file: FALLBACK_FILE, key },
    { file: '.vscode/mcp.json', key: 'servers' },
  ],
  blockers(repo) {
    const namesIn = (path: string): string[] => Object.keys(fields(readSettings(repo, path)[key]));
    const hidden = namesIn(FALLBACK_FILE).filter((name) => !namesIn(file).includes(name));
    if (hidden.length === 0) return [];
    const message = `Copilot reads this file only while there is no ${file}, so it no longer starts ${hidden.join(', ')}.`;
    return [
      warning('mcp-hidden', message, { path: FALLBACK_FILE, fix: `Move them into ${file}, or into the platform.` }),
    ];
  },
};
