import { INJECTED_PREFIX, type HookAnswer, type Outcome } from '../../core/hooks/events.ts';
import { decide, type Decision } from '../../guards/policy/decide.ts';
import { appendFile } from '../../host/files.ts';
import type { HookContext, HookHandler } from '../call/context.ts';
import { pathDeeds } from '../state/path-deeds.ts';
import { deedsFile, readDeeds, gatherSituation, type Deed } from '../state/situation.ts';

const OPENINGS = { deny: 'denied by', ask: 'approval needed for', warn: 'warning from' } as const;

export function guardAnswer({ action, fired }: Decision): HookAnswer {
  const say = (level: keyof typeof OPENINGS): string | undefined =>
    fired
      .filter((firing) => firing.action === level)
      .map(({ guard, reason }) => `${INJECTED_PREFIX} ${OPENINGS[level]} the guard "${guard}". ${reason}`)
      .join('\n') || undefined;
  const warning = action === 'deny' ? undefined : say('warn');
  return {
    decision: action === 'allow' ? undefined : { action, guard: fired[0]?.guard ?? '', reason: say(action) ?? '' },
    noted: fired.flatMap(({ guard, action: level }) =>
      level === 'warn' || level === 'observe' ? [{ guard, action: level }] : [],
    ),
    context: warning,
    notice: warning,
  };
}

function record({ stateFolder }: HookContext, deeds: readonly Deed[]): void {
  if (deeds.length > 0) appendFile(deedsFile(stateFolder), deeds.map((deed) => `${JSON.stringify(deed)}\n`).join(''));
}

function knownHosts(context: HookContext): string[] {
  return context.effects().flatMap((effect) => (effect.kind === 'connect' ? [effect.host] : []));
}

/** A site that the person let one call reach is no longer new in this session. */
function hostDeeds(context: HookContext, { fired }: Decision, outcome: Outcome): Deed[] {
  if (!fired.some(({ guard, action }) => guard === 'network' && action === 'ask')) return [];
  return knownHosts(context).map((host) => [outcome === 'allow' ? 'reached' : 'asked', host]);
}

export const guardHandler: HookHandler = (event, context) => {
  if (event.name === 'post-tool' && !event.result?.failed) {
    const asked = readDeeds(context.stateFolder, 'asked');
    const reached = asked.length > 0 ? knownHosts(context).filter((host) => asked.includes(host)) : [];
    record(
      context,
      reached.map((host) => ['reached', host]),
    );
  }
  if (event.name !== 'pre-tool') return {};
  const situation = gatherSituation(context);
  const decision = decide(context.effects(), situation, context.policy);
  context.onOutcome((outcome) => {
    if (outcome !== 'deny')
      record(context, [
        ...pathDeeds(context.effects(), situation, context.policy),
        ...hostDeeds(context, decision, outcome),
      ]);
  });
  return guardAnswer(decision);
};
