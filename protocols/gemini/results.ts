// What Gemini CLI tells its model, in hook payloads and transcripts alike.
import { fields, text, type Fields } from '../../core/formats/records.ts';
import type { ToolResult } from '../../core/hooks/events.ts';

const WRAPPER = /^<untrusted_context[^>]*>\n|\n<\/untrusted_context>\s*$/g;
const COMMAND_END = /(?:\nExit Code: (-?\d+))?(\nSignal: \w+)?(?:\nBackground PIDs: .*)?(?:\nProcess Group PGID: .*)?$/;
const LONGEST_END = 1000;

/** Without the context that hooks added. */
export const withoutHookContext = (told: string): string =>
  told.replace(/<hook_context>[^<]*<\/hook_context>/g, '').trim();

/** The answer in a subagent's call of `complete_task`. A built-in subagent's has a structure of its own. */
export const handedIn = (input: Fields): string =>
  text(input.result) ?? text(fields(input.result).response) ?? JSON.stringify(input);

export function readResult(tool: string | undefined, told: string, isError: boolean): ToolResult {
  const said = withoutHookContext(told).replace(WRAPPER, '');
  if (tool !== 'run_shell_command') return { output: said, failed: isError };
  if (/^Command (is running in|moved to) background/.test(said)) return { output: said, running: true };
  // It was cancelled, or never began.
  if (!/^(Command: .*\nDirectory: .*\n)?Output: /.test(said)) return { output: said, failed: true };
  // A command that fails is still a "success", and only a status other than 0 is named.
  const [end = '', code, signal] = COMMAND_END.exec(said.slice(-LONGEST_END)) ?? [];
  const output = said.slice(0, said.length - end.length).replace(/^Output: (\(empty\)$)?/, '');
  if (code) return { output, exitCode: Number(code), failed: code !== '0' };
  return signal || isError ? { output, failed: true } : { output, exitCode: 0, failed: false };
}
