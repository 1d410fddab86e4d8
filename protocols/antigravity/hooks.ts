import type { HookEventName } from '../../core/hooks/events.ts';
import type { Dialect, Reading } from '../dialect.ts';
import { asFields, textAt, textsAt } from '../fields.ts';
import type { Fields } from '../../core/formats/records.ts';
import { antigravityCommandEnds } from './command-ends.ts';
import { antigravityToolCall } from './tools.ts';

function guessEvent(payload: Fields): HookEventName {
  if ('toolCall' in payload || 'stepIdx' in payload) return 'error' in payload ? 'post-tool' : 'pre-tool';
  if ('invocationNum' in payload) return 'prompt';
  return 'terminationReason' in payload ? 'stop' : 'session-start';
}

/** The program says `NO_TOOL_CALL`, and its documentation `model_stop`. */
const OWN_STOP = /^$|NO_TOOL_CALL$|^model_stop$/i;

function readRole(payload: Fields, name: HookEventName): Reading['only'] {
  // PreInvocation comes before every request to the model; only the first follows a prompt.
  if (name === 'prompt' && Number(payload.invocationNum) > 0) return 'delivery';
  // After a cancel, an error or a limit, sending the agent back would restart it.
  const isOwnStop = OWN_STOP.test(textAt(payload, 'terminationReason') ?? '') && !textAt(payload, 'error');
  return name === 'stop' && !isOwnStop ? 'echo' : undefined;
}

export const antigravityDialect: Dialect = {
  sent: (payload) => 'conversationId' in payload || 'workspacePaths' in payload,
  guessEvent,
  read(payload, name) {
    const call = asFields(payload.toolCall);
    const error = textAt(payload, 'error');
    return {
      sessionId: textAt(payload, 'conversationId'),
      cwd: textAt(payload, 'cwd') ?? textsAt(payload, 'workspacePaths')[0],
      transcriptPath: textAt(payload, 'transcriptPath'),
      tool: { name: textAt(call, 'name'), input: call.args, cwd: textAt(asFields(call.args), 'Cwd') },
      callId: typeof payload.stepIdx === 'number' ? `step-${payload.stepIdx}` : textAt(call, 'id'),
      result: name === 'post-tool' ? { output: error ?? '', failed: error ? true : undefined } : undefined,
      backgroundWork: payload.fullyIdle === false,
      sentBack: Number(payload.executionNum) > 0,
      only: readRole(payload, name),
      canAsk: true,
    };
  },
  toolCall: antigravityToolCall,
  contextEvents: ['session-start', 'prompt'],
  commandEnds: antigravityCommandEnds,
  // `{}` denies a call, and `allow` defers to the person's own policy. A plain `ask` would obey "Always Allow".
  answer({ decision, context, sendBack }, name) {
    if (name === 'pre-tool') {
      if (!decision) return { decision: 'allow' };
      return { decision: decision.action === 'ask' ? 'force_ask' : 'deny', reason: decision.reason };
    }
    if (sendBack) return { decision: 'continue', reason: sendBack };
    return context ? { injectSteps: [{ systemMessage: { systemMessage: context } }] } : {};
  },
};
