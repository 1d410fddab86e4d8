// Which calls the journal has any use for. Every call comes through here, so it is kept apart from the heavy parts.
import type { HookEvent } from '../../core/hooks/events.ts';
import type { Effect } from '../../guards/effects/model.ts';
import { enabledGates } from '../../guards/policy/gate-settings.ts';
import { programKind } from '../../guards/programs/kinds.ts';
import { DIALECTS } from '../../protocols/dialects.ts';
import type { CallContext } from '../context.ts';
import { isVerifier } from '../verifier/identity.ts';

export const READING_TOOL =
  /(^|[_-])(get|list|search|read|find|view|fetch|describe|show|resolve|diagnostics)([_A-Z-]|$)/;

/** Whether a call could change files or run the tests. */
export function mayAct({ call }: HookEvent, context: CallContext): boolean {
  if (call?.kind === 'edit') return true;
  if (call?.kind === 'mcp') return !READING_TOOL.test(call.name);
  if (call?.kind !== 'shell') return false;
  const configured = [context.policy.gates?.['test-command'] ?? []].flat();
  return context.effects().some((effect: Effect) => {
    if (effect.kind !== 'run') return effect.kind === 'write' || effect.kind === 'delete' || effect.kind === 'unparsed';
    const kind = effect.wrapper ? 'setup' : programKind(effect);
    return kind === 'plain' ? configured.some((command) => command.startsWith(effect.program)) : kind !== 'setup';
  });
}

/** Whether anything will ask about this call's thread: a gate, or the check of a verdict. */
export function isWatched(event: HookEvent, context: CallContext): boolean {
  return (
    Object.values(enabledGates(context.policy.gates)).includes(true) ||
    isVerifier(event, context.computer) ||
    DIALECTS[event.agent].subagentCallsUnmarked === true
  );
}

/** A call that only reads still matters as a row of a verdict, as the sight of a pull request, or as the end of a job. */
export function isWorthALine(event: HookEvent, context: CallContext): boolean {
  const { call, result } = event;
  if (call?.kind !== 'shell') return result?.job !== undefined;
  const mayBeVerifier = isVerifier(event, context.computer) || DIALECTS[event.agent].subagentCallsUnmarked === true;
  return mayBeVerifier || /\b(pr|mr) view\b/.test(call.command);
}
