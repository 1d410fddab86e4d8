// What Gemini CLI tells its model, in hook payloads and transcripts alike.
import type { ToolResult } from '../../core/hooks/events.ts';

const WRAPPER = /^<untrusted_context[^>]*>\n|\n<\/untrusted_context>\s*$/g;
const COMMAND_END = /(?:\nExit Code: (-?\d+))?(\nSignal: \w+)?(?:\nBackground PIDs: .*)?(?:\nProcess Group PGID: .*)?$/;
const LONGEST_END = 1000;

/** Without the context that hooks added. */
export const withoutHookContext = (text: string): string =>
  text.replace(/<hook_context>[^<]*<\/hook_context>/g, '').trim();

export function readResult(tool: string | undefined, told: string, isError: boolean): ToolResult {
  const text = withoutHookContext(told).replace(WRAPPER, '');
  if (tool !== 'run_shell_command') return { output: text, failed: isError };
  if (/^Command (is running in|moved to) background/.test(text)) return { output: text, running: true };
  // It was cancelled, or never began.
  if (!/^(Command: .*\nDirectory: .*\n)?Output: /.test(text)) return { output: text, failed: true };
  // A command that fails is still a "success", and only a status other than 0 is named.
  const [end = '', code, signal] = COMMAND_END.exec(text.slice(-LONGEST_END)) ?? [];
  const output = text.slice(0, text.length - end.length).replace(/^Output: (\(empty\)$)?/, '');
  if (code) return { output, exitCode: Number(code), failed: code !== '0' };
  return signal || isError ? { output, failed: true } : { output, exitCode: 0, failed: false };
}
