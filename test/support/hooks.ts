// Drives a wired repo's hook.cjs as an agent would.
import { buildPayload, readAnswer } from '../../protocols/payloads.ts';

export const bash = (command) => ({ tool: 'shell', kind: 'shell', shell: 'bash', command });

/** On Windows most agents have one shell tool, and it runs whatever they type in PowerShell. */
export function payloadFor(agent, event) {
  const inPowerShell = () => buildPayload(agent, { ...event, call: { ...event.call, shell: 'powershell' } });
  return buildPayload(agent, event) ?? (event.call?.shell === 'bash' ? inPowerShell() : undefined);
}

/**
 * Sends one event (a HookEvent; only `name` is needed) through the agent's own wiring.
 * Gives `{ outcome, reason, code, context, notice, sendBack }` as that agent would hear them, and the raw `stdout`.
 */
export function send(repo, agent, event, env = {}) {
  const payload = payloadFor(agent, { cwd: repo.path, ...event });
  if (!payload) throw new Error(`${agent} cannot send this event`);
  const { status, stdout, stderr } = repo.hook([agent, event.name], payload, { VALOX_DEBUG: '1', ...env });
  if (status !== 0) throw new Error(`the hook exited with ${status}: ${stderr}`);
  return { ...readAnswer(agent, event.name, stdout), stdout, stderr };
}

export const tryCommand = (repo, agent, command, event = {}) =>
  send(repo, agent, { name: 'pre-tool', call: bash(command), ...event });
