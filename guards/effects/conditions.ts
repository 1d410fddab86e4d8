// What a step may take for granted, because a chain or a condition has checked it.
import type { Ended, Run, UnsureCd } from './model.ts';
import type { Scope } from './scope.ts';

/** Conditions further back are forgotten, or a script with thousands of them would take quadratic time. */
const LOOK_BACK = 200;

/** How a step ended, where that is sure by the time of a later one. */
export function stepOutcome(step: number, later: Pick<Run, 'after'>): Ended['outcome'] | undefined {
  for (let steps = later.after, left = LOOK_BACK; steps && left > 0; steps = steps.earlier, left--)
    if (step >= steps.from && step < steps.to) return steps.outcome;
  return undefined;
}

/** The last `cd`, where nothing shows that it led anywhere. */
export function unsureCd(scope: Scope): UnsureCd | undefined {
  const { lastCd: cd } = scope;
  return cd?.to === scope.cwd && (cd.unset || stepOutcome(cd.step, scope) !== 'succeeded') ? cd : undefined;
}

/** From here on, the steps since `from` are known to have succeeded. */
export function assumeSuccess(scope: Scope, from: number): void {
  const { after } = scope;
  const joins = after?.outcome === 'succeeded' && after.to === from;
  scope.after = { ...(joins ? after : { from, earlier: after }), to: scope.trace.steps, outcome: 'succeeded' };
}

/**
 * Follows `&&` and `||` through a list of commands. Call what it gives after each command, with the operator that
 * follows it and whether the command ends the shell, as the last one of `cd x || exit` does.
 */
export function followChain(scope: Scope): (next: string | undefined, leaves?: boolean) => void {
  let from = scope.trace.steps;
  let chain: { outside?: Ended; last: Ended } | undefined;
  return (next, leaves) => {
    const to = scope.trace.steps;
    const outside = chain ? chain.outside : scope.after;
    const failed = chain?.last.outcome === 'failed' ? chain.last : undefined;
    const known: Ended | undefined = failed && leaves ? { ...failed, outcome: 'succeeded' } : outside;
    if (next === '&&' || next === '||') {
      // After `a || b`, either of the two may have failed.
      const last: Ended = {
        from: failed ? to : from,
        to,
        outcome: next === '&&' ? 'succeeded' : 'failed',
        earlier: known,
      };
      chain = { outside: known, last };
      from = last.from;
      scope.after = last;
    } else [scope.after, chain, from] = [known, undefined, to];
  };
}

/** Runs a condition. A variable that it looks at is taken to be checked for emptiness. */
export function inCondition<T>({ trace }: Scope, action: () => T): T {
  const { isChecking } = trace;
  trace.isChecking = true;
  const result = action();
  trace.isChecking = isChecking;
  return result;
}
