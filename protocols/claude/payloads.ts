import type { AgentSide } from '../agent-side.ts';
import { claudePayload, claudeTool, hearEnvelope } from '../common/sent-envelope.ts';

export const claudeSide: AgentSide = {
  tool: claudeTool,
  payload: (event, tool) => ({
    ...claudePayload(event, tool),
    ...(event.name !== 'session-start' && { prompt_id: 'prompt-1', permission_mode: 'default' }),
  }),
  hear: (output, name) => hearEnvelope(output, name, true),
};
