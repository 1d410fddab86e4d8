import { AGENTS } from '../../../core/agents.ts';
import type { Renderer } from '../../model.ts';
import { listedPlaces, opencodeBridge, USUAL_PLACES } from './instructions.ts';
import { opencodeMcp } from './mcp.ts';
import { PLUGIN } from './plugin.ts';
import { opencodeSubagent, subagentSource } from './subagent.ts';

export const opencode: Renderer = {
  reads: USUAL_PLACES,
  listedPlaces,
  bridge: opencodeBridge,
  skillFolders: ['.agents/skills', '.claude/skills', '.opencode/skills', '.opencode/skill'],
  subagent: opencodeSubagent,
  subagentSource,
  mcp: opencodeMcp,
  hooks: () => ({ kind: 'file', content: PLUGIN }),
  addsItself: {
    kind: 'json',
    path: AGENTS.opencode.mcp.file,
    entries: [{ mode: 'default', at: ['$schema'], value: 'https://opencode.ai/config.json' }],
  },
};
