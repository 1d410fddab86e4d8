// Keeps what a shell command can destroy, for `valox undo`. Any other call loads none of that.
import type { HookEvent } from '../../core/hooks/events.ts';
import type { Effect } from '../../guards/effects/model.ts';
import { programKind } from '../../guards/programs/kinds.ts';
import type { HookContext } from '../call/context.ts';
import { describeCause, notRunText } from '../call/not-run.ts';

function mayDestroy(effect: Effect): boolean {
  if (effect.kind === 'run') return !effect.wrapper && programKind(effect) === 'change';
  if (effect.kind === 'write') return /^(replace|edit)$/.test(effect.how) && !effect.path.startsWith('/dev/');
  return effect.kind === 'delete' || effect.kind === 'unparsed';
}

/** For both ends of a call that is not denied. It never stops one: a failure only gives a notice. */
export async function keepCheckpoints(event: HookEvent, context: HookContext): Promise<string | undefined> {
  const { call, name } = event;
  if (call?.kind !== 'shell') return undefined;
  try {
    if (!context.effects().some(mayDestroy)) return undefined;
    const { beforeCommand, afterCommand } = await import('../../evidence/checkpoints/keep/around-call.ts');
    (name === 'pre-tool' ? beforeCommand : afterCommand)(call.command, event, context);
    return undefined;
  } catch (thrown) {
    // After the call, a failure leaves the checkpoint whole.
    if (name !== 'pre-tool') return undefined;
    return notRunText('checkpoint', `this call cannot be undone. ${describeCause(thrown, context)}`);
  }
}
