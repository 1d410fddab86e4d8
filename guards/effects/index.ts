import type { ToolCall } from '../../core/hooks/events.ts';
import { runBash } from './bash/walk.ts';
import { runCmd } from './cmd/walk.ts';
import { invoke } from './invoke.ts';
import { checkLength, NotUnderstood } from './limits.ts';
import type { Effect, Place } from './model.ts';
import { runPowerShell } from './powershell/walk.ts';
import { type Io, rootScope, type Scope, Trace, unparsed } from './scope.ts';
import { useTool } from './tools.ts';
import type { Value } from './values.ts';

function script(text: string, scope: Scope, io: Io): Value {
  checkLength(text.length);
  scope.trace.spend(text.length >> 4);
  const run = scope.shell === 'bash' ? runBash : scope.shell === 'cmd' ? runCmd : runPowerShell;
  return run(text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n'), scope, io);
}

function traceCall(call: ToolCall, place: Place): Effect[] {
  const trace = new Trace(/^[a-z]:[\\/]/i.test(place.cwd) ? { ...place, os: 'windows' } : place, { invoke, script });
  const scope = rootScope(trace, call.kind === 'shell' ? call.shell : 'bash');
  try {
    useTool(call, scope);
  } catch (error) {
    scope.by = undefined;
    unparsed(scope, error instanceof NotUnderstood ? error.message : `its analysis failed (${String(error)})`);
  }
  return trace.effects;
}

/** PowerShell would take the word that closes a bash loop or condition for a program. */
function isUnderstood(effects: readonly Effect[]): boolean {
  return !effects.some(
    (effect) => effect.kind === 'unparsed' || (effect.kind === 'run' && /^(?:fi|done|esac)$/.test(effect.program)),
  );
}

/** What a call would do. Never throws: what cannot be understood becomes an `unparsed` effect. */
export function deriveEffects(call: ToolCall, place: Place): Effect[] {
  const effects = traceCall(call, place);
  if (call.kind !== 'shell' || !call.shellGuessed || isUnderstood(effects)) return effects;
  // Where the agent does not say which shell it uses, a command that is not PowerShell may be Git Bash's.
  const asBash = traceCall({ ...call, shell: 'bash' }, place);
  return isUnderstood(asBash) ? asBash : effects;
}
