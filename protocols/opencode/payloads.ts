import { isUsualShell, type AgentSide } from '../agent-side.ts';
import { writePatch } from '../common/patch.ts';
import { envelope } from '../common/sent-envelope.ts';
import { textAt } from '../fields.ts';

/** OpenCode together with Valox's plugin, which makes the payloads and obeys the answers. */
export const opencodeSide: AgentSide = {
  tool(call, os) {
    switch (call.kind) {
      case 'shell':
        return isUsualShell(call, os) ? ['bash', { command: call.command }] : undefined;
      case 'read':
        return ['read', { filePath: call.paths[0] }];
      case 'search': {
        const { pattern, glob, paths } = call;
        if (pattern === undefined) return ['glob', { pattern: glob ?? '*', path: paths[0] }];
        // Its search always shows the lines that match.
        return call.showsContent ? ['grep', { pattern, path: paths[0], include: glob }] : undefined;
      }
      case 'edit': {
        const [change, ...more] = call.changes;
        if (!change || more.length > 0 || change.action === 'delete')
          return ['apply_patch', { patchText: writePatch(call.changes) }];
        const { path: filePath, added = '', removed = '' } = change;
        if (change.action === 'write') return ['write', { filePath, content: added }];
        return ['edit', { filePath, oldString: removed, newString: added }];
      }
      case 'fetch':
        return ['webfetch', { url: call.url }];
      case 'mcp':
        return [`${call.server || 'mcp'}_${call.name}`, call.input];
      case 'spawn':
        return ['task', { subagent_type: call.subagent, prompt: call.prompt }];
      case 'other':
        return [call.tool, call.input];
    }
  },
  payload(event, tool) {
    const { name, call, result } = event;
    const exit = call?.kind === 'shell' ? (result?.exitCode ?? (result?.failed ? 1 : 0)) : undefined;
    return {
      client: 'opencode',
      event: name,
      ...envelope({ ...event, transcriptPath: undefined }, tool),
      hook_event_name: undefined,
      mcp_servers: call?.kind === 'mcp' ? [call.server] : undefined,
      tool_response: result && { output: result.output, exit, isError: result.failed },
    };
  },
  hear: (output, name) => ({
    outcome: textAt(output, 'deny') ? 'deny' : 'allow',
    reason: textAt(output, 'deny'),
    context: name.endsWith('stop') ? undefined : textAt(output, 'context'),
    notice: textAt(output, 'notice'),
    sendBack: textAt(output, 'sendBack'),
  }),
};
