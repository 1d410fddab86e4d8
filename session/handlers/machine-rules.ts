// Brings an agent the machine rules that no file in this clone brings it: all of them for Codex, which has no such
// file, and for the others in a clone that has not been synced or is not wired.
import { join } from 'node:path';
import { INJECTED_PREFIX, type HookEvent } from '../../core/hooks/events.ts';
import { exists, writeFile } from '../../host/files.ts';
import { DIALECTS } from '../../protocols/dialects.ts';
import { machineFolders, readMachineRecord } from '../../wiring/clone/machine-record.ts';
import type { HookHandler } from '../call/context.ts';
import { contextLimit } from '../call/delivery.ts';

/** Of one hook's context, the characters that are left to the other handlers. */
export const OTHERS_ROOM = 2000;

const INTRODUCTION = `${INJECTED_PREFIX} the user's private rules for this machine apply here. Never copy them into a repo.`;

export function startsFreshContext({ name, agent, source }: HookEvent): boolean {
  if (name === 'session-start') return source !== 'resume';
  return name === 'subagent-start' && DIALECTS[agent].briefsSubagents === true;
}

export const machineRulesHandler: HookHandler = async (event, context) => {
  if (!startsFreshContext(event)) return {};
  const { computer, root, wired } = context;
  if (!machineFolders(computer, wired?.project).some((folder) => exists(join(folder, 'rules')))) return {};

  const { readMachineLayer } = await import('../../wiring/clone/machine-layer.ts');
  const { combinedText, isFor } = await import('../../renderers/rule-text.ts');
  const { withLinksFrom } = await import('../../renderers/rule-links.ts');
  const { sources } = readMachineLayer(computer, wired?.project);
  const files = new Map(Object.entries(readMachineRecord(root).rules[event.agent] ?? {}));
  const rules = sources.rules.filter((rule) => {
    const file = files.get(rule.name);
    return isFor(rule, event.agent) && !(file && exists(join(root, file)));
  });
  if (rules.length === 0) return {};

  const text = combinedText(
    rules.map((rule) => withLinksFrom('', rule)),
    ({ origin }) => origin.path,
  );
  if (text.length <= contextLimit(event) - OTHERS_ROOM) return { context: `${INTRODUCTION}\n\n${text}` };
  const path = join(context.stateFolder, 'machine-rules.md');
  writeFile(path, text, 0o600);
  return { context: `${INTRODUCTION} They are too long to quote: read ${path} before you do anything else.` };
};
