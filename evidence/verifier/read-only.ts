// Agents ignore their own read-only settings, so this holds the verifier to reading and running checks.
import type { ToolCall } from '../../core/hooks/events.ts';
import { UNKNOWN, type Effect, type Run } from '../../guards/effects/model.ts';
import { recorded } from '../journal/entries.ts';
import { READING_TOOL } from '../journal/interest.ts';
import { programKind } from '../../guards/programs/kinds.ts';
import { extendsCommand, runWords } from '../../guards/programs/words.ts';

const ACTING_TOOL = /write|edit|create|update|delete|remove|send|cron|schedule|worktree|trigger/i;
const OWN_NOTES = /todo|plan|^task(create|update)$/i;
const WEB_WRITE = /^(-d|-F|-T|--data.*|--json|--form|--upload-file|--post-.*|-body|(-X)?(post|put|patch|delete))$/i;

function isPermitted(run: Run, effects: readonly Effect[], checks: readonly (readonly string[])[]): boolean {
  const kind = programKind(run);
  if (kind !== 'change' && kind !== 'unknown') return true;
  const words = recorded(runWords(run).join(' ')).split(' ');
  // A listed command may be given more arguments, unless they are what makes it a change: `npm test -- -u`.
  if (checks.some((check) => extendsCommand(words, check) && (kind === 'unknown' || words.length === check.length)))
    return true;
  const isWebClient = /^(curl|wget|invoke-webrequest|invoke-restmethod)$/.test(run.program);
  return (
    isWebClient && !run.args.some((arg) => WEB_WRITE.test(arg)) && effects.some(({ kind: each }) => each === 'connect')
  );
}

/** What the call would do that a verifier may not, as a phrase; undefined when it only reads or checks. */
export function readOnlyFault(
  call: ToolCall,
  effects: readonly Effect[],
  checks: readonly (readonly string[])[],
): string | undefined {
  if (call.kind === 'spawn') return 'start another agent';
  if (call.kind === 'edit') return 'edit a file';
  if (call.kind === 'mcp' && (!READING_TOOL.test(call.name) || ACTING_TOOL.test(call.name)))
    return `call ${call.server}/${call.name}`;
  if (call.kind === 'other' && ACTING_TOOL.test(call.tool) && !OWN_NOTES.test(call.tool) && call.tool !== 'write_stdin')
    return `call ${call.tool}`;
  for (const effect of effects) {
    if (effect.kind === 'write' || effect.kind === 'delete')
      return `${effect.kind} ${effect.path.replaceAll(UNKNOWN, '…')}`;
    if (effect.kind === 'unparsed') return 'run a command that cannot be understood';
    if (effect.kind === 'run' && !effect.wrapper && !isPermitted(effect, effects, checks))
      return `run \`${recorded([effect.program, ...effect.args].join(' ')).slice(0, 120)}\`, which is not a known check`;
  }
  return undefined;
}
