import { isUsualShell, type AgentSide } from '../agent-side.ts';
import { asFields, listAt, textAt } from '../fields.ts';

export const antigravitySide: AgentSide = {
  tool(call, os) {
    switch (call.kind) {
      case 'shell':
        return isUsualShell(call, os) ? ['run_command', { CommandLine: call.command }] : undefined;
      case 'read':
        return ['view_file', { AbsolutePath: call.paths[0] }];
      case 'search':
        return ['grep_search', { SearchPath: call.paths[0], Query: call.pattern }];
      case 'fetch':
        return ['read_url_content', { Url: call.url }];
      case 'edit': {
        const [change] = call.changes;
        if (!change || change.action === 'delete') return undefined;
        const { path: TargetFile, added = '', removed = '' } = change;
        if (change.action === 'write') return ['write_to_file', { TargetFile, CodeContent: added }];
        return ['replace_file_content', { TargetFile, TargetContent: removed, ReplacementContent: added }];
      }
      default:
        return undefined;
    }
  },
  payload({ name, sessionId, cwd, transcriptPath, result, sentBack, backgroundWork }, tool) {
    if (name === 'subagent-start' || name === 'subagent-stop') return undefined;
    return {
      conversationId: sessionId,
      workspacePaths: [cwd],
      transcriptPath,
      ...(tool && { toolCall: { name: tool[0], args: tool[1] }, stepIdx: 2 }),
      ...(name === 'prompt' && { invocationNum: 0 }),
      ...(name === 'post-tool' && { error: result?.failed ? result.output : '' }),
      ...(name === 'stop' && {
        executionNum: sentBack ? 1 : 0,
        terminationReason: 'NO_TOOL_CALL',
        fullyIdle: !backgroundWork,
      }),
    };
  },
  hear(output, name) {
    const { decision } = output;
    const reason = textAt(output, 'reason');
    const [step = {}] = listAt(output, 'injectSteps');
    // A call that is not expressly let through is denied.
    if (name === 'pre-tool')
      return { outcome: decision === 'allow' ? 'allow' : decision === 'force_ask' ? 'ask' : 'deny', reason };
    return {
      outcome: 'allow',
      context: textAt(asFields(step.systemMessage), 'systemMessage'),
      sendBack: decision === 'continue' ? reason : undefined,
    };
  },
};
