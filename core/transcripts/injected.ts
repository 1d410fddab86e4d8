import { INJECTED_PREFIX } from '../hooks/events.ts';

// Agents put text of their own in the user's turn, inside tags such as these.
const MACHINE_TAGS =
  /<(system[-_]reminder|task-notification|local-command-(?:stdout|stderr|caveat)|bash-std(?:out|err)|command-message|(?:user-prompt-submit|session-start)-hook|hook_prompt|subagent_notification|environment_context|turn_aborted|timestamp|attached_files|user_info)[ >]/g;
const WRAPPER_TAGS = /<\/?(?:user_query|command-name|command-args)>/g;
const MACHINE_OPENINGS = /^(?:\w+ hook (?:feedback|blocking error|additional context)|\[Request interrupted by user)/;

function withoutMachineBlocks(text: string): string {
  let kept = '';
  let from = 0;
  for (const { index, 1: tag } of text.matchAll(MACHINE_TAGS)) {
    if (index < from) continue;
    const closing = text.indexOf(`</${tag}>`, index);
    if (closing < 0) break;
    kept += text.slice(from, index);
    from = closing + `</${tag}>`.length;
  }
  return (kept + text.slice(from)).replace(WRAPPER_TAGS, '');
}

/** The part of a prompt that is neither the agent's own boilerplate nor something Valox injected; often all of it. */
export function typedByPerson(prompt: string): string {
  const text = (prompt.includes('<') ? withoutMachineBlocks(prompt) : prompt).trim();
  if (text.startsWith(INJECTED_PREFIX) || MACHINE_OPENINGS.test(text)) return '';
  // Context from a hook is appended to the prompt, on lines of its own.
  const injected = text.indexOf(`\n${INJECTED_PREFIX}`);
  return injected < 0 ? text : text.slice(0, injected).trimEnd();
}
